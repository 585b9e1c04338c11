#pragma once

#include "backtrack/analysis/check.hpp"

namespace backtrack::analysis::detail {

/// Tests that the forms of `up_to` tell all solutions apart, and that each generator permutes them. It walks the whole
/// unpruned tree, which must be known to be small.
void check_generators(const Erased& subject, CheckReport& report);

}  // namespace backtrack::analysis::detail
