#pragma once

#include <cstdint>
#include <random>
#include <vector>

#include "backtrack/problems/graphs/graph.hpp"

namespace test {

inline backtrack::graphs::Graph random_graph(std::uint32_t size, std::uint32_t percent, std::uint32_t seed) {
    std::mt19937 random(seed);
    std::vector<backtrack::graphs::Graph::Edge> edges;
    for (std::uint32_t to = 0; to < size; ++to) {
        for (std::uint32_t from = 0; from < to; ++from) {
            if (random() % 100 < percent) {
                edges.emplace_back(from, to);
            }
        }
    }
    return {size, edges};
}

/// From no vertex up to `most`, sparse to dense.
inline backtrack::graphs::Graph small_graph(std::uint32_t most, std::uint32_t seed) {
    return random_graph(seed % (most + 1), 15 + seed * 7 % 80, seed);
}

}  // namespace test
