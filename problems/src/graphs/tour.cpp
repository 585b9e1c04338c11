#include "backtrack/problems/graphs/tour.hpp"

#include <cstdlib>

#include "backtrack/problems/graphs/structure.hpp"

namespace backtrack::graphs {

Graph with_hub(const Graph& graph) {
    std::vector<Graph::Edge> edges = graph.edge_list();
    for (int vertex = 0; vertex < graph.size(); ++vertex) {
        edges.emplace_back(vertex, graph.size());
    }
    return {static_cast<std::size_t>(graph.size()) + 1, edges};
}

bool structure_allows(const Graph& graph, Tour tour) {
    if (!is_biconnected(tour == Tour::path ? with_hub(graph) : graph)) {
        return false;
    }
    const std::optional<std::vector<int>> sides = two_coloring(graph);
    return !sides || std::abs(2 * std::ranges::count(*sides, 0) - graph.size()) <= (tour == Tour::path ? 1 : 0);
}

}  // namespace backtrack::graphs
