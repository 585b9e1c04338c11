#pragma once

#include <cstdint>
#include <stdexcept>
#include <utility>
#include <vector>

#include "backtrack/problems/graphs/graph.hpp"
#include "backtrack/problems/graphs/hamilton_path.hpp"

namespace backtrack::graphs {

inline constexpr int max_knights_size = 1000;

/// The knight's moves on an n by n board. A square's vertex is row * n + column.
inline Graph knights_graph(int n) {
    if (n < 0 || n > max_knights_size) {
        throw std::invalid_argument("a knight's board has 0 to 1000 rows");
    }
    std::vector<Graph::Edge> edges;
    for (int square = 0; square < n * n; ++square) {
        for (const auto& [down, right] : {std::pair(1, -2), std::pair(1, 2), std::pair(2, -1), std::pair(2, 1)}) {
            const int row = square / n + down;
            const int column = square % n + right;
            if (row < n && column >= 0 && column < n) {
                edges.emplace_back(square, row * n + column);
            }
        }
    }
    return {static_cast<std::size_t>(n) * n, edges};
}

/// Open tours, by `growing_path`. Warnsdorff's ties go to the square farthest from the centre (Roth's rule); with
/// arbitrary ties, large boards end in a dead end.
inline auto knights_tours(int n, Directions directions = Directions::one) {
    const Graph graph = knights_graph(n);
    std::vector<int> closeness;
    closeness.reserve(graph.size());
    for (int square = 0; square < n * n; ++square) {
        const int down = 2 * (square / n) - (n - 1);
        const int right = 2 * (square % n) - (n - 1);
        closeness.push_back(-(down * down + right * right));
    }
    return growing_path(graph, Tour::path, directions, std::move(closeness));
}

}  // namespace backtrack::graphs
