#pragma once

#include <algorithm>
#include <cstdint>
#include <memory>

#include "backtrack/count.hpp"
#include "backtrack/detail/batches/solution_batch.hpp"
#include "backtrack/detail/goals/run_round.hpp"
#include "backtrack/detail/goals/series.hpp"
#include "backtrack/detail/layer_count/layer_count.hpp"
#include "backtrack/detail/layer_count/method_choice.hpp"
#include "backtrack/detail/tables/memo_hook.hpp"
#include "backtrack/detail/walk/walk_worker.hpp"
#include "backtrack/outcome.hpp"

namespace backtrack::detail {

/// Counts node by node.
class Counter {
public:
    explicit Counter(bool weighs) : weighs_(weighs) {}

    void begin(const Interval& /*interval*/, Slice& /*slice*/) {}

    template <class W>
    bool advance(W& walk, std::uint64_t steps, const Budget& room, Slice& slice) {
        // A single weighted solution may reach the limit.
        const StepResult result = walk.run(steps, weighs_ && room.solutions != unlimited ? 1 : room.solutions);
        slice.counters.nodes += result.nodes;
        slice.counters.solutions += weighs_ ? result.weight : result.solutions;
        return !result.finished;
    }

private:
    bool weighs_;
};

/// Counts for a problem whose solutions each stand for many. `tally(state, weight)` says what one adds.
template <class Tally>
class MultipleCounter {
public:
    MultipleCounter(Tally tally, bool weighs) : tally_(std::move(tally)), weighs_(weighs) {}

    void begin(const Interval& /*interval*/, Slice& /*slice*/) {}

    /// One solution at a time, since each may take long.
    template <class W>
    bool advance(W& walk, std::uint64_t steps, const Budget& /*room*/, Slice& slice) {
        const StepResult result = walk.run(steps, 1);
        slice.counters.nodes += result.nodes;
        if (result.solutions != 0) {
            slice.counters.solutions += tally_(walk.state(), weighs_ ? result.weight : 1);
        }
        return !result.finished;
    }

private:
    Tally tally_;
    bool weighs_;
};

/// Counts what the walk's `SummingHook` or `MemoHook` has added up.
template <class M>
struct HookCounter {
    void begin(const Interval& /*interval*/, Slice& /*slice*/) {}

    template <class W>
    bool advance(W& walk, std::uint64_t steps, const Budget& room, Slice& slice) {
        // Any move may reach a solution limit, and a multiplicity may take long.
        const StepResult result = walk.run(room.solutions != unlimited ? 1 : steps,
                                           ProblemWithMultiplicity<typename M::Problem> ? 1 : unlimited);
        slice.counters.nodes += result.nodes;
        slice.counters.add_solutions(walk.hook.take_found());
        return !result.finished;
    }
};

template <class M, Role R>
using CountTableOf = CountTable<typename TableRule<M, R>::Key>;

/// With `AnySize`, the count is exact even if weights take it past 128 bits. With a table it always is.
template <class M, bool AnySize>
class CountGoal final : public Goal {
public:
    CountGoal(const M& model, const Settings& settings) : model_(model), settings_(settings) {
        if constexpr (M::has(Role::memo)) {
            if (TableRule<M, Role::memo>(model, settings).is_on()) {
                table_.emplace(settings.memory, settings.threads, settings.depth_limit != unlimited);
            }
        }
    }

    GoalKind kind() const override { return GoalKind::count; }

    std::unique_ptr<Worker> make_worker() override {
        if constexpr (M::has(Role::memo)) {
            if (table_) {
                return make_walk_worker(model_, settings_, HookCounter<M>{}, MemoHook<M>(model_, settings_, *table_));
            }
        }
        constexpr bool has_multiplicity = ProblemWithMultiplicity<typename M::Problem>;
        if constexpr (AnySize && (has_multiplicity || M::has(Role::symmetry))) {
            return make_walk_worker(model_, settings_, HookCounter<M>{}, SummingHook<M>(model_, settings_));
        } else if constexpr (has_multiplicity) {
            const auto multiply = [problem = model_.problem.get()](const typename M::State& state, Count weight) {
                return weight * problem->multiplicity(state);
            };
            return make_walk_worker(model_, settings_, MultipleCounter(multiply, weighs()));
        } else {
            if constexpr (M::template has_feature<SubtreeCounter> && !M::has_groups) {
                if (!settings_.reorders() && !settings_.observer) {
                    if (auto worker = part_at<0>(model_.parts).make_worker(model_, settings_)) {
                        return worker;
                    }
                }
            }
            return make_walk_worker(model_, settings_, Counter(weighs()));
        }
    }

    std::unique_ptr<Worker> make_gatherer(SolutionBatch& batch, std::vector<Count>& weights) override {
        if constexpr (ProblemWithMultiplicity<typename M::Problem>) {
            const auto gather = [&batch, &weights](const typename M::State& state, Count weight) {
                batch.add(&state);
                weights.push_back(weight);
                return Count(1);
            };
            if (!table_) {
                return make_walk_worker(model_, settings_, MultipleCounter(gather, weighs()));
            }
        }
        return Goal::make_gatherer(batch, weights);
    }

    RunResult run() {
        RunResult result = run_round(
            model_,
            {.goal = *this, .settings = settings_, .labels = model_.labels, .remembers_states = table_.has_value()});
        if constexpr (M::has(Role::memo)) {
            if (table_) {
                const std::size_t rule = first_rule_of(model_.labels, M::find(Role::memo));
                result.statistics.table = table_->statistics(model_.labels[rule].name, result.counters.cuts[rule]);
            }
        }
        if (result.status == Status::solution_limit) {
            result.counters.solutions = settings_.solution_limit;
            result.counters.big_solutions = 0;
        }
        return result;
    }

    /// It must have one.
    const auto& table() const { return *table_; }

private:
    bool weighs() const { return M::has(Role::symmetry) && !settings_.representatives; }

    const M& model_;
    const Settings& settings_;
    OptionalTable<M, Role::memo, CountTableOf> table_;
};

/// A memoised count starts with a short trial of the table. If that pays, and does not end, the count is made by
/// layers. Should they give up, it is made with the table after all.
template <bool AnySize, class M>
RunResult run_count(const M& model, const Settings& settings) {
    if constexpr (M::has(Role::memo)) {
        const auto by_table = [&](const Settings& own) { return CountGoal<M, true>(model, own).run(); };
        const Method method = count_method(settings, TableRule<M, Role::memo>(model, settings).is_on());
        Series series;
        RunResult trial = method == Method::automatic ? by_table(trial_count_settings(settings)) : RunResult();
        if (method == Method::automatic && is_exhausted(trial.status) && !settings.hooks.checkpoint &&
            trial.statistics.nodes < settings.node_limit) {
            return trial;
        }
        if (method == Method::layers || (method == Method::automatic && suits_layers(trial, settings))) {
            const Settings own = series.remaining(settings);
            LayerCount<M> layers(model, own, settings.costs.method == Method::layers);
            RunResult result = layers.run();
            if (!layers.has_given_up()) {
                return result;
            }
            result.statistics.table.reset();
            series.add(result.statistics);
        }
        RunResult result = by_table(series.remaining(settings));
        series.add(result.statistics);
        result.statistics = series.total();
        return result;
    } else {
        return CountGoal<M, AnySize>(model, settings).run();
    }
}

template <class M>
Outcome<Count> count(const M& model, const Settings& settings) {
    RunResult result = run_count<false>(model, settings);
    const Count solutions = result.counters.solutions;
    return {solutions, solutions.overflowed() ? Status::overflow : result.status, std::move(result.statistics)};
}

template <class Number, class M>
Outcome<Number> count_as(const M& model, const Settings& settings) {
    RunResult result = run_count<true>(model, settings);
    // A checkpoint of a plain `count()` knows only that its number has overflowed.
    const Status status = result.counters.knows_solutions() ? result.status : Status::overflow;
    return {result.counters.exact_solutions().template as<Number>(), status, std::move(result.statistics)};
}

}  // namespace backtrack::detail
