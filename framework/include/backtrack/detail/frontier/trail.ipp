#pragma once

#include "backtrack/detail/definition_macro.hpp"
#include "backtrack/detail/frontier/trail.hpp"

namespace backtrack::detail {

BACKTRACK_DEFINITION Path Trail::path(Origin origin) const {
    Path ranks;
    for (; origin.parent != Origin::no_parent; origin = origins_[origin.parent]) {
        ranks.push_back(origin.rank);
    }
    std::ranges::reverse(ranks);
    return ranks;
}

BACKTRACK_DEFINITION void Trail::keep_ancestors_of_last(std::size_t count) {
    constexpr std::uint32_t unwanted = UINT32_MAX;
    std::vector<std::uint32_t> numbers(size(), unwanted);
    for (std::size_t node = size(); node-- > 1;) {
        if (node + count >= size() || numbers[node] != unwanted) {
            numbers[node] = numbers[origins_[node].parent] = 0;
        }
    }
    std::uint32_t kept = 1;
    for (std::size_t node = 1; node < size(); ++node) {
        if (numbers[node] != unwanted) {
            origins_[kept] = {numbers[origins_[node].parent], origins_[node].rank};
            if (root_seed_) {
                seeds_[kept] = seeds_[node];
            }
            numbers[node] = kept++;
        }
    }
    truncate(kept);
}

}  // namespace backtrack::detail
