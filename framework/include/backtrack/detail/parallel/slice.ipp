#pragma once

#include "backtrack/detail/definition_macro.hpp"
#include "backtrack/detail/parallel/slice.hpp"

namespace backtrack::detail {

BACKTRACK_DEFINITION std::vector<Interval> whole_tree() { return std::vector<Interval>(1); }

}  // namespace backtrack::detail
