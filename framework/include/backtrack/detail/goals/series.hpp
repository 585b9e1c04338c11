#pragma once

// Goals that look for a first solution again and again, each time with other settings.

#include <algorithm>
#include <cstdint>
#include <optional>
#include <utility>

#include "backtrack/detail/goals/visit.hpp"
#include "backtrack/detail/random.hpp"
#include "backtrack/detail/parallel/stop_signal.hpp"
#include "backtrack/optimum.hpp"
#include "backtrack/outcome.hpp"

namespace backtrack::detail {

/// Rounds that share one time limit, one node limit and one set of statistics.
class Series {
public:
    /// `settings` with what is left of its limits.
    [[gnu::noinline]] Settings remaining(Settings settings) const {
        if (settings.hooks.checkpoint && settings.hooks.checkpoint->is_shard()) {
            throw std::invalid_argument(
                "a search by deepening, restarts or decisions cannot be sharded: each round needs the answer of the "
                "last");
        }
        settings.seconds = std::max(settings.seconds - clock_.seconds(), 0.0);
        settings.node_limit = Budget{settings.node_limit}.after(total_.nodes, 0).nodes;
        return settings;
    }

    void add(const Statistics& round) { total_ += round; }

    template <class T>
    Outcome<T> outcome(T value, Status status) {
        total_.seconds = clock_.seconds();
        return {std::move(value), status, std::move(total_)};
    }

private:
    Stopwatch clock_;
    Statistics total_;
};

template <class M>
using FoundIn = Solution<typename M::State, typename M::Move>;

/// Iterative deepening. Each round's limit is the least that lets the walk go further than the last.
template <class M>
Outcome<Optimum<FoundIn<M>, std::uint64_t>> deepen(const M& model, const Settings& settings) {
    Series series;
    Optimum<FoundIn<M>, std::uint64_t> best{.bound = 0};
    for (;;) {
        Settings round = series.remaining(settings);
        round.depth_limit = *best.bound;
        const RunResult report = find_first(model, round, best.solution);
        const bool goes_on = report.status == Status::depth_limit;
        // A round of depth 0 that goes on has only asked the root for a first limit.
        if (!goes_on || round.depth_limit != 0) {
            series.add(report.statistics);
        }
        if (best.solution) {
            best.cost = best.bound = best.solution->moves.size();
        } else if (goes_on) {
            best.bound = report.counters.next_depth;
        }
        if (!goes_on || *best.bound > settings.depth_limit) {
            return series.outcome(std::move(best), report.status);
        }
    }
}

template <class M>
Outcome<std::optional<FoundIn<M>>> restart(const M& model, const Settings& settings, const Restarts& restarts) {
    Series series;
    std::optional<FoundIn<M>> found;
    auto budget = static_cast<double>(restarts.first_budget);
    for (std::uint64_t index = 0;; ++index) {
        Settings round = series.remaining(settings);
        const bool last = budget >= static_cast<double>(round.node_limit);
        round.node_limit = last ? round.node_limit : static_cast<std::uint64_t>(budget);
        round.seed = derive_seed(restarts.seed, index);
        const RunResult report = find_first(model, round, found);
        series.add(report.statistics);
        if (last || report.status != Status::node_limit) {
            return series.outcome(std::move(found), report.status);
        }
        budget *= restarts.growth;
    }
}

template <class M>
Outcome<std::optional<FoundIn<M>>> widen(const M& model, const Settings& settings) {
    Series series;
    std::optional<FoundIn<M>> found;
    for (std::uint64_t discrepancies = 0;; ++discrepancies) {
        Settings round = series.remaining(settings);
        round.discrepancy_limit = discrepancies;
        const RunResult report = find_first(model, round, found);
        series.add(report.statistics);
        const bool exhausted = report.status == Status::complete || report.status == Status::depth_limit;
        if (found || !exhausted || !report.counters.more_discrepancies) {
            return series.outcome(std::move(found), report.status);
        }
    }
}

}  // namespace backtrack::detail
