#include "assignment.hpp"

#include <algorithm>
#include <limits>
#include <numeric>
#include <tuple>
#include <utility>

namespace backtrack::salesman {

namespace {

constexpr Length unreached = std::numeric_limits<Length>::max();

/// Gives `start` a successor, by Dijkstra's method over the distances less `leaving` and `entering`.
void augment(const Distances& distances, int start, Assignment& assignment, std::vector<int>& predecessors) {
    auto& [successors, leaving, entering] = assignment;
    const int size = distances.size();
    std::vector<Length> costs(size, unreached);  // of the path that ends by entering each city
    std::vector<int> sources(size);
    std::vector<int> cities(size);  // those before `open` have yet to get their final cost
    std::iota(cities.begin(), cities.end(), 0);
    int open = size;
    Length cost = 0;
    for (int from = start; from >= 0; from = predecessors[cities[open]]) {
        const auto row = distances[from];
        const Length base = cost - leaving[from];
        int nearest = 0;
        cost = unreached;
        for (int index = 0; index < open; ++index) {
            const int to = cities[index];
            if (const Length through = base + row[to] - entering[to]; through < costs[to] && to != from) {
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

}  // namespace

Assignment::Assignment(const Distances& distances, const GivesUp& gives_up)
    : successors(distances.size(), -1), leaving(distances.size()), entering(distances.size()) {
    std::vector<int> predecessors(distances.size(), -1);
    for (int city = 0; city < distances.size(); ++city) {
        heed(gives_up);
        augment(distances, city, *this, predecessors);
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
