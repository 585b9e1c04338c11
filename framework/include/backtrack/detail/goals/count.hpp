#pragma once

#include <algorithm>
#include <cstdint>
#include <memory>
#include <tuple>

#include "backtrack/count.hpp"
#include "backtrack/detail/hooks/run_with_hooks.hpp"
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

/// Counts for a problem whose solutions each stand for many.
template <ProblemWithMultiplicity P>
class MultipleCounter {
public:
    MultipleCounter(const P& problem, bool weighs) : problem_(&problem), weighs_(weighs) {}

    void begin(const Interval& /*interval*/, Slice& /*slice*/) {}

    /// One solution at a time, since each may take long.
    template <class W>
    bool advance(W& walk, std::uint64_t steps, const Budget& /*room*/, Slice& slice) {
        const StepResult result = walk.run(steps, 1);
        slice.counters.nodes += result.nodes;
        if (result.solutions != 0) {
            slice.counters.solutions += (weighs_ ? result.weight : 1) * evaluate(walk);
        }
        return !result.finished;
    }

    template <class W>
    Count evaluate(W& walk) const {
        return problem_->multiplicity(walk.state());
    }

private:
    const P* problem_;
    bool weighs_;
};

template <class M>
class CountGoal final : public Goal {
public:
    CountGoal(const M& model, const Settings& settings) : model_(model), settings_(settings) {}

    GoalKind goal_kind() const override { return GoalKind::count; }

    std::unique_ptr<Worker> make_worker() override {
        const bool weighs = M::has(Role::symmetry) && !settings_.representatives;
        if constexpr (ProblemWithMultiplicity<typename M::Problem>) {
            return make_worker(model_, settings_, MultipleCounter(*model_.problem, weighs));
        } else {
            if constexpr (M::has(Role::subtree_counter)) {
                if (!settings_.reorders() && !settings_.observer) {
                    if (auto worker = std::get<0>(model_.parts).function.make_worker(model_, settings_)) {
                        return worker;
                    }
                }
            }
            return make_worker(model_, settings_, Counter(weighs));
        }
    }

private:
    const M& model_;
    const Settings& settings_;
};

template <class M>
Outcome<Count> count(const M& model, const Settings& settings) {
    CountGoal<M> goal(model, settings);
    RunResult report = run_to_end(goal, settings, model.labels);
    Count solutions = report.counters.solutions;
    if (report.status == Status::solution_limit) {
        solutions = settings.solution_limit;
    } else if (solutions.overflowed()) {
        report.status = Status::overflow;
    }
    return {solutions, report.status, std::move(report.statistics)};
}

}  // namespace backtrack::detail
