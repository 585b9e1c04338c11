#include "backtrack/problems/salesman/assignment.hpp"

#include <algorithm>
#include <limits>
#include <tuple>
#include <utility>

namespace backtrack::salesman {

constexpr Length unreached = std::numeric_limits<Length>::max();

Assignment::Assignment(const Distances& distances, const GivesUp& gives_up) : Assignment(distances.size()) {
    std::vector<int> predecessors(distances.size(), -1);
    for (int city = 0; city < distances.size(); ++city) {
        heed(gives_up);
        augment([&](int from, int to) { return from == to ? forbidden : distances[from][to]; }, city, predecessors);
    }
}

std::vector<int> join_cycles(const Distances& distances, std::vector<int> successors) {
    std::vector<int> tour;
    std::vector<bool> joined(distances.size());
    const auto take_cycle = [&](int start) {
        for (int city = start; !joined[city]; city = successors[city]) {
            joined[city] = true;
            tour.push_back(city);
        }
    };
    take_cycle(0);
    for (int start = 1; start < distances.size(); ++start) {
        const std::size_t old_size = tour.size();
        take_cycle(start);
        std::tuple best{unreached, 0, 0};
        for (std::size_t added = old_size; added < tour.size(); ++added) {
            for (std::size_t old = 0; old < old_size; ++old) {
                const int a = tour[old];
                const int b = tour[added];
                const Length change = Length{distances[a][successors[b]]} + distances[b][successors[a]] -
                                      distances[a][successors[a]] - distances[b][successors[b]];
                best = std::min(best, {change, a, b});
            }
        }
        std::swap(successors[std::get<1>(best)], successors[std::get<2>(best)]);
    }
    for (std::size_t step = 1; step < tour.size(); ++step) {
        tour[step] = successors[tour[step - 1]];
    }
    return tour;
}

}  // namespace backtrack::salesman
