#include "symmetric_values.hpp"

#include <algorithm>
#include <map>
#include <numeric>
#include <set>
#include <tuple>

namespace backtrack::cp::detail {

namespace {

/// The variables that a primitive compares for equality. Empty if it does anything else with them.
std::vector<Index> compared_in(const MergedModel& merged, const Primitive& primitive) {
    std::vector<Index> variables;
    if (primitive.operation == Operation::all_different) {
        for (const Operand operand : primitive.operands) {
            if (merged.view_of(operand).offset != merged.view_of(primitive.operands[0]).offset) {
                return {};
            }
            variables.push_back(merged.view_of(operand).variable);
        }
    } else if ((primitive.operation == Operation::is_zero || primitive.operation == Operation::is_not_zero) &&
               primitive.operands.size() == 2) {
        const LinearComparison sum = merged.sum_of(primitive);
        if (sum.terms.size() == 2 && sum.constant == 0 && sum.terms[0].coefficient == -sum.terms[1].coefficient) {
            variables = {sum.terms[0].variable, sum.terms[1].variable};
        }
    }
    return variables;
}

class SymmetryFinder {
public:
    SymmetryFinder(const MergedModel& merged, const std::vector<Freedom>& freedoms)
        : merged_(merged), freedoms_(freedoms), parents_(merged.size()), is_spoilt_(merged.size()) {
        std::iota(parents_.begin(), parents_.end(), 0);
    }

    std::vector<Restrictions::Interchangeable> run() && {
        std::vector<const Primitive*> others;
        for (const Primitive& primitive : merged_.model.primitives) {
            const std::vector<Index> compared = compared_in(merged_, primitive);
            std::ranges::for_each(compared, [&](Index x) { parents_[root_of(x)] = root_of(compared[0]); });
            (compared.empty() ? others : comparisons_).push_back(&primitive);
        }
        std::map<Index, std::vector<Index>> sets;
        sizes_.resize(merged_.size());
        for (Index x = 0; x < merged_.size(); ++x) {
            ++sizes_[root_of(x)];
            if (merged_.is_fixed(x) || merged_.domain(x).size() > 1 ||
                merged_.domain(x) != merged_.domain(root_of(x))) {
                spoil(x);
            }
        }
        if (const auto& objective = merged_.model.objective) {
            spoil(merged_.view_of({objective->variable}).variable);
        }
        std::ranges::for_each(merged_.model.primitives,
                              [&](const Primitive& each) { spoil(merged_.variable_of(each.condition)); });
        std::ranges::for_each(others, [&](const Primitive* each) { examine(*each); });
        for (const auto& [key, bounded] : ceilings_) {
            bounded.size() != sizes_[get<0>(key)] ? spoil(get<0>(key)) : void();
        }
        for (Index x = 0; x < merged_.size(); ++x) {
            is_candidate(x) ? sets[root_of(x)].push_back(x) : void();
        }
        return in_order(std::move(sets));
    }

private:
    Index root_of(Index x) {
        while (parents_[x] != x) {
            x = parents_[x] = parents_[parents_[x]];
        }
        return x;
    }

    void spoil(Index x) { is_spoilt_[root_of(x)] = true; }
    bool is_candidate(Index x) { return sizes_[root_of(x)] > 1 && !is_spoilt_[root_of(x)]; }

    /// Whether it defines a variable that can fall, as the maximum of all of one set and nothing else.
    bool is_harmless_maximum(const Primitive& primitive) {
        const Index result = merged_.view_of(primitive.operands.back()).variable;
        const View first = merged_.view_of(primitive.operands[0]);
        std::set<Index> arguments;
        for (const Operand operand : std::span(primitive.operands).first(primitive.operands.size() - 1)) {
            const View view = merged_.view_of(operand);
            if (view.offset != first.offset || root_of(view.variable) != root_of(first.variable)) {
                return false;
            }
            arguments.insert(view.variable);
        }
        return freedoms_[result].definition == &primitive && freedoms_[result].can_fall &&
               arguments.size() == sizes_[root_of(first.variable)];
    }

    /// Spoils the sets whose values it can tell apart.
    void examine(const Primitive& primitive) {
        if (std::ranges::none_of(primitive.operands,
                                 [&](Operand each) { return is_candidate(merged_.view_of(each).variable); })) {
            return;
        }
        if (primitive.operation == Operation::maximum && is_harmless_maximum(primitive)) {
            return;
        }
        if (!is_sum(primitive)) {
            std::ranges::for_each(primitive.operands, [&](Operand each) { spoil(merged_.view_of(each).variable); });
            return;
        }
        const LinearComparison sum = merged_.sum_of(primitive);
        const bool is_ceiling = sum.operation == Operation::is_not_positive && primitive.condition.is_always() &&
                                sum.terms.size() == 2 && sum.terms[0].coefficient * sum.terms[1].coefficient == -1;
        for (std::size_t at = 0; at < sum.terms.size(); ++at) {
            const auto [coefficient, x] = sum.terms[at];
            if (is_ceiling && coefficient > 0) {
                ceilings_[{root_of(x), sum.terms[1 - at].variable, sum.constant}].insert(x);
            } else {
                spoil(x);
            }
        }
    }

    std::vector<Restrictions::Interchangeable> in_order(std::map<Index, std::vector<Index>> sets) {
        constexpr std::ptrdiff_t most_ordered = 64;
        std::map<Index, std::vector<std::uint32_t>> differences;  // by variable: places in `groups`
        std::vector<std::vector<Index>> groups;
        for (const Primitive* each : sets.empty() ? std::vector<const Primitive*>() : comparisons_) {
            if (each->operation != Operation::is_zero && each->condition.is_always()) {
                for (const Index x : groups.emplace_back(compared_in(merged_, *each))) {
                    differences[x].push_back(static_cast<std::uint32_t>(groups.size() - 1));
                }
            }
        }
        std::vector<std::size_t> earlier(merged_.size());  // how many that are already in order it must differ from
        std::vector<Restrictions::Interchangeable> found;
        for (auto& [root, variables] : sets) {
            for (auto next = variables.begin(); next != variables.end() && next - variables.begin() < most_ordered;
                 ++next) {
                std::iter_swap(next, std::ranges::max_element(next, variables.end(), {}, [&](Index x) {
                                   return std::pair(earlier[x], differences[x].size());
                               }));
                for (const std::uint32_t group : differences[*next]) {
                    std::ranges::for_each(groups[group], [&](Index x) { ++earlier[x]; });
                }
            }
            found.push_back({std::move(variables), merged_.bounds(root).min});
        }
        return found;
    }

    const MergedModel& merged_;
    const std::vector<Freedom>& freedoms_;
    std::vector<Index> parents_;      ///< of disjoint sets
    std::vector<bool> is_spoilt_;     ///< by root
    std::vector<std::size_t> sizes_;  ///< by root
    std::vector<const Primitive*> comparisons_;

    /// By root, variable and gap: the members that are at least that gap below the variable.
    std::map<std::tuple<Index, Index, Wide>, std::set<Index>> ceilings_;
};

}  // namespace

std::vector<Restrictions::Interchangeable> find_symmetric_values(const MergedModel& merged,
                                                                 const std::vector<Freedom>& freedoms) {
    return SymmetryFinder(merged, freedoms).run();
}

}  // namespace backtrack::cp::detail
