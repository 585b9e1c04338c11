#pragma once

#include <string>

#include "invocation.hpp"

namespace backtrack::cli::detail {

struct Selection {
    std::string strategy;
    Task task;
};

/// The task of the strategy that was named, or of the first that honours the options. Throws a UsageError that says
/// why there is none.
Selection select_task(const Invocation& invocation, const Instance& instance);

}  // namespace backtrack::cli::detail
