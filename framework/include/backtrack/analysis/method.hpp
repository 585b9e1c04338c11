#pragma once

#include "backtrack/detail/model/method.hpp"

namespace backtrack::analysis {

/// How to look for the best solution, where that is chosen at run time: `depth_first`, `discrepancies`, `restarts`,
/// `a_star`, `beam` or `breadth_first`; or how to make a memoised count: `automatic`, `depth_first` or `layers`.
/// <backtrack/optimum.hpp> describes each, and `to_string` gives its name.
using backtrack::detail::Method;
using backtrack::detail::to_string;

}  // namespace backtrack::analysis
