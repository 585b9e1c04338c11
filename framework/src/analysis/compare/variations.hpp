#pragma once

#include <string>
#include <vector>

#include "analysis/trial.hpp"

namespace backtrack::analysis::detail {

/// The pruners that have effect on the subject's question.
std::vector<std::string> pruners_in_use(const Erased& subject);

std::string ordering_in_use(const Erased& subject);

}  // namespace backtrack::analysis::detail
