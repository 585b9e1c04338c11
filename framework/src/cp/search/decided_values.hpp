#pragma once

// Bounds say little about a remainder or a product. If a few combinations of other variables decide a wide one, trying
// those is far quicker than trying its own values, and it is allowed even where they are hidden.

#include <optional>

#include "cp/store/network.hpp"

namespace backtrack::cp::detail {

/// Ranges that hold all the values which `x` has in solutions within `store`. Nothing unless there are few combinations
/// to try. No propagator may wait, and the store is left as it was.
std::optional<Ranges> decided_values(const Network& network, Store& store, Index x);

}  // namespace backtrack::cp::detail
