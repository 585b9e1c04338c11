#include "backtrack/problems/graphs/restricted_tours.hpp"

#include <algorithm>
#include <stdexcept>

namespace backtrack::graphs {

// Each vertex v becomes a chain of three: arcs enter at v + n, and leave at v + 2n. A cycle can only pass through the
// middle, v itself, so once it has entered one chain at the right end, it enters them all there.
RestrictedTours RestrictedTours::directed(std::size_t vertex_count, const std::vector<Graph::Edge>& arcs, Tour tour) {
    const auto hub = static_cast<std::uint32_t>(vertex_count);
    const std::uint32_t chains = hub + (tour == Tour::path ? 1 : 0);
    std::vector<Graph::Edge> edges;
    const auto add_arc = [&](std::uint32_t from, std::uint32_t to) {
        edges.emplace_back(from + 2 * chains, to + chains);
    };
    for (std::uint32_t vertex = 0; vertex < chains; ++vertex) {
        edges.emplace_back(vertex, vertex + chains);
        edges.emplace_back(vertex, vertex + 2 * chains);
        if (tour == Tour::path && vertex != hub) {
            add_arc(hub, vertex);
            add_arc(vertex, hub);
        }
    }
    for (const auto& [from, to] : arcs) {
        if (std::max(from, to) >= vertex_count) {
            throw std::invalid_argument("an arc has a vertex out of range");
        }
        if (from != to) {
            add_arc(from, to);
        }
    }
    return {Graph(std::size_t{3} * chains, edges), static_cast<int>(vertex_count), tour, true};
}

// A fixed edge gets a vertex in its middle, which a cycle can reach only along it.
RestrictedTours RestrictedTours::with_fixed_edges(const Graph& graph, const std::vector<Graph::Edge>& fixed,
                                                  Tour tour) {
    const Graph required(graph.size(), fixed);
    const Graph closed = tour == Tour::path ? with_hub(graph) : graph;
    std::vector<Graph::Edge> edges = closed.edge_list();
    const std::vector<Graph::Edge> divided = required.edge_list();
    std::erase_if(edges, [&](const Graph::Edge& edge) { return std::ranges::binary_search(divided, edge); });
    auto size = static_cast<std::uint32_t>(closed.size());
    for (const auto& [first, second] : divided) {
        edges.emplace_back(first, size);
        edges.emplace_back(second, size++);
    }
    if (tour == Tour::path && graph.size() == 1) {
        return directed(1, {}, tour);  // the one vertex and the hub are too few for a cycle
    }
    return {Graph(size, edges), graph.size(), tour, false};
}

std::vector<int> RestrictedTours::tour_of(std::vector<int> cycle) const {
    if (std::ssize(cycle) == graph_.size() && !cycle.empty()) {
        std::ranges::rotate(cycle, std::ranges::find(cycle, tour_ == Tour::path ? original_size_ : 0));
        if (const int chains = graph_.size() / 3; is_directed_ && cycle[1] != cycle[0] + 2 * chains) {
            std::reverse(cycle.begin() + 1, cycle.end());
        }
    }
    std::erase_if(cycle, [&](int vertex) { return !is_original(vertex); });
    return cycle;
}

}  // namespace backtrack::graphs
