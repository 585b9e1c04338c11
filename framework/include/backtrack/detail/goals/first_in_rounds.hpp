// Goals that look for a first solution again and again, each time with other settings.
#pragma once

#include <cstdint>
#include <optional>
#include <utility>

#include "backtrack/detail/goals/series.hpp"
#include "backtrack/detail/goals/visit.hpp"
#include "backtrack/detail/self_checks/history.hpp"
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
    void check(const RunResult& round, bool found);

private:
    bool is_checked_;
    std::uint64_t nodes_ = 0;
};

/// The rounds of iterative deepening. Each one's limit is the least that lets the walk go further than the last.
class Deepening {
public:
    /// The settings and the series must outlive it.
    Deepening(const Settings& settings, GrowingRounds rounds, Series& series)
        : settings_(settings), rounds_(rounds), series_(series) {}

    Settings next_round() const;

    /// Takes the end of that round. False if it was the last.
    bool goes_on(const RunResult& result, bool found);

    Status status = Status::complete;
    std::uint64_t bound = 0;  ///< no solution is shorter

private:
    const Settings& settings_;
    GrowingRounds rounds_;
    Series& series_;
};

template <class M>
Outcome<Optimum<FoundIn<M>, std::uint64_t>> deepen(const M& model, const Settings& settings) {
    Series series;
    refuse_history(model, settings);
    FirstWorkers<M> workers(model, settings, Revisits::shorter);
    Deepening rounds(settings, GrowingRounds(model, workers.has_table()), series);
    Optimum<FoundIn<M>, std::uint64_t> best;
    for (bool goes_on = true; goes_on;) {
        const RunResult result = find_first(model, rounds.next_round(), workers, best.solution);
        goes_on = rounds.goes_on(result, best.solution.has_value());
    }
    best.bound = best.solution ? best.solution->moves.size() : rounds.bound;
    if (best.solution) {
        best.cost = best.bound;
    }
    const bool is_unproved = rounds.status == Status::complete && is_truncated(*model.problem);
    return series.outcome(std::move(best), is_unproved ? Status::truncated : rounds.status);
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
