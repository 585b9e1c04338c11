#pragma once

// A tour has fewer arcs within a proper set of its nodes than the set has nodes (Dantzig, Fulkerson and Johnson, 1954).

#include <vector>

#include "linear_program.hpp"

namespace backtrack::cp::detail {

/// Such rows that `values` break.
std::vector<Row> subtour_cuts(const LinearProgram& program, const Tour& tour, const std::vector<double>& values,
                              std::uint64_t& ticks);

}  // namespace backtrack::cp::detail
