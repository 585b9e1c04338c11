#pragma once

#include <stdexcept>

#include "backtrack/detail/definition_macro.hpp"
#include "backtrack/detail/goals/goal.hpp"

namespace backtrack::detail {

BACKTRACK_DEFINITION std::unique_ptr<Worker> Goal::make_gatherer(SolutionBatch& /*batch*/,
                                                                 std::vector<Count>& /*weights*/) {
    throw std::invalid_argument("accelerators serve only a count that has no table");
}

}  // namespace backtrack::detail
