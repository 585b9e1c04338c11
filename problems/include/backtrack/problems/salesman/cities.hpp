#pragma once

#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "backtrack/problems/salesman/distances.hpp"

namespace backtrack::salesman {

/// Pairs of cities that must follow each other.
struct FixedEdges {
    std::vector<std::pair<int, int>> pairs{};
    bool are_directed = false;  ///< the second of each comes after the first

    bool touches(int city) const;

    /// Whether `tour`, which has each city once, uses them all.
    bool are_in(std::span<const int> tour) const;
};

/// Throws std::invalid_argument unless some tour of so many cities has all these edges.
void validate(const FixedEdges& fixed, int cities);

/// The tour that follows `tour` as far as the edges, which must be valid, allow.
std::vector<int> with_fixed_edges(const std::vector<int>& tour, const FixedEdges& fixed);

/// An instance as a file describes it.
struct Cities {
    Distances distances;
    int decimals = 0;                  ///< a distance of 1 stands for 10^-decimals
    std::vector<std::string> names{};  ///< one for each city
    FixedEdges fixed{};
    std::vector<std::string> notes{};  ///< what the reader has guessed, for the user
};

/// The instance whose tours are the open paths through `cities`, with a given first or last city if there is one. It
/// has one more city, number 0, which is at no distance from any; the path is what follows it, in one direction or the
/// other. Throws std::invalid_argument if the fixed edges allow no such path.
Cities open_paths(const Cities& cities, std::optional<int> from = {}, std::optional<int> to = {});

}  // namespace backtrack::salesman
