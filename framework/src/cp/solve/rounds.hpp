#pragma once

#include "backtrack/cp/solve.hpp"

namespace backtrack::cp::detail {

/// `cp::solve` on the walk alone.
Solved solve_in_rounds(const Tree& tree, const backtrack::detail::Settings& settings, const SolveOptions& options,
                       const FindFirst& find_first);

}  // namespace backtrack::cp::detail
