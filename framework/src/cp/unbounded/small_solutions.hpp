#pragma once

#include "intervals.hpp"

namespace backtrack::cp::detail {

/// Whether any solution can be changed to one within `searched_limit`, by moving only variables whose intervals pass
/// it.
///
/// That holds where those occur only in constraints that are a choice among linear systems. A system of n unknowns that
/// has a solution in integers has one within (n + 1) times its largest subdeterminant, the constants included (von zur
/// Gathen and Sieveking, 1978).
bool has_small_solutions(const ModelData& model, const Intervals& intervals);

}  // namespace backtrack::cp::detail
