#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <utility>
#include <vector>

#include "backtrack/detail/hooks/run_with_hooks.hpp"
#include "backtrack/detail/goals/copy_meter.hpp"
#include "backtrack/detail/walk/walk_worker.hpp"
#include "backtrack/outcome.hpp"
#include "backtrack/solution.hpp"

namespace backtrack::detail {

/// Copies solutions out of the walk, and hands them to a visitor in path order.
template <class M>
class VisitGoal final : public Goal {
public:
    using Found = Solution<typename M::State, typename M::Move>;
    using Visitor = std::function<bool(Found&&)>;

    /// A slice ends once its solutions take more than `batch_bytes`. The visitor returns false to stop.
    VisitGoal(const M& model, const Settings& settings, GoalKind goal_kind, std::size_t batch_bytes, Visitor visitor)
        : model_(model), settings_(settings), goal_kind_(goal_kind), batch_bytes_(batch_bytes), visitor_(std::move(visitor)) {}

    std::unique_ptr<Worker> make_worker() override { return make_worker(model_, settings_, Collector{this}); }

    GoalKind goal_kind() const override { return goal_kind_; }
    void adopt(const Path& path) override { make_worker()->adopt(path); }

    std::optional<Status> accept(Slice& slice, StopSignal& stop_signal) override {
        if (!slice.results) {
            if (slice.found) {
                adopt(*slice.found);
            }
            return std::nullopt;
        }
        bool first = true;
        for (Found& solution : static_cast<Batch&>(*slice.results).solutions) {
            // A slow visitor must not hold up a time limit for a whole batch.
            if (!std::exchange(first, false) && stop_signal.armed()) {
                if (const std::optional<Status> limit = stop_signal.limit_hit(stop_signal.seconds())) {
                    return limit;
                }
            }
            ++visited_;
            if (!visitor_(std::move(solution))) {
                return Status::interrupted;
            }
        }
        return std::nullopt;
    }

    std::uint64_t visited() const { return visited_; }

private:
    struct Batch final : SliceResults {
        std::vector<Found> solutions;
    };

    struct Collector {
        VisitGoal* goal;
        std::size_t bytes = 0;

        void begin(const Interval& /*interval*/, Slice& /*slice*/) { bytes = 0; }

        template <class W>
        bool advance(W& walk, std::uint64_t steps, const Budget& room, Slice& slice) {
            for (std::uint64_t wanted = room.solutions; steps != 0 && wanted != 0;) {
                const StepResult result = walk.run(steps, 1);
                steps -= result.steps;
                slice.counters.nodes += result.nodes;
                if (result.solutions != 0) {
                    keep(walk, slice);
                    --wanted;
                    if (goal->goal_kind_ == GoalKind::first && goal->settings_.hooks.run_function != nullptr) {
                        slice.found = walk.path();
                    }
                }
                if (result.finished || bytes > goal->batch_bytes_) {
                    return false;
                }
                steps = result.paused ? 0 : steps;
            }
            return true;
        }

        template <class W>
        void adopt(W& walk) {
            goal->visitor_(walk.solution());
        }

        template <class W>
        void keep(W& walk, Slice& slice) {
            if (!slice.results) {
                slice.results = std::make_unique<Batch>();
            }
            const CopyMeter<typename M::State, typename M::Move> meter;
            Found solution = walk.solution();
            bytes += meter.heap_bytes() + 64 + sizeof(Found) + solution.moves.size() * sizeof(typename M::Move);
            slice.bulk = 1 + bytes / 1024;
            slice.counters.solutions += 1;
            static_cast<Batch&>(*slice.results).solutions.push_back(std::move(solution));
        }
    };

    const M& model_;
    const Settings& settings_;
    GoalKind goal_kind_;
    std::size_t batch_bytes_;
    Visitor visitor_;
    std::uint64_t visited_ = 0;
};

template <class M>
Outcome<Count> visit_all(const M& model, const Settings& settings, typename VisitGoal<M>::Visitor visitor) {
    VisitGoal<M> goal(model, settings, GoalKind::collect, 65536, std::move(visitor));
    RunResult report = run_to_end(goal, settings, model.labels);
    return {goal.visited(), report.status, std::move(report.statistics)};
}

/// Puts the first solution, if there is one, in `found`.
template <class M>
RunResult find_first(const M& model, Settings settings, std::optional<typename VisitGoal<M>::Found>& found) {
    settings.solution_limit = 1;
    VisitGoal<M> goal(model, settings, GoalKind::first, 0, [&](auto&& solution) {
        found.emplace(std::forward<decltype(solution)>(solution));
        return true;
    });
    RunResult report = run_to_end(goal, settings, model.labels);
    if (found && report.status != Status::shard_complete) {
        report.status = Status::complete;
    }
    return report;
}

}  // namespace backtrack::detail
