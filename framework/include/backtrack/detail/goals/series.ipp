#pragma once

#include "backtrack/detail/definition_macro.hpp"
#include "backtrack/detail/goals/series.hpp"

namespace backtrack::detail {

BACKTRACK_DEFINITION Settings Series::remaining(Settings settings) const {
    settings.seconds = std::max(settings.seconds - clock_.seconds(), 0.0);
    settings.node_limit = Budget{settings.node_limit}.after(total_.nodes, 0).nodes;
    return settings;
}

BACKTRACK_DEFINITION Settings Series::next_round(const Settings& settings) const {
    if (settings.hooks.checkpoint && settings.hooks.checkpoint->is_shard()) {
        throw std::invalid_argument(
            "a search by deepening, restarts or decisions cannot be sharded: each round needs the answer of the "
            "last");
    }
    return remaining(settings);
}

BACKTRACK_DEFINITION void Series::add_answer(const Statistics& round, std::int64_t limit, bool found, Status status) {
    add(round);
    total_.answers.push_back({limit, found || is_exhausted(status) ? std::optional(found) : std::nullopt, round.nodes});
}

BACKTRACK_DEFINITION HeldStatistics Series::total() const {
    HeldStatistics sum = total_;
    sum.seconds = clock_.seconds();
    return sum;
}

}  // namespace backtrack::detail
