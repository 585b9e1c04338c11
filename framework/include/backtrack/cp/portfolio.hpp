#pragma once

// The ways in which `cp::solve` searches. They take turns, and share solutions, bounds and what they have learnt.

#include <cstdint>
#include <optional>
#include <vector>

#include "backtrack/cp/variable.hpp"

namespace backtrack::cp {

/// After how many failures the model's own search begins again from the root.
struct RestartSchedule {
    enum class Kind {
        constant,   ///< `scale`
        linear,     ///< `scale`, twice that, three times that, and so on
        geometric,  ///< `scale`, multiplied by `base` each time
        luby,       ///< `scale` times 1, 1, 2, 1, 1, 2, 4, and so on
    };

    Kind kind = Kind::luby;
    std::uint64_t scale = 100;
    double base = 1.5;
};

/// After each restart, each of `variables` keeps its value in the best solution with the probability `kept_share`.
struct Neighborhood {
    std::vector<IntVar> variables;
    double kept_share = 0.8;
};

struct Portfolio {
    /// Without this nothing is learnt, and the other members are not used. `solve` is then a series of walks, which
    /// give the same solution on any number of threads.
    bool nogoods = true;

    bool walk = true;  ///< the plain walk gets turns too, since its nodes are the cheapest

    /// Bounds, cuts and values from a linear program. A library that was built without Clp does not have this part.
    bool relaxation = true;

    // Only in free search, or for a tree with no phases.

    bool activity = true;       ///< branching on the variables that are in the most conflicts
    bool neighborhoods = true;  ///< changing only a part of the best solution
    bool bound_probing = true;  ///< asking for much better solutions, which raises the bound if there are none
    bool cores = true;          ///< bounds for an objective that is a sum, from terms that cannot all be at their best
    bool presolve = true;       ///< probing, and leaving out solutions that another one equals or beats
    bool local_search = true;   ///< mending a whole assignment, until there is a first solution

    // For the model's own search. If either is given, it is never walked.

    std::optional<RestartSchedule> restarts{};
    std::optional<Neighborhood> neighborhood{};
};

}  // namespace backtrack::cp
