#pragma once

namespace backtrack::cli::detail {

/// The cores that this process may use, given its CPU affinity and its container's quota. At least 1.
unsigned usable_cores();

}  // namespace backtrack::cli::detail
