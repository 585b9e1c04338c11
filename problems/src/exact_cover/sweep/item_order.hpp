#pragma once

#include "backtrack/problems/exact_cover/matrix.hpp"
#include "color_codes.hpp"
#include "schedule.hpp"

namespace backtrack::exact_cover::detail {

/// Tries the matrix's own order of the primary items and a few greedy ones, and takes the first with the least
/// `most_subproblems`. It may not fit.
///
/// The order is the tree of the strategy `sweep`, which checkpoints rely on: it must never change for any matrix.
Schedule narrowest_schedule(const Matrix& matrix, const ColorCodes& codes);

}  // namespace backtrack::exact_cover::detail
