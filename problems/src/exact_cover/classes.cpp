#include "backtrack/problems/exact_cover/classes.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <map>
#include <numeric>
#include <stdexcept>

#include "../text/strings.hpp"
#include "backtrack/problems/text/fields.hpp"

namespace backtrack::exact_cover {

namespace {

ItemPermutation identity(const Matrix& matrix) {
    ItemPermutation permutation(matrix.item_count());
    std::iota(permutation.begin(), permutation.end(), 0);
    return permutation;
}

/// The words of each option once its items have been replaced, in an order that depends only on those words. Each is
/// followed by its cost and its number.
auto sorted_options(const Matrix& matrix, const ItemPermutation& permutation) {
    std::vector<std::tuple<std::vector<std::string>, std::int64_t, int>> options;
    options.reserve(matrix.option_count());
    for (int option = 0; option < matrix.option_count(); ++option) {
        std::vector<std::string> words = matrix.words(option);
        for (auto word = words.begin(); const Entry& entry : matrix.entries(option)) {
            (word++)->replace(0, matrix.name(entry.item).size(), matrix.name(permutation[entry.item]));
        }
        std::ranges::sort(words);
        options.emplace_back(std::move(words), matrix.cost(option), option);
    }
    std::ranges::sort(options);
    return options;
}

/// For each option, the one that `generator` turns it into.
std::vector<int> option_images(const Matrix& matrix, const ItemPermutation& generator) {
    ItemPermutation sorted = generator;
    std::ranges::sort(sorted);
    if (sorted != identity(matrix)) {
        throw std::invalid_argument("it is no permutation of the items");
    }
    for (int item = 0; item < matrix.item_count(); ++item) {
        const int other = generator[item];
        if (matrix.is_primary(item) != matrix.is_primary(other) ||
            matrix.multiplicity(item) != matrix.multiplicity(other)) {
            throw std::invalid_argument(fmt::format("the items {} and {} are not to be held equally often",
                                                    text::excerpt(matrix.name(item)),
                                                    text::excerpt(matrix.name(other))));
        }
    }
    const auto plain = sorted_options(matrix, sorted);
    const auto turned = sorted_options(matrix, generator);
    std::vector<int> images(plain.size());
    auto match = plain.begin();
    for (const auto& [words, cost, option] : turned) {
        match = std::lower_bound(match, plain.end(), std::tuple(words, cost, 0));
        if (match == plain.end() || std::get<0>(*match) != words || std::get<1>(*match) != cost) {
            const auto quoted = [](const auto& each) { return text::excerpt(fmt::format("{}", fmt::join(each, " "))); };
            const bool is_used_up =
                match != plain.begin() && std::get<0>(match[-1]) == words && std::get<1>(match[-1]) == cost;
            throw std::invalid_argument(
                fmt::format("it turns the option {} into {}, {}{}", quoted(matrix.words(option)), quoted(words),
                            is_used_up ? "of which there are fewer copies" : "which is no option",
                            matrix.has_costs() ? " with that cost" : ""));
        }
        images[option] = std::get<2>(*match++);
    }
    return images;
}

/// Whether the generators with these images can turn each option into an earlier one.
std::vector<bool> later_in_orbit(std::size_t options, const std::vector<const std::vector<int>*>& images) {
    std::vector<bool> is_later(options);
    std::vector<int> open;
    for (int first = 0; std::cmp_less(first, options); ++first) {
        for (open.assign(is_later[first] ? 0 : 1, first); !open.empty();) {
            const int option = open.back();
            open.pop_back();
            for (const std::vector<int>* image : images) {
                if (const int next = (*image)[option]; next != first && !is_later[next]) {
                    is_later[next] = true;
                    open.push_back(next);
                }
            }
        }
    }
    return is_later;
}

}  // namespace

ItemPermutation read_cycles(const Matrix& matrix, std::string_view cycles) {
    ItemPermutation permutation = identity(matrix);
    std::vector<bool> is_named(permutation.size());
    for (std::string_view cycle; !(cycle = text::take_run(cycles, [](char each) { return each == '|'; })).empty();) {
        int last = -1;
        for (std::string_view name; !(name = text::take_run(cycle, text::is_blank)).empty();) {
            const int item = matrix.item_called(name);
            if (is_named[item]) {
                throw std::invalid_argument("the item " + text::excerpt(name) + " comes twice");
            }
            is_named[item] = true;
            std::swap(permutation[item], permutation[last < 0 ? item : last]);
            last = item;
        }
    }
    return permutation;
}

Symmetries::Symmetries(const Matrix& matrix, const std::vector<ItemPermutation>& generators)
    : holds_fixed_item_(matrix.option_count()), is_redundant_(matrix.option_count()) {
    for (const ItemPermutation& generator : generators) {
        try {
            images_.push_back(option_images(matrix, generator));
        } catch (const std::invalid_argument& cause) {
            throw std::invalid_argument(
                fmt::format("generator {} is no symmetry: {}", images_.size() + 1, cause.what()));
        }
    }
    choose_fixed_item(matrix, generators);
}

/// The item with the least share of its options left to try, unless those are far more than the root would have had.
void Symmetries::choose_fixed_item(const Matrix& matrix, const std::vector<ItemPermutation>& generators) {
    constexpr std::size_t most_subgroups = 64;
    std::vector<std::vector<int>> holders(matrix.item_count());
    for (int option = 0; option < matrix.option_count(); ++option) {
        for (const Entry& entry : matrix.entries(option)) {
            holders[entry.item].push_back(option);
        }
    }
    std::map<std::vector<const std::vector<int>*>, std::vector<int>> items_by_fixers;
    std::size_t fewest = SIZE_MAX;
    for (int item = 0; item < matrix.item_count(); ++item) {
        std::vector<const std::vector<int>*> fixers;
        for (std::size_t generator = 0; generator < generators.size(); ++generator) {
            if (generators[generator][item] == item) {
                fixers.push_back(&images_[generator]);
            }
        }
        if (matrix.multiplicity(item) == Multiplicity()) {
            fewest = std::min(fewest, holders[item].size());
            items_by_fixers[fixers].push_back(item);
        }
    }
    std::pair<double, std::size_t> best{1, 0};
    std::vector<bool> is_later_for_best;
    for (const auto& [fixers, items] : items_by_fixers | std::views::take(most_subgroups)) {
        const std::vector<bool> is_later = later_in_orbit(is_redundant_.size(), fixers);
        for (const int item : items) {
            const auto left = static_cast<std::size_t>(
                std::ranges::count_if(holders[item], [&](int option) { return !is_later[option]; }));
            const std::pair rank{static_cast<double>(left) / static_cast<double>(holders[item].size()), left};
            if (left != 0 && left <= 2 * fewest && rank < best) {
                best = rank;
                fixed_item_ = item;
                is_later_for_best = is_later;
            }
        }
    }
    for (const int option : fixed_item_ < 0 ? std::vector<int>() : holders[fixed_item_]) {
        holds_fixed_item_[option] = true;
        is_redundant_[option] = is_later_for_best[option];
    }
}

std::vector<int> Symmetries::image(std::size_t generator, std::vector<int> form) const {
    for (int& option : form) {
        option = images_[generator][option];
    }
    return arranged(std::move(form));
}

std::vector<int> Symmetries::arranged(std::vector<int> options) const {
    std::ranges::sort(options, {}, [&](int option) { return std::pair(!holds_fixed_item_[option], option); });
    return options;
}

}  // namespace backtrack::exact_cover
