#pragma once

#include "selection.hpp"

namespace backtrack::cli::detail {

/// For `list --partial`: a task that lists the nodes at the request's depth limit. They are those of the last strategy
/// that is wanted, which is the textbook one. Throws UsageError.
Selection select_node_listing(const Requirements& wanted, const Instance& instance);

}  // namespace backtrack::cli::detail
