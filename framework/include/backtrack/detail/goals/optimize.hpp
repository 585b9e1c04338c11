#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <utility>

#include "backtrack/detail/hooks/run_with_hooks.hpp"
#include "backtrack/detail/goals/incumbent.hpp"
#include "backtrack/detail/walk/walk_worker.hpp"
#include "backtrack/optimum.hpp"
#include "backtrack/outcome.hpp"

namespace backtrack::detail {

/// Branch and bound. A slice's solutions are its improvements.
template <class M, class F>
class OptimizeGoal final : public Goal {
public:
    using Found = Solution<typename M::State, typename M::Move>;
    using C = ResultOf<F, typename M::State>;

    OptimizeGoal(const M& model, const Settings& settings, const F& cost, Incumbent<Found, C>& incumbent)
        : model_(model), settings_(settings), improver_{&cost, &incumbent} {}

    std::unique_ptr<Worker> make_worker() override { return make_worker(model_, settings_, improver_); }

    GoalKind goal_kind() const override { return improver_.incumbent->sense() == Sense::minimize ? GoalKind::minimize : GoalKind::maximize; }
    void adopt(const Path& path) override { make_worker()->adopt(path); }
    std::optional<Path> best_path() const override { return improver_.incumbent->path(); }
    std::optional<double> best_cost() const override { return real(improver_.incumbent->cost()); }
    std::optional<double> cost_to_beat() const override { return real(improver_.incumbent->cost_to_beat()); }

private:
    static std::optional<double> real(std::optional<C> cost) {
        return cost ? std::optional(static_cast<double>(*cost)) : std::nullopt;
    }

    struct Improver {
        const F* cost;
        Incumbent<Found, C>* incumbent;
        std::uint64_t version = unlimited;
        Threshold<C> threshold{};

        void begin(const Interval& /*interval*/, Slice& /*slice*/) { version = unlimited; }

        template <class W>
        bool advance(W& walk, std::uint64_t steps, const Budget& room, Slice& slice) {
            for (std::uint64_t wanted = room.solutions; steps != 0 && wanted != 0;) {
                if (version != incumbent->version()) {
                    refresh(walk);
                }
                const StepResult result = walk.run(steps, 1);
                steps -= result.steps;
                slice.counters.nodes += result.nodes;
                if (result.solutions != 0) {
                    if (const C found = checked_cost<C>((*cost)(walk.state())); threshold.admits(found)) {
                        incumbent->offer(walk.solution(), found, walk.path());
                        slice.counters.solutions += 1;
                        --wanted;
                    }
                }
                if (result.finished || result.paused) {
                    return !result.finished;
                }
            }
            return true;
        }

        template <class W>
        void adopt(W& walk) {
            incumbent->offer(walk.solution(), checked_cost<C>((*cost)(walk.state())), walk.path());
        }

        template <class W>
        [[gnu::cold, gnu::noinline]] void refresh(W& walk) {
            version = incumbent->version();
            threshold = incumbent->threshold(walk.position());
            walk.set_costs(threshold.window());
        }
    };

    const M& model_;
    const Settings& settings_;
    Improver improver_;
};

template <class M, class F, class Found, class C>
Outcome<Optimum<Found, C>> optimize(const M& model, Settings settings, Sense sense, const F& cost,
                                    const OptimizeOptions<Found, C>& options) {
    // Only one thread has a definite kth improvement.
    if (settings.solution_limit != unlimited) {
        settings.threads = 1;
    }
    Incumbent<Found, C> incumbent(sense, options);
    OptimizeGoal<M, F> goal(model, settings, cost, incumbent);
    RunResult report = run_to_end(goal, settings, model.labels);
    Optimum<Found, C> best = incumbent.take();
    if (report.status == Status::complete) {
        best.bound = best.cost ? best.cost : options.better_than;
    }
    return {std::move(best), report.status, std::move(report.statistics)};
}

}  // namespace backtrack::detail
