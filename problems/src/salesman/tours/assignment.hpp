#pragma once

#include <vector>

#include "backtrack/give_up.hpp"
#include "backtrack/problems/salesman/distances.hpp"

namespace backtrack::salesman {

/// The cheapest way to give each city another as its successor: a tour, but for being in several cycles. It is close to
/// the shortest tour where distances are far from symmetric.
struct Assignment {
    /// By shortest augmenting paths, in cubic time at worst. There must be at least two cities. Throws GaveUp.
    Assignment(const Distances& distances, const GivesUp& gives_up);

    std::vector<int> successors;

    /// No distance is below `leaving[from] + entering[to]`, and that to a successor equals it.
    std::vector<Length> leaving;
    std::vector<Length> entering;
};

/// A tour made by joining the cycles of `successors` one at a time, each by the cheapest exchange of two successors.
std::vector<int> join_cycles(const Distances& distances, std::vector<int> successors);

}  // namespace backtrack::salesman
