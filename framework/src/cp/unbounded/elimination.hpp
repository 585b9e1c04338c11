#pragma once

#include <vector>

#include "intervals.hpp"

namespace backtrack::cp::detail {

/// Rows that follow from the linear comparisons, with fewer and fewer of the variables that still lack a bound. They
/// show the bounds that no one comparison does, as in a system of equations. It is the method of Gauss where there is
/// an equation, and otherwise that of Fourier and Motzkin, until a fixed effort is spent.
std::vector<LinearRow> eliminate_variables(const Intervals& intervals);

}  // namespace backtrack::cp::detail
