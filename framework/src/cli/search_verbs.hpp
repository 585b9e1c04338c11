#pragma once

#include <string>

#include "invocation.hpp"

namespace backtrack::cli::detail {

/// Runs `solve`, `count` or `list` on every instance, and returns the exit status.
int run_searches(const std::string& program, const Invocation& invocation);

}  // namespace backtrack::cli::detail
