#pragma once

// What may be required of a model, if only one best solution is wanted: any solution can be changed into one that meets
// all of it and is no worse.

#include <utility>
#include <vector>

#include "cp/compile/compile.hpp"

namespace backtrack::cp::detail {

/// Its variables are those of the store.
struct Restrictions {
    /// Variables whose values are only names. Each has a value that is at most 1 above the greatest before it,
    /// and the first has `least`.
    struct Interchangeable {
        std::vector<Index> variables;
        Value least;
    };

    std::vector<std::pair<Index, Value>> fixed;  ///< dominated variables, at the end of their domains that never hurts
    std::vector<std::pair<Index, Index>> ordered;  ///< duplicate variables: the first is at most the second
    std::vector<Interchangeable> interchangeable;
};

Restrictions find_restrictions(const ModelData& model, const Strengths& strengths);

}  // namespace backtrack::cp::detail
