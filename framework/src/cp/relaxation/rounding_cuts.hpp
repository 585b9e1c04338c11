#pragma once

// A sum of rows is divided by one of its coefficients and rounded, which cuts off fractional points and no whole one:
// mixed-integer rounding (Nemhauser and Wolsey, 1990). On a row of the simplex's tableau that is a cut of Gomory's.

#include <optional>
#include <vector>

#include "row_sum.hpp"

namespace backtrack::cp::detail {

/// A row that follows from `sum` and the columns' bounds, and that `values` break, if it finds one.
std::optional<Row> rounding_cut(const LinearProgram& program, const RowSum& sum, const std::vector<double>& values,
                                std::uint64_t& ticks);

}  // namespace backtrack::cp::detail
