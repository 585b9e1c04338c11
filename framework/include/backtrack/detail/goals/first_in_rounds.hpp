// Goals that look for a first solution again and again, each time with other settings.
#pragma once

#include <cstdint>
#include <optional>
#include <utility>

#include "backtrack/detail/goals/series.hpp"
#include "backtrack/detail/goals/visit.hpp"
#include "backtrack/detail/model/history.hpp"
#include "backtrack/optimum.hpp"
#include "backtrack/outcome.hpp"

namespace backtrack::detail {

/// For rounds that each go through all the nodes of the one before, and more.
class GrowingRounds {
public:
    /// A table, or a pruner that reads the bounds, may rightly cut more in a later round.
    template <class M>
    GrowingRounds(const M& model, bool has_table)
        : is_checked_(!has_table && !ReadsDepthLeft<typename M::Problem> && !has_pruner_with_bounds(model)) {}

    /// Throws std::logic_error if a round that found nothing ran out of nodes sooner than the one before.
    void check(const RunResult& round, bool found) {
        const bool exhausted = !found && (round.status == Status::complete || round.status == Status::depth_limit);
        if (is_checked_ && exhausted && round.counters.nodes < std::exchange(nodes_, round.counters.nodes)) {
            throw RuleKeepsHistory();
        }
    }

private:
    bool is_checked_;
    std::uint64_t nodes_ = 0;
};

/// Iterative deepening. Each round's limit is the least that lets the walk go further than the last.
template <class M>
Outcome<Optimum<FoundIn<M>, std::uint64_t>> deepen(const M& model, const Settings& settings) {
    Series series;
    refuse_history(model, settings);
    FirstWorkers<M> workers(model, settings, Revisits::shorter);
    GrowingRounds rounds(model, workers.has_table());
    Optimum<FoundIn<M>, std::uint64_t> best{.bound = 0};
    for (;;) {
        Settings round = series.next_round(settings);
        round.depth_limit = *best.bound;
        const RunResult result = find_first(model, round, workers, best.solution);
        rounds.check(result, best.solution.has_value());
        const bool goes_on = result.status == Status::depth_limit;
        // A round of depth 0 that goes on has only asked the root for a first limit.
        if (!goes_on || round.depth_limit != 0) {
            series.add(result.statistics);
        }
        if (best.solution) {
            best.cost = best.bound = best.solution->moves.size();
        } else if (goes_on) {
            best.bound = result.counters.next_depth;
        }
        if (!goes_on || *best.bound > settings.depth_limit) {
            return series.outcome(std::move(best), result.status);
        }
    }
}

template <class M>
Outcome<std::optional<FoundIn<M>>> first_by_restarts(const M& model, const Settings& settings,
                                                     const Restarts& restarts) {
    Series series;
    refuse_history(model, settings);
    FirstWorkers<M> workers(model, settings, Revisits::on_path);
    std::optional<FoundIn<M>> found;
    const Status status = restart(series, settings, restarts, [&](const Settings& round) {
                              return find_first(model, round, workers, found);
                          }).status;
    return series.outcome(std::move(found), status);
}

template <class M>
Outcome<std::optional<FoundIn<M>>> first_by_discrepancies(const M& model, const Settings& settings) {
    Series series;
    refuse_history(model, settings);
    FirstWorkers<M> workers(model, settings, Revisits::on_path);
    GrowingRounds rounds(model, workers.has_table());
    std::optional<FoundIn<M>> found;
    const auto run = [&](const Settings& round) {
        RunResult result = find_first(model, round, workers, found);
        rounds.check(result, found.has_value());
        return result;
    };
    const Status status = allow_more_discrepancies(series, settings, run, [&] { return found.has_value(); }).status;
    return series.outcome(std::move(found), status);
}

}  // namespace backtrack::detail
