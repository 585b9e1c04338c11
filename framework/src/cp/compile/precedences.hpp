#pragma once

// Propagation passes a bound along a long chain of `x + gap <= y` in quadratic time, and around a cycle of them once
// for each value. This does both at once, for the root.

#include <vector>

#include "cp/propagators/propagators.hpp"

namespace backtrack::cp::detail {

/// `before + gap <= after`
struct Precedence {
    Index before;
    Index after;
    Value gap;
    std::uint32_t source = 0;  ///< is the owner's to use
};

/// Longer sums are not searched for precedences.
inline constexpr std::size_t most_terms_of_precedence = 6;

/// What `sum <= 0` says of two variables with opposite coefficients, while the others keep their bounds in `store`.
std::vector<Precedence> precedences_in(const LinearComparison& sum, const Store& store);

/// Some of `precedences` that form a cycle whose gaps add up to more than 0, or none if it finds no such cycle soon.
/// `least` are first values for the variables, of which 0 is in no precedence.
std::vector<Precedence> impossible_cycle(std::vector<Precedence> precedences, std::vector<Value> least);

/// Narrows bounds by `precedences`, though not always fully. False if they cannot all hold.
bool narrow_by_precedences(Store& store, std::vector<Precedence> precedences);

}  // namespace backtrack::cp::detail
