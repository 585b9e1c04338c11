#pragma once

#include <memory>
#include <optional>

#include "backtrack/detail/parallel/worker.hpp"

namespace backtrack::detail {

/// Fingerprints hold these as numbers.
enum class GoalKind { count, first, minimize, maximize, collect };

/// What a run is for.
class Goal {
public:
    virtual ~Goal() = default;

    virtual GoalKind goal_kind() const { return GoalKind::collect; }

    /// Takes a solution that was found elsewhere, as the first or as a candidate for the best.
    virtual void adopt(const Path& /*path*/) {}

    /// Of the best solution so far, where there is a cost. All three are called from any thread.
    virtual std::optional<Path> best_path() const { return std::nullopt; }
    virtual std::optional<double> best_cost() const { return std::nullopt; }
    virtual std::optional<double> cost_to_beat() const { return std::nullopt; }

    /// Called from any thread.
    virtual std::unique_ptr<Worker> make_worker() = 0;

    /// Whether a single thread should do all its work in one slice.
    virtual bool prefers_one_slice() const { return false; }

    /// Receives each slice's results, in path order and one at a time. Returns a reason to stop at once, if any.
    virtual std::optional<Status> accept(Slice& /*slice*/, StopSignal& /*stop_signal*/) { return std::nullopt; }
};

}  // namespace backtrack::detail
