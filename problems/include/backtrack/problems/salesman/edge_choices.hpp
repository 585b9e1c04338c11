#pragma once

#include <cstdint>
#include <vector>

#include "backtrack/problems/salesman/distances.hpp"

namespace backtrack::salesman {

struct Edge {
    int first;
    int second;
    std::int32_t length;
};

/// An undirected graph whose Hamiltonian cycles are tours.
struct TourGraph {
    int size = 0;
    std::vector<Edge> edges;
};

/// Which edges of a `TourGraph` a tour may use, and which it must.
struct EdgeChoices {
    std::vector<bool> allowed;
    std::vector<bool> required;  ///< these are allowed too

    /// Draws the conclusions: every vertex has two edges, and no cycle is short. False if there can be no tour.
    bool propagate(const TourGraph& graph);
};

}  // namespace backtrack::salesman
