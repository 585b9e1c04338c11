#pragma once

#include <string>
#include <vector>

#include "backtrack/analysis/compare.hpp"

namespace backtrack::analysis::detail {

/// An SVG figure of each row's best cost over time; of a tuple, the first part. It is empty if no row has an
/// improvement. A row's place among `names` picks its style.
std::string cost_chart(const Comparison& comparison, const std::vector<std::string>& names);

}  // namespace backtrack::analysis::detail
