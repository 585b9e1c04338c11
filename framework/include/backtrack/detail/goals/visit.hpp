#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <utility>
#include <vector>

#include "backtrack/detail/conduct.hpp"
#include "backtrack/detail/goals/copy_meter.hpp"
#include "backtrack/detail/walk_worker.hpp"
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
    VisitGoal(const M& model, const Settings& settings, Aim aim, std::size_t batch_bytes, Visitor visitor)
        : model_(model), settings_(settings), aim_(aim), batch_bytes_(batch_bytes), visitor_(std::move(visitor)) {}

    std::unique_ptr<Worker> hire() override { return make_worker(model_, settings_, Collector{this}); }

    Aim aim() const override { return aim_; }
    void adopt(const Path& path) override { hire()->adopt(path); }

    std::optional<Status> accept(Slice& slice, Watch& watch) override {
        if (!slice.findings) {
            if (slice.found) {
                adopt(*slice.found);
            }
            return std::nullopt;
        }
        bool first = true;
        for (Found& solution : static_cast<Batch&>(*slice.findings).solutions) {
            // A slow visitor must not hold up a time limit for a whole batch.
            if (!std::exchange(first, false) && watch.armed()) {
                if (const std::optional<Status> limit = watch.limit_hit(watch.seconds())) {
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
    struct Batch final : Findings {
        std::vector<Found> solutions;
    };

    struct Collector {
        VisitGoal* goal;
        std::size_t bytes = 0;

        void begin(const Interval& /*interval*/, Slice& /*slice*/) { bytes = 0; }

        template <class W>
        bool advance(W& walk, std::uint64_t steps, const Allowance& room, Slice& slice) {
            for (std::uint64_t wanted = room.solutions; steps != 0 && wanted != 0;) {
                const Stride stride = walk.run(steps, 1);
                steps -= stride.steps;
                slice.tally.nodes += stride.nodes;
                if (stride.solutions != 0) {
                    keep(walk, slice);
                    --wanted;
                    if (goal->aim_ == Aim::first && goal->settings_.companions.conduct != nullptr) {
                        slice.found = walk.path();
                    }
                }
                if (stride.finished || bytes > goal->batch_bytes_) {
                    return false;
                }
                steps = stride.paused ? 0 : steps;
            }
            return true;
        }

        template <class W>
        void adopt(W& walk) {
            goal->visitor_(walk.solution());
        }

        template <class W>
        void keep(W& walk, Slice& slice) {
            if (!slice.findings) {
                slice.findings = std::make_unique<Batch>();
            }
            const CopyMeter<typename M::State, typename M::Move> meter;
            Found solution = walk.solution();
            bytes += meter.heap_bytes() + 64 + sizeof(Found) + solution.moves.size() * sizeof(typename M::Move);
            slice.bulk = 1 + bytes / 1024;
            slice.tally.solutions += 1;
            static_cast<Batch&>(*slice.findings).solutions.push_back(std::move(solution));
        }
    };

    const M& model_;
    const Settings& settings_;
    Aim aim_;
    std::size_t batch_bytes_;
    Visitor visitor_;
    std::uint64_t visited_ = 0;
};

template <class M>
Outcome<Count> visit_all(const M& model, const Settings& settings, typename VisitGoal<M>::Visitor visitor) {
    VisitGoal<M> goal(model, settings, Aim::collect, 65536, std::move(visitor));
    Report report = run_to_end(goal, settings, model.labels);
    return {goal.visited(), report.status, std::move(report.statistics)};
}

/// Puts the first solution, if there is one, in `found`.
template <class M>
Report find_first(const M& model, Settings settings, std::optional<typename VisitGoal<M>::Found>& found) {
    settings.solution_limit = 1;
    VisitGoal<M> goal(model, settings, Aim::first, 0, [&](auto&& solution) {
        found.emplace(std::forward<decltype(solution)>(solution));
        return true;
    });
    Report report = run_to_end(goal, settings, model.labels);
    if (found && report.status != Status::shard_complete) {
        report.status = Status::complete;
    }
    return report;
}

}  // namespace backtrack::detail
