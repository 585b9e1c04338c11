#pragma once

// What may go with a run: a cluster, a checkpoint and a progress report. They see it only as intervals, counters and
// paths, so they need no code from the problem.

#include <memory>
#include <optional>
#include <utility>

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
};

class RunHook {
public:
    virtual ~RunHook() = default;

    /// May change where the round starts. Null if the hook has nothing to do while it runs.
    virtual std::unique_ptr<HookSession> join(Round& round) = 0;

    virtual bool is_shard() const { return false; }
};

/// The base of a public class that holds the hook for one place of `Hooks`, such as `Checkpoint`. Through it the core
/// takes such an object without naming its type.
template <std::shared_ptr<RunHook> Hooks::* Place>
class HookHolder {
protected:
    explicit HookHolder(std::shared_ptr<RunHook> hook) : hook_(std::move(hook)) {}

private:
    friend const std::shared_ptr<RunHook>& hook_of(const HookHolder& holder) { return holder.hook_; }

    std::shared_ptr<RunHook> hook_;
};

using CheckpointHolder = HookHolder<&Hooks::checkpoint>;
using ClusterHolder = HookHolder<&Hooks::cluster>;

/// What a run has done and has left, with its best solution. Nothing once user code has thrown.
[[gnu::cold]] inline std::optional<Snapshot> snapshot_with_best(Run& run, const Round& round) {
    std::optional<Snapshot> snapshot = run.snapshot();
    // It is read later than the intervals, so it is at least as good as any in the work that is done.
    if (std::optional<Path> best = round.solutions->best_path(); best && snapshot) {
        snapshot->solutions.push_back(std::move(*best));
    }
    return snapshot;
}

}  // namespace backtrack::detail
