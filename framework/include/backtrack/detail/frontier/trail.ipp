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

BACKTRACK_DEFINITION void Trail::save(const std::vector<Origin>& waiting, NumberPacker& out) const {
    out.add(std::size_t{size()});
    out.add(waiting.size());
    std::int64_t last_parent = 0;
    for (std::size_t node = 1; node < size() + waiting.size(); ++node) {
        const Origin origin = node < size() ? origins_[node] : waiting[node - size()];
        out.add(origin.parent - std::exchange(last_parent, origin.parent));
        out.add(origin.rank);
    }
}

BACKTRACK_DEFINITION std::vector<Origin> Trail::restore(NumberUnpacker& in) {
    const auto own = in.take<std::size_t>();
    const std::size_t all = own + in.take<std::size_t>();
    std::vector<Origin> origins;
    for (std::int64_t parent = 0; origins.size() < all;) {
        Origin origin;
        if (!origins.empty()) {
            parent += in.take<std::int64_t>();
            require_sound(parent >= 0 && static_cast<std::size_t>(parent) < size());
            origin = {static_cast<std::uint32_t>(parent), in.take<std::uint32_t>()};
        }
        origins.push_back(origin);
        if (origins.size() <= own) {
            add(origin);
        }
    }
    return origins;
}

}  // namespace backtrack::detail
