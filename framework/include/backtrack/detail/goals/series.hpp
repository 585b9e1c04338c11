#pragma once

#include <algorithm>
#include <cstdint>
#include <stdexcept>
#include <utility>

#include "backtrack/detail/hooks/hook_holder.hpp"
#include "backtrack/detail/parallel/round.hpp"
#include "backtrack/detail/parallel/stop_signal.hpp"
#include "backtrack/detail/random.hpp"
#include "backtrack/optimum.hpp"
#include "backtrack/outcome.hpp"

namespace backtrack::detail {

/// Rounds that share one time limit, one node limit and one set of statistics.
class Series {
public:
    /// `settings` with what is left of its limits.
    Settings remaining(Settings settings) const;

    /// The same, for a round that depends on the answer of the last.
    Settings next_round(const Settings& settings) const;

    void add(const Statistics& round) { total_ += round; }

    /// The same for a round that asked for a solution within `limit`.
    void add_answer(const Statistics& round, std::int64_t limit, bool found, Status status);

    template <class T>
    Outcome<T> outcome(T value, Status status) const {
        return {std::move(value), status, total()};
    }

    HeldStatistics total() const;

private:
    Stopwatch clock_;
    HeldStatistics total_;
};

// The two loops below serve both `first` and optimisation. `run(settings)` makes one round and returns its `RunResult`.
// They return that of the last round.

/// Shuffled rounds with a growing node budget, until one ends for another reason than its budget.
template <class RunRound>
RunResult restart(Series& series, const Settings& settings, const Restarts& restarts, const RunRound& run) {
    if (restarts.first_budget == 0 || !(restarts.growth > 1)) {
        throw std::invalid_argument("restarts need a budget above 0 and a growth above 1");
    }
    auto budget = static_cast<double>(restarts.first_budget);
    for (std::uint64_t index = 0;; ++index) {
        Settings round = series.next_round(settings);
        const bool last = budget >= static_cast<double>(round.node_limit);
        round.node_limit = last ? round.node_limit : static_cast<std::uint64_t>(budget);
        round.seed = derive_seed(restarts.seed, index);
        RunResult result = run(round);
        series.add(result.statistics);
        if (last || result.status != Status::node_limit) {
            return result;
        }
        budget *= restarts.growth;
    }
}

/// Rounds that allow 0, 1, 2 and more discrepancies, until one is stopped, is not cut short by its discrepancy limit,
/// or makes `is_done()` true.
template <class RunRound, class IsDone>
RunResult allow_more_discrepancies(Series& series, const Settings& settings, const RunRound& run,
                                   const IsDone& is_done) {
    for (std::uint64_t discrepancies = 0;; ++discrepancies) {
        Settings round = series.next_round(settings);
        round.discrepancy_limit = discrepancies;
        RunResult result = run(round);
        series.add(result.statistics);
        if (is_done() || !is_exhausted(result.status) || !result.counters.more_discrepancies) {
            return result;
        }
    }
}

}  // namespace backtrack::detail
