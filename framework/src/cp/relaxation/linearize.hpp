#pragma once

#include "cp/compile/compile.hpp"
#include "linear_program.hpp"

namespace backtrack::cp::detail {

/// Rows for the constraints of `model` that propagate at `strengths`. They hold for all the solutions that `root`, a
/// store of `network`, still has. Constraints that come after some millions of terms are left out. Throws GaveUp.
LinearProgram linearize(const ModelData& model, const Strengths& strengths, const Network& network, const Store& root,
                        const GivesUp& gives_up);

}  // namespace backtrack::cp::detail
