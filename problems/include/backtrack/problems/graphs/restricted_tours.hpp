#pragma once

#include <cstddef>
#include <vector>

#include "backtrack/problems/graphs/graph.hpp"
#include "backtrack/problems/graphs/tour.hpp"

namespace backtrack::graphs {

/// Tours that follow directions, or must use some edges, as the Hamiltonian cycles of a larger undirected graph. Each
/// tour is one cycle, so every model of cycles can find and count them.
///
///     const auto tours = RestrictedTours::directed(3, {{0, 1}, {1, 2}, {2, 0}}, Tour::cycle);
///     const auto cycles = chosen_edges(tours.graph(), Tour::cycle);
class RestrictedTours {
public:
    /// Tours along `arcs`, each from its first vertex to its second. A tour and its reverse are two.
    static RestrictedTours directed(std::size_t vertex_count, const std::vector<Graph::Edge>& arcs, Tour tour);

    /// Tours of `graph` that use all of `fixed`, which need not be edges of it.
    static RestrictedTours with_fixed_edges(const Graph& graph, const std::vector<Graph::Edge>& fixed, Tour tour);

    /// Its first vertices are the original ones.
    const Graph& graph() const { return graph_; }

    bool is_original(int vertex) const { return vertex < original_size_; }

    /// The tour that a cycle of `graph` stands for. Of an unfinished cycle, it gives the original vertices.
    std::vector<int> tour_of(std::vector<int> cycle) const;

private:
    RestrictedTours(Graph graph, int original_size, Tour tour, bool is_directed)
        : graph_(std::move(graph)), original_size_(original_size), tour_(tour), is_directed_(is_directed) {}

    Graph graph_;
    int original_size_;  ///< for a path, also the number of the vertex that joins its ends
    Tour tour_;
    bool is_directed_;
};

}  // namespace backtrack::graphs
