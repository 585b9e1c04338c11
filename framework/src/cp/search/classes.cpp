#include "backtrack/cp/classes.hpp"

#include <algorithm>
#include <map>
#include <set>
#include <stdexcept>

namespace backtrack::cp::detail {

namespace {

template <class T>
std::vector<T> permuted(const std::vector<T>& values, const std::vector<std::size_t>& sources) {
    std::vector<T> image;
    image.reserve(sources.size());
    for (const std::size_t source : sources) {
        image.push_back(values[source]);
    }
    return image;
}

}  // namespace

VariableGroup::VariableGroup(Variables variables, const std::vector<Variables>& generators)
    : variables_(std::move(variables)), generator_count_(generators.size()) {
    std::map<std::int32_t, std::size_t> places;
    for (const IntVar variable : variables_) {
        if (!places.emplace(variable.index, places.size()).second) {
            throw std::invalid_argument("up_to: a variable comes twice");
        }
    }
    for (const Variables& generator : generators) {
        Permutation& sources = members_.emplace_back();
        auto unused = places;
        for (const IntVar variable : generator) {
            if (const auto place = unused.extract(variable.index)) {
                sources.push_back(place.mapped());
            }
        }
        if (!unused.empty() || generator.size() != places.size()) {
            throw std::invalid_argument("up_to: generator " + std::to_string(members_.size()) +
                                        " is not the variables in another order");
        }
    }
    // Each member costs a test at every node, and the shortest products cut most.
    constexpr std::size_t most_members = 128;
    std::set<Permutation> known(members_.begin(), members_.end());
    for (std::size_t member = 0; member < members_.size() && members_.size() < most_members; ++member) {
        for (std::size_t generator = 0; generator < generator_count_; ++generator) {
            Permutation product = permuted(members_[member], members_[generator]);
            if (!std::ranges::is_sorted(product) && known.insert(product).second) {
                members_.push_back(std::move(product));
            }
        }
    }
}

backtrack::detail::Generators<std::vector<Value>> VariableGroup::generators() const {
    backtrack::detail::Generators<std::vector<Value>> functions;
    for (const Permutation& sources : std::span(members_).first(generator_count_)) {
        functions.emplace_back([sources](const std::vector<Value>& values) { return permuted(values, sources); });
    }
    return functions;
}

bool VariableGroup::has_lesser_image(const State& state) const {
    const Domains& domains = state.domains();
    return std::ranges::any_of(members_, [&](const Permutation& sources) {
        for (std::size_t place = 0; place < sources.size(); ++place) {
            // Where the image can at most draw level, the next place decides.
            if (sources[place] != place) {
                const Value most = domains.max(variables_[sources[place]]);
                if (const Value least = domains.min(variables_[place]); most != least) {
                    return most < least;
                }
            }
        }
        return false;
    });
}

}  // namespace backtrack::cp::detail
