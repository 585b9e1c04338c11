#pragma once

// Short sums of rows that are worth rounding. Each starts with one row, and adds others that cancel the columns which
// are far from their bounds, since those would spoil a cut (Marchand and Wolsey, 2001).

#include <vector>

#include "active_rows.hpp"
#include "backtrack/detail/random.hpp"

namespace backtrack::cp::detail {

std::vector<Multiples> row_paths(const LinearProgram& program, const ActiveRows& active,
                                 backtrack::detail::Random& random, std::uint64_t& ticks);

}  // namespace backtrack::cp::detail
