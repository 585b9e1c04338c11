#pragma once

#include "cp/learning/learner.hpp"
#include "cp/presolve/restrictions.hpp"

namespace backtrack::cp::detail {

/// Requires `restrictions` of a learner that has not yet begun, as far as they are cheap to enforce.
void restrict(Learner& learner, const Restrictions& restrictions);

}  // namespace backtrack::cp::detail
