#pragma once

#include "backtrack/cp/solve.hpp"
#include "cp/learning/reasons.hpp"

namespace backtrack::cp::detail {

/// Whether `cp::solve` takes the portfolio for a search with no rules of its own, or else stays on the walk.
bool can_learn(const Tree& tree, const backtrack::detail::Settings& settings);

/// `cp::solve` by the tree's portfolio, with a searcher for each thread.
Solved solve_by_learning(const Tree& tree, const backtrack::detail::Settings& settings, const SolveOptions& options,
                         const ReasonChecker& checker = {});

}  // namespace backtrack::cp::detail
