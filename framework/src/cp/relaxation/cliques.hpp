#pragma once

// Many rows that each keep two facts apart say much less than one row which allows at most one fact of a set.

#include <optional>
#include <utility>
#include <vector>

#include "linear_program.hpp"

namespace backtrack::cp::detail {

/// Two facts that are not both true. Each is twice a column that is 0 or 1, plus the value that it is said to have.
using Exclusion = std::pair<std::uint32_t, std::uint32_t>;

/// If that is what `row` says.
std::optional<Exclusion> exclusion_in(const Row& row, const std::vector<Column>& columns);

/// Adds rows that together imply all of `exclusions`.
void add_cliques(LinearProgram& program, std::vector<Exclusion> exclusions);

}  // namespace backtrack::cp::detail
