#pragma once

#include "backtrack/detail/definition_macro.hpp"
#include "backtrack/detail/owners.hpp"

namespace backtrack::detail {

BACKTRACK_DEFINITION SharedOwner::SharedOwner(void* object, void (*destroy)(void*)) : pointer_(object, destroy) {}

BACKTRACK_DEFINITION SharedOwner::SharedOwner(const SharedOwner&) noexcept = default;
BACKTRACK_DEFINITION SharedOwner& SharedOwner::operator=(const SharedOwner&) noexcept = default;
BACKTRACK_DEFINITION SharedOwner::~SharedOwner() = default;

}  // namespace backtrack::detail
