#pragma once

#include <algorithm>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <utility>
#include <vector>

#include <boost/graph/properties.hpp>

namespace backtrack::graphs {

/// A Boost.Graph graph that has `vertices`, `edges` and a `vertex_index`.
template <class G>
concept BoostGraph = requires(const G& graph) {
    num_vertices(graph);
    get(get(boost::vertex_index, graph), source(*edges(graph).first, graph));
};

/// A simple undirected graph on the vertices 0 to n - 1, as the graph problems use it. It cannot be changed, and
/// copies share their data.
class Graph {
public:
    using Edge = std::pair<std::uint32_t, std::uint32_t>;

    /// Drops self-loops and repeats. Throws std::invalid_argument for a vertex out of range.
    Graph(std::size_t vertex_count, const std::vector<Edge>& edges);

    Graph() : Graph(0, {}) {}

    /// Vertices keep their `vertex_index`. Directions are ignored.
    template <BoostGraph G>
    Graph(const G& graph) : Graph(num_vertices(graph), edges_of(graph)) {}

    int size() const { return size_; }
    int degree(int vertex) const { return static_cast<int>(neighbors(vertex).size()); }

    /// In rising order.
    std::span<const int> neighbors(int vertex) const {
        return {targets_.get() + starts_.get()[vertex], targets_.get() + starts_.get()[vertex + 1]};
    }

    bool adjacent(int from, int to) const { return std::ranges::binary_search(neighbors(from), to); }

    /// Each once, with the lower vertex first, in rising order.
    std::vector<Edge> edge_list() const;

private:
    template <class G>
    static std::vector<Edge> edges_of(const G& graph) {
        const auto index = get(boost::vertex_index, graph);
        std::vector<Edge> found;
        for (auto [edge, end] = edges(graph); edge != end; ++edge) {
            found.emplace_back(static_cast<std::uint32_t>(get(index, source(*edge, graph))),
                               static_cast<std::uint32_t>(get(index, target(*edge, graph))));
        }
        return found;
    }

    int size_;
    std::shared_ptr<const std::size_t> starts_;  ///< both point to arrays
    std::shared_ptr<const int> targets_;
};

}  // namespace backtrack::graphs
