#pragma once

// What may go with a run: a cluster, a checkpoint and a progress report. They see it only as intervals, counters and
// paths, so they need no code from the problem.

#include <memory>
#include <optional>
#include <utility>

#include "backtrack/detail/discredit.hpp"
#include "backtrack/detail/hooks/hook_holder.hpp"
#include "backtrack/detail/hooks/solution_exchange.hpp"
#include "backtrack/detail/parallel/run.hpp"

namespace backtrack::detail {

/// A hook's part in one round.
class HookSession {
public:
    virtual ~HookSession() = default;

    /// Called again and again while the run lasts. Returns the seconds until the next call.
    virtual double poll(Run& run) = 0;

    /// Called once all threads have stopped, unless there was an exception. Returns the status to report.
    virtual Status finish(Run& /*run*/, Status status) { return status; }

    /// Called in its place after an exception. `discredit` is that exception, if it is one.
    virtual void fail(Run& /*run*/, Discredit* /*discredit*/) noexcept {}
};

/// What a run has done and has left, with its best solution.
[[gnu::cold]] inline Snapshot snapshot_with_best(Run& run, const Round& round, bool with_state = true) {
    Snapshot snapshot = round.state != nullptr && with_state ? run.snapshot_at_rest([&] { return round.state->save(); })
                                                             : run.snapshot();
    // It is read later than the intervals, so it is at least as good as any in the work that is done.
    if (std::optional<Path> best = round.solutions->best_path()) {
        snapshot.solutions.push_back(std::move(*best));
    }
    return snapshot;
}

}  // namespace backtrack::detail
