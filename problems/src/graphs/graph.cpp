#include "backtrack/problems/graphs/graph.hpp"

#include <climits>
#include <numeric>
#include <ranges>
#include <stdexcept>

namespace backtrack::graphs {

namespace {

template <class T>
std::shared_ptr<const T> share(std::vector<T> values) {
    const auto owner = std::make_shared<const std::vector<T>>(std::move(values));
    return {owner, owner->data()};
}

}  // namespace

Graph::Graph(std::size_t vertex_count, const std::vector<Edge>& edges) : size_(static_cast<int>(vertex_count)) {
    if (vertex_count >= INT_MAX) {
        throw std::invalid_argument("a graph has fewer than 2^31 vertices");
    }
    std::vector<std::size_t> starts(vertex_count + 1);
    for (const auto& [from, to] : edges) {
        if (from >= vertex_count || to >= vertex_count) {
            throw std::invalid_argument("an edge has a vertex that is out of range");
        }
        ++starts[from];
        ++starts[to];
    }
    std::partial_sum(starts.begin(), starts.end(), starts.begin());
    std::vector<int> targets(starts.back());
    for (const auto& [from, to] : edges | std::views::reverse) {
        targets[--starts[from]] = static_cast<int>(to);
        targets[--starts[to]] = static_cast<int>(from);
    }

    std::size_t kept = 0;
    for (int vertex = 0; vertex < size_; ++vertex) {
        const std::span<int> row(targets.data() + starts[vertex], targets.data() + starts[vertex + 1]);
        std::ranges::sort(row);
        starts[vertex] = kept;
        for (const int other : row) {
            if (other != vertex && (kept == starts[vertex] || targets[kept - 1] != other)) {
                targets[kept++] = other;
            }
        }
    }
    starts.back() = kept;
    starts_ = share(std::move(starts));
    targets_ = share(std::move(targets));
}

std::vector<Graph::Edge> Graph::edge_list() const {
    std::vector<Edge> found;
    for (int vertex = 0; vertex < size_; ++vertex) {
        for (const int other : neighbors(vertex)) {
            if (vertex < other) {
                found.emplace_back(vertex, other);
            }
        }
    }
    return found;
}

}  // namespace backtrack::graphs
