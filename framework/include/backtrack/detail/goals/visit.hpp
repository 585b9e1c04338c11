#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <utility>

#include "backtrack/detail/goals/copy_meter.hpp"
#include "backtrack/detail/goals/run_round.hpp"
#include "backtrack/detail/hooks/solution_exchange.hpp"
#include "backtrack/detail/stable_stack.hpp"
#include "backtrack/detail/tables/worker_factory.hpp"
#include "backtrack/detail/walk/walk_worker.hpp"
#include "backtrack/outcome.hpp"
#include "backtrack/solution.hpp"

namespace backtrack::detail {

template <class M>
using FoundIn = Solution<typename M::State, typename M::Move>;

/// Makes the workers of `first` and `shortest`, over all their rounds.
template <class M>
using FirstWorkers = WorkerFactory<M, Role::transpositions>;

/// A visitor that keeps the last solution.
template <class Found>
struct KeepIn {
    std::optional<Found>* place;

    bool operator()(Found&& solution) const {
        place->emplace(std::move(solution));
        return true;
    }
};

/// Copies solutions out of the walk, and hands them to a visitor in path order.
template <class M>
class VisitGoal final : public Goal, public SolutionExchange {
public:
    using Found = FoundIn<M>;

    /// Refers to a function, which must outlive the goal. A std::function would take longer to compile.
    class Visitor {
    public:
        template <class F>
        explicit Visitor(const F* function) : function_(function), call_(call<F>) {}

        bool operator()(Found&& solution) const { return call_(function_, solution); }

    private:
        template <class F>
        static bool call(const void* function, Found& solution) {
            return (*static_cast<const F*>(function))(std::move(solution));
        }

        const void* function_;
        bool (*call_)(const void*, Found&);
    };

    /// A slice ends once its solutions take more than `batch_bytes`. The visitor returns false to stop. `first` is null
    /// unless only the first solution is wanted.
    template <class F>
    VisitGoal(const M& model, const Settings& settings, FirstWorkers<M>* first, std::size_t batch_bytes,
              const F* visitor)
        : model_(model), settings_(settings), first_(first), batch_bytes_(batch_bytes), visitor_(visitor) {}

    GoalKind kind() const override { return first_ != nullptr ? GoalKind::first : GoalKind::collect; }

    std::unique_ptr<Worker> make_worker() override {
        return first_ != nullptr ? first_->make(model_, settings_, Collector{this})
                                 : make_walk_worker(model_, settings_, Collector{this});
    }

    void adopt([[maybe_unused]] const Path& path) override {
        if constexpr (M::template has_feature<Hookable>) {
            visitor_(solution_at(model_, settings_, path));
        }
    }

    std::optional<Status> accept(Slice& slice, StopSignal& stop_signal) override {
        if (!slice.results) {
            if (slice.found) {
                adopt(*slice.found);
            }
            return std::nullopt;
        }
        StableStack<Found>& solutions = static_cast<Batch&>(*slice.results).solutions;
        for (std::size_t place = 0; place < solutions.size(); ++place) {
            // A slow visitor must not hold up a time limit for a whole batch.
            if (place != 0 && stop_signal.armed()) {
                if (const std::optional<Status> limit = stop_signal.limit_hit(stop_signal.seconds())) {
                    return limit;
                }
            }
            ++visited_;
            if (!visitor_(std::move(solutions[place]))) {
                return Status::interrupted;
            }
        }
        return std::nullopt;
    }

    std::uint64_t visited() const { return visited_; }

private:
    struct Batch final : SliceResults {
        StableStack<Found> solutions;
    };

    struct Collector {
        using Meter = CopyMeter<typename M::State, typename M::Move>;

        VisitGoal* goal;
        std::size_t bytes = 0;

        void begin(const Interval& /*interval*/, Slice& /*slice*/) { bytes = 0; }

        template <class W>
        bool advance(W& walk, std::uint64_t steps, const Budget& room, Slice& slice) {
            return walk.run_by_solutions(steps, room.solutions, slice.counters.nodes, [&] {
                const Meter meter;
                keep(walk.solution(), meter, slice);
                if (goal->first_ != nullptr && goal->settings_.hooks.any()) {
                    slice.found = walk.path();
                }
                return bytes <= goal->batch_bytes_;
            });
        }

        /// `meter` was started just before `solution` was made.
        [[gnu::noinline]] void keep(Found&& solution, const Meter& meter, Slice& slice) {
            bytes += meter.heap_bytes() + 64 + sizeof(Found) + solution.moves.size() * sizeof(typename M::Move);
            if (!slice.results) {
                slice.results = make_unique_as<SliceResults, Batch>();
            }
            slice.bulk = 1 + bytes / 1024;
            slice.counters.solutions += 1;
            static_cast<Batch&>(*slice.results).solutions.push(std::move(solution));
        }
    };

    const M& model_;
    const Settings& settings_;
    FirstWorkers<M>* first_;
    std::size_t batch_bytes_;
    Visitor visitor_;
    std::uint64_t visited_ = 0;
};

template <class M, class F>
Outcome<Count> visit_all(const M& model, const Settings& settings, const F& visitor) {
    VisitGoal<M> goal(model, settings, nullptr, 65536, &visitor);
    RunResult result = run_round(model, {goal, settings, model.labels});
    return {goal.visited(), result.status, std::move(result.statistics)};
}

/// One round that puts the first solution, if there is one, in `found`.
template <class M>
[[gnu::noinline]] RunResult find_first(const M& model, Settings settings, FirstWorkers<M>& workers,
                                       std::optional<FoundIn<M>>& found) {
    settings.solution_limit = 1;
    const KeepIn<FoundIn<M>> keep{&found};
    VisitGoal<M> goal(model, settings, &workers, 0, &keep);
    workers.start_round();
    RunResult result = run_round(model, {.goal = goal,
                                         .settings = settings,
                                         .labels = model.labels,
                                         .solutions = &goal,
                                         .remembers_states = workers.has_table()});
    workers.add_statistics(result);
    if (!found) {
        workers.check_cuts(model, settings, {}, result,
                           [](const auto& /*state*/, std::uint64_t /*depth*/) { return true; });
    }
    if (found && result.status != Status::shard_complete) {
        result.status = Status::complete;
    }
    return result;
}

template <class M>
Outcome<std::optional<FoundIn<M>>> first(const M& model, const Settings& settings) {
    FirstWorkers<M> workers(model, settings, Revisits::earlier);
    std::optional<FoundIn<M>> found;
    RunResult result = find_first(model, settings, workers, found);
    return {std::move(found), result.status, std::move(result.statistics)};
}

}  // namespace backtrack::detail
