#pragma once

// In which directions each variable of a solution can be moved, so that it stays a solution and gets no worse.

#include <vector>

#include "merged_model.hpp"

namespace backtrack::cp::detail {

struct Freedom {
    bool can_fall = true;
    bool can_rise = true;

    /// Its definition, if it has one. It then moves only with the variables that define it, and the two members above
    /// say whether it can follow them.
    const Primitive* definition = nullptr;
};

/// By variable. No domain may be empty.
std::vector<Freedom> find_freedoms(const MergedModel& merged);

}  // namespace backtrack::cp::detail
