// Depth-first branch and bound, in one round or in several.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <utility>

#include "backtrack/detail/goals/objective.hpp"
#include "backtrack/detail/goals/open_bound.hpp"
#include "backtrack/detail/goals/run_round.hpp"
#include "backtrack/detail/goals/series.hpp"
#include "backtrack/detail/self_checks/history.hpp"
#include "backtrack/detail/tables/worker_factory.hpp"
#include "backtrack/optimum.hpp"
#include "backtrack/outcome.hpp"

namespace backtrack::detail {

/// The rounds of a depth-first optimisation. A slice's solutions are its improvements.
template <class M, class F>
class BranchAndBound final : public Goal {
public:
    using C = typename Objective<M, F>::C;

    BranchAndBound(Objective<M, F>& objective, const Settings& settings, Revisits revisits)
        : objective_(objective),
          workers_(objective.model, settings, revisits),
          improvements_left_(settings.solution_limit) {}

    GoalKind kind() const override { return objective_.incumbent.goal_kind(); }

    std::unique_ptr<Worker> make_worker() override {
        return workers_.make(objective_.model, settings_, Improver{&objective_});
    }

    [[gnu::noinline]] RunResult run(const Settings& settings) {
        settings_ = settings;
        settings_.solution_limit = improvements_left_;
        // Only one thread has a definite kth improvement.
        settings_.threads = improvements_left_ != unlimited ? 1 : settings_.threads;
        objective_.template start_round<M::template has_feature<Hookable>>(settings_);
        workers_.start_round();
        Round round{.goal = *this,
                    .settings = settings_,
                    .labels = objective_.model.labels,
                    .remembers_states = workers_.has_table()};
        objective_.describe(round);
        RunResult result = run_round(objective_.model, std::move(round));
        workers_.add_statistics(result);
        if constexpr (M::has(Role::dominance)) {
            workers_.check_cuts(objective_.model, settings_, objective_.incumbent.window(), result,
                                objective_.beats_limit());
        }
        improvements_left_ = Budget{unlimited, improvements_left_}.after(result.counters).solutions;
        return result;
    }

    [[gnu::noinline]] typename Objective<M, F>::Result conclude(const RunResult& last) {
        return objective_.conclude(last.status, last.status != Status::complete || objective_.incumbent.gap() != 0
                                                    ? open_bound(last)
                                                    : std::nullopt);
    }

private:
    [[gnu::cold]] std::optional<C> open_bound([[maybe_unused]] const RunResult& last) const {
        ProvedBound<C> bound = objective_.root_bound(settings_);
        if constexpr (ScalarCost<C> &&
                      (M::has(Role::state_pruner) || M::has(Role::move_pruner) || M::has(Role::rest_pruner))) {
            // Otherwise the work that is left is more than the open intervals.
            const bool is_all_open = !last.open.empty() && settings_.depth_limit == unlimited &&
                                     settings_.discrepancy_limit == unlimited &&
                                     !(settings_.hooks.checkpoint && settings_.hooks.checkpoint->is_shard());
            const Sense sense = objective_.incumbent.sense();
            Settings settings = settings_;
            settings.depth_limit = unlimited;
            const std::optional<C> limit = objective_.incumbent.limit();
            try {
                ModelNavigator<M> navigator(objective_.model, settings);
                const std::optional<CostValue> found =
                    OpenBound(navigator, sense, std::integral<C>,
                              limit ? std::optional<CostValue>(*limit) : std::nullopt)
                        .find(is_all_open ? &last.open : nullptr);
                bound.add(found ? std::optional(rounded_limit<C>(sense, *found)) : std::nullopt);
            } catch (...) {  // NOLINT(bugprone-empty-catch): it came from a node that the search itself has not reached
            }
        }
        return bound.cost;
    }

    struct Improver {
        Objective<M, F>* objective;
        std::uint64_t version = unlimited;
        Threshold<C> threshold{};

        void begin(const Interval& /*interval*/, Slice& /*slice*/) { version = unlimited; }

        template <class W>
        bool advance(W& walk, std::uint64_t steps, const Budget& room, Slice& slice) {
            for (std::uint64_t wanted = room.solutions; steps != 0 && wanted != 0;) {
                if (version != objective->incumbent.version()) {
                    refresh(walk);
                }
                const StepResult result = walk.run(steps, 1);
                steps -= result.steps;
                slice.counters.nodes += result.nodes;
                if (result.solutions != 0) {
                    if (const C found = objective->cost_of(walk.state(), walk.depth()); threshold.admits(found)) {
                        objective->incumbent.offer(walk.solution(), found, walk.path());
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
        [[gnu::cold, gnu::noinline]] void refresh(W& walk) {
            version = objective->incumbent.version();
            threshold = objective->incumbent.threshold(walk.position());
            walk.set_costs(objective->incumbent.window_of(threshold));
        }
    };

    Objective<M, F>& objective_;
    WorkerFactory<M, Role::dominance> workers_;
    std::uint64_t improvements_left_;
    Settings settings_;  ///< of the current round
};

template <class M, class F>
auto optimize(Objective<M, F>& objective, const Settings& settings, DepthFirst /*method*/) {
    BranchAndBound<M, F> rounds(objective, settings, Revisits::earlier);
    const RunResult result = rounds.run(settings);
    objective.series.add(result.statistics);
    return rounds.conclude(result);
}

template <class M, class F>
auto optimize(Objective<M, F>& objective, const Settings& settings, const Restarts& restarts) {
    refuse_history(objective.model, settings);
    BranchAndBound<M, F> rounds(objective, settings, Revisits::earlier);
    return rounds.conclude(
        restart(objective.series, settings, restarts, [&](const Settings& round) { return rounds.run(round); }));
}

template <class M, class F>
auto optimize(Objective<M, F>& objective, const Settings& settings, Discrepancies /*method*/) {
    refuse_history(objective.model, settings);
    BranchAndBound<M, F> rounds(objective, settings, Revisits::on_path);
    const auto run = [&](const Settings& round) { return rounds.run(round); };
    return rounds.conclude(allow_more_discrepancies(objective.series, settings, run, [] { return false; }));
}

}  // namespace backtrack::detail
