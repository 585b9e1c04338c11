#pragma once

#include <cstdint>
#include <optional>

#include "backtrack/count.hpp"

namespace backtrack {

/// How far a search has come. Deepening, restarts and decisions search in rounds; all this is of the current one.
struct Progress {
    std::uint64_t nodes = 0;  ///< those before a checkpoint included
    double nodes_per_second = 0;
    Count solutions{};                  ///< so far; under `minimize` and `maximize`, improvements
    std::optional<double> best_cost{};  ///< under those two; of a tuple, its first part

    /// From random probes of the work that is left. They are empty until a probe has reached the bottom, and while
    /// the run outlasts what the probes find. Both take it that the search goes through its whole tree with the present
    /// best cost, so it may end sooner. Probes cannot foresee what a table or a frontier saves, so with one they stay
    /// empty.
    std::optional<double> fraction{};
    std::optional<double> seconds_left{};
};

}  // namespace backtrack
