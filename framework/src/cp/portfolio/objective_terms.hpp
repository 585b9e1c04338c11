#pragma once

// An objective as a weighted sum, found by following the equations that define it and its parts.

#include <vector>

#include "findings.hpp"

namespace backtrack::cp::detail {

/// The cost is `constant` plus each term's weight times its sign times its variable.
struct ObjectiveTerms {
    struct Term {
        Index variable;
        Value sign;
        Wide weight;  ///< above 0
    };

    std::vector<Term> terms;  ///< of different variables of the store
    Wide constant = 0;
};

/// There are none without an objective. The sizes of all of them add up to less than 2^100.
ObjectiveTerms objective_terms(const Brief& brief, const Network& network);

}  // namespace backtrack::cp::detail
