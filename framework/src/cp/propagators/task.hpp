#pragma once

// What the propagators of `cumulative` share.

#include <vector>

#include "cp/store/builder.hpp"

namespace backtrack::cp::detail {

struct CumulativeTask {
    View start;
    View duration;
    View use;
};

/// Adds the reasoning of energy.cpp, unless there are too many tasks for it, or its numbers could overflow.
void post_energy(Builder& builder, const std::vector<CumulativeTask>& tasks, View capacity, const Watches& watches);

}  // namespace backtrack::cp::detail
