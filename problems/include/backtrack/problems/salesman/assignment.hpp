#pragma once

#include <limits>
#include <numeric>
#include <utility>
#include <vector>

#include "backtrack/give_up.hpp"
#include "backtrack/problems/salesman/distances.hpp"

namespace backtrack::salesman {

/// The cheapest way to give each city another as its successor: a tour, but for being in several cycles. It is close to
/// the shortest tour where distances are far from symmetric.
struct Assignment {
    /// By shortest augmenting paths, in cubic time at worst. There must be at least two cities. Throws GaveUp.
    Assignment(const Distances& distances, const GivesUp& gives_up);

    /// In which no city has a successor yet.
    explicit Assignment(int size = 0) : successors(size, -1), leaving(size), entering(size) {}

    /// Gives `start` a successor, by Dijkstra's method over `distance(from, to)` less `leaving` and `entering`.
    /// `predecessors` is the inverse of `successors`, with -1 for none.
    void augment(const auto& distance, int start, std::vector<int>& predecessors) {
        constexpr Length unreached = std::numeric_limits<Length>::max();
        const auto size = static_cast<int>(successors.size());
        std::vector<Length> costs(size, unreached);  // of the path that ends by entering each city
        std::vector<int> sources(size);
        std::vector<int> cities(size);  // those before `open` have yet to get their final cost
        std::iota(cities.begin(), cities.end(), 0);
        int open = size;
        Length cost = 0;
        for (int from = start; from >= 0; from = predecessors[cities[open]]) {
            const Length base = cost - leaving[from];
            int nearest = 0;
            cost = unreached;
            for (int index = 0; index < open; ++index) {
                const int to = cities[index];
                if (const Length through = base + distance(from, to) - entering[to]; through < costs[to]) {
                    costs[to] = through;
                    sources[to] = from;
                }
                if (costs[to] < cost || (costs[to] == cost && predecessors[to] < 0)) {
                    cost = costs[to];
                    nearest = index;
                }
            }
            std::swap(cities[nearest], cities[--open]);
        }
        leaving[start] += cost;
        for (int index = open + 1; index < size; ++index) {
            const int to = cities[index];
            entering[to] -= cost - costs[to];
            leaving[predecessors[to]] += cost - costs[to];
        }
        for (int to = cities[open]; to >= 0; to = std::exchange(successors[sources[to]], to)) {
            predecessors[to] = sources[to];
        }
    }

    bool operator==(const Assignment&) const = default;

    /// A distance that no tour can afford.
    static constexpr Length forbidden = Length{1} << 45;

    std::vector<int> successors;

    /// No distance is below `leaving[from] + entering[to]`, and that to a successor equals it.
    std::vector<Length> leaving;
    std::vector<Length> entering;
};

/// A tour made by joining the cycles of `successors` one at a time, each by the cheapest exchange of two successors.
std::vector<int> join_cycles(const Distances& distances, std::vector<int> successors);

}  // namespace backtrack::salesman
