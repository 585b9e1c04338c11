#pragma once

#include <span>
#include <string>

#include "backtrack/analysis/analysis.hpp"

namespace backtrack::analysis::detail {

std::string to_json(const CheckReport& report);
std::string to_json(const Estimate& estimate);
std::string to_json(std::span<const Comparison> comparisons);

}  // namespace backtrack::analysis::detail
