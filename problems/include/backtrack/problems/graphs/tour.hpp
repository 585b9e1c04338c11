#pragma once

#include "backtrack/problems/graphs/graph.hpp"

namespace backtrack::graphs {

/// A Hamiltonian cycle has at least three vertices, and a path at least one. Both are undirected: a tour and its
/// reverse count as one.
enum class Tour { cycle, path };

/// `graph` with one more vertex, joined to all. Its Hamiltonian cycles are the paths of `graph`.
Graph with_hub(const Graph& graph);

/// False if a cut vertex, or unequal sides of a bipartite graph, rule out a tour.
bool structure_allows(const Graph& graph, Tour tour);

}  // namespace backtrack::graphs
