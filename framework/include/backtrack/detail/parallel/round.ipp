#pragma once

#include "backtrack/detail/definition_macro.hpp"
#include "backtrack/detail/parallel/round.hpp"

namespace backtrack::detail {

BACKTRACK_DEFINITION RunResult::RunResult(Status end) : status(end) {}

BACKTRACK_DEFINITION RunResult::RunResult(const RunResult&) = default;
BACKTRACK_DEFINITION RunResult::RunResult(RunResult&&) noexcept = default;
BACKTRACK_DEFINITION RunResult& RunResult::operator=(const RunResult&) = default;
BACKTRACK_DEFINITION RunResult& RunResult::operator=(RunResult&&) noexcept = default;
BACKTRACK_DEFINITION RunResult::~RunResult() = default;

}  // namespace backtrack::detail
