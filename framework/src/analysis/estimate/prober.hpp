#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>

#include "backtrack/detail/random.hpp"
#include "analysis/trial.hpp"

namespace backtrack::analysis::detail {

/// One unbiased guess at a tree.
struct Probe {
    double nodes = 0;
    double solutions = 0;
    double seconds = 0;    ///< in the problem's `multiplicity`, if it has one
    bool sampled = false;  ///< if not, it saw the whole tree
};

/// Stochastic enumeration (Rubinstein): goes down level by level with at most `width` nodes, each of which stands
/// for as many as were passed over. With a width of 1 it is Knuth's probe, which seldom reaches a deep solution.
/// Returns nothing if `gives_up` turns true.
std::optional<Probe> probe(const Erased& subject, const BoundState& bound_state, std::size_t width,
                           backtrack::detail::Random& random, const std::function<bool()>& gives_up);

}  // namespace backtrack::analysis::detail
