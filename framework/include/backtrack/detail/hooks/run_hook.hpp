#pragma once

// What may go along with a run: a cluster, a checkpoint and a progress report. They see it only as intervals,
// tallies and paths, so they need no code from the problem.

#include <memory>
#include <optional>
#include <vector>

#include "backtrack/detail/goals/goal.hpp"
#include "backtrack/detail/model/model.hpp"
#include "backtrack/detail/parallel/schedule.hpp"
#include "backtrack/detail/model/settings.hpp"
#include "backtrack/detail/parallel/stop_signal.hpp"
#include "backtrack/outcome.hpp"

namespace backtrack::detail {

class Run;

/// A run that is about to start.
struct Round {
    Goal& goal;
    const Settings& settings;
    const std::vector<Label>& labels;
    Snapshot start{};
    std::size_t remote_workers = 0;
    std::optional<Status> verdict{};  ///< the run was made elsewhere, and `start` is where it ended
    Stopwatch clock{};                ///< so that the time limit covers what hooks do first
};

/// A hook's part in one run.
class HookSession {
public:
    virtual ~HookSession() = default;

    /// Called again and again on a thread of its own. Returns the seconds until the next call.
    virtual double poll(Run& run) = 0;

    /// Called once all threads have stopped, unless there was an exception. Returns the status to report.
    virtual Status finish(Run& /*run*/, Status status) { return status; }
};

class RunHook {
public:
    virtual ~RunHook() = default;

    /// May change where the round starts. Null if there is nothing to poll to.
    virtual std::unique_ptr<HookSession> join(Round& round) = 0;

    virtual bool is_shard() const { return false; }
};

}  // namespace backtrack::detail
