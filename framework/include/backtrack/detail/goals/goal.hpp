#pragma once

#include <memory>
#include <optional>

#include "backtrack/detail/parallel/worker.hpp"

namespace backtrack::detail {

class SolutionBatch;

/// Fingerprints hold these as numbers. The results of `list` are text, and those of `collect` cannot leave the process.
enum class GoalKind { count, first, minimize, maximize, list, collect };

/// What a run is for: it makes the workers, and takes what they find.
class Goal {
public:
    virtual ~Goal() = default;

    virtual GoalKind kind() const { return GoalKind::collect; }

    /// Called from any thread.
    virtual std::unique_ptr<Worker> make_worker() = 0;

    /// For a goal that accelerators can serve: a worker that adds its solutions to `batch` and their weights to
    /// `weights`, and counts each as 1.
    virtual std::unique_ptr<Worker> make_gatherer(SolutionBatch& batch, std::vector<Count>& weights);

    /// Whether a single thread should do all its work in one slice.
    virtual bool prefers_one_slice() const { return false; }

    /// Under `first`, `list` and `collect`, receives each slice's results, in path order and one at a time. Returns a
    /// reason to stop at once, if any.
    virtual std::optional<Status> accept(Slice& /*slice*/, StopSignal& /*stop_signal*/) { return std::nullopt; }
};

}  // namespace backtrack::detail
