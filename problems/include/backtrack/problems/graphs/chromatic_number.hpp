#pragma once

#include <concepts>
#include <utility>
#include <vector>

#include "backtrack/backtrack.hpp"
#include "backtrack/problems/graphs/coloring.hpp"

namespace backtrack::graphs {

/// A colouring with the fewest colours, as each vertex's colour. Decides `decision(k)`, a search of one of the
/// colouring models, for each k from `least` up. If that is cut short, the solution is the plan's greedy one.
template <std::invocable<int> Decision>
Outcome<Optimum<std::vector<int>, int>> chromatic_number(const ColoringPlan& plan, int least, Decision decision) {
    Optimum<std::vector<int>, int> best{plan.greedy(), plan.greedy_colors(), plan.greedy_colors()};
    if (least >= plan.greedy_colors()) {
        return {std::move(best), Status::complete, {}};
    }
    const auto outcome = optimize_by_decisions(least, plan.greedy_colors() - 1,
                                               [&](int colors) { return decision(colors).representatives(); });
    const auto& found = outcome.so_far();
    if (found.solution) {
        best = {found.solution->state.colors, found.cost, found.bound};
    } else if (!outcome.complete()) {
        best.bound = found.bound;
    }
    return {std::move(best), outcome.status(), outcome.statistics()};
}

/// The same by DSATUR, from the size of a clique, with no limit.
inline Outcome<Optimum<std::vector<int>, int>> chromatic_number(const Graph& graph) {
    const ColoringPlan plan(graph);
    return chromatic_number(plan, static_cast<int>(plan.clique().size()),
                            [&](int colors) { return dsatur(plan, colors); });
}

}  // namespace backtrack::graphs
