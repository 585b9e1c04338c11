#pragma once

#include <span>
#include <vector>

#include "backtrack/problems/graphs/graph.hpp"

namespace backtrack::graphs::detail {

/// The graph on `vertices`, which are numbered by their places there.
inline Graph subgraph(const Graph& graph, std::span<const int> vertices) {
    std::vector<int> places(graph.size(), -1);
    for (std::size_t place = 0; place < vertices.size(); ++place) {
        places[vertices[place]] = static_cast<int>(place);
    }
    std::vector<Graph::Edge> edges;
    for (const int vertex : vertices) {
        for (const int other : graph.neighbors(vertex)) {
            if (places[other] >= 0 && places[other] < places[vertex]) {
                edges.emplace_back(places[other], places[vertex]);
            }
        }
    }
    return {vertices.size(), edges};
}

}  // namespace backtrack::graphs::detail
