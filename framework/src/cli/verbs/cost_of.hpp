#pragma once

#include <optional>

#include "backtrack/cli/value.hpp"
#include "backtrack/cost.hpp"

namespace backtrack::cli::detail {

/// The cost that a `Score` holds: a number, or a list of them. Empty for any other value.
std::optional<backtrack::detail::CostValue> cost_of(const Value& value);

}  // namespace backtrack::cli::detail
