#pragma once

#include "backtrack/detail/definition_macro.hpp"
#include "backtrack/detail/model/model.hpp"

namespace backtrack::detail {

BACKTRACK_DEFINITION Labels::Labels(const Labels&) = default;
BACKTRACK_DEFINITION Labels::~Labels() = default;

}  // namespace backtrack::detail
