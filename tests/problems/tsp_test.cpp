#include <algorithm>
#include <limits>
#include <numeric>
#include <random>

#include "backtrack/problems/salesman/addresses.hpp"
#include "backtrack/problems/salesman/assigned_tour.hpp"
#include "backtrack/problems/salesman/growing_tour.hpp"
#include "backtrack/problems/salesman/held_karp.hpp"
#include "backtrack/problems/salesman/quick_tour.hpp"
#include "support/catch.hpp"

namespace tsp_test {

using namespace backtrack;
using namespace backtrack::salesman;

namespace {

std::vector<int> in_order(int size) {
    std::vector<int> cities(size);
    std::iota(cities.begin(), cities.end(), 0);
    return cities;
}

/// Symmetric or not, with distances that nearly all tie, that differ, or that reach the greatest allowed.
Distances random_distances(std::mt19937& random, int size) {
    const bool symmetric = random() % 2 == 0;
    const auto range = std::array{3U, 20U, 1000U, 1U << 31}[random() % 4];
    Distances distances(size);
    for (int from = 0; from < size; ++from) {
        for (int to = 0; to < from; ++to) {
            distances[from][to] = static_cast<std::int32_t>(random() % range);
            distances[to][from] = symmetric ? distances[from][to] : static_cast<std::int32_t>(random() % range);
        }
    }
    return distances;
}

/// The shortest path through each set of cities to each of them, from the smaller sets up.
Length shortest_by_subsets(const Distances& distances) {
    const int size = distances.size();
    constexpr Length none = std::numeric_limits<Length>::max() / 2;
    std::vector paths(std::size_t{1} << size, std::vector(size, none));
    paths[1][0] = 0;
    for (unsigned set = 1; set < paths.size(); set += 2) {
        for (const int last : bit_indices(set)) {
            for (const int next : bit_indices(~set & low_bits<unsigned>(size))) {
                Length& path = paths[set | 1U << next][next];
                path = std::min(path, paths[set][last] + distances[last][next]);
            }
        }
    }
    Length shortest = none;
    for (int last = 0; last < size; ++last) {
        shortest = std::min(shortest, paths.back()[last] + distances[last][0]);
    }
    return shortest;
}

void require_tour(const Distances& distances, const std::vector<int>& tour, Length length) {
    REQUIRE(std::ranges::is_permutation(tour, in_order(distances.size())));
    REQUIRE(tour[0] == 0);
    REQUIRE(tour_length(distances, tour) == length);
}

}  // namespace

// The known tour is a poor one, since a quick tour of so few cities would leave nothing to find.
TEST_CASE("Held and Karp's bound leads to the shortest tour") {
    int branched = 0;
    for (unsigned seed = 0; seed < 80; ++seed) {
        CAPTURE(seed);
        std::mt19937 random(seed);
        const Distances distances = random_distances(random, 1 + static_cast<int>(seed % 10));
        const Length shortest = shortest_by_subsets(distances);
        std::vector<int> known = in_order(distances.size());
        std::ranges::reverse(known);
        const auto tours = search(HeldKarp(distances, known));
        REQUIRE(tours.problem().root().least_length <= shortest);
        const auto outcome = tours.minimize(held_karp_bound, held_karp_bound);
        REQUIRE(outcome.value().cost == shortest);
        require_tour(distances, outcome.value().solution->state.tour, shortest);
        branched += outcome.statistics().nodes > 3 ? 1 : 0;
    }
    CHECK(branched >= 3);
}

TEST_CASE("a quick tour is a tour, and of a few cities nearly always the shortest") {
    int shortest = 0;
    for (unsigned seed = 0; seed < 45; ++seed) {
        CAPTURE(seed);
        std::mt19937 random(seed);
        const Distances distances = random_distances(random, 1 + static_cast<int>(seed % 9));
        const std::vector<int> tour = quick_tour(distances);
        require_tour(distances, tour, tour_length(distances, tour));
        const Length optimum = shortest_by_subsets(distances);
        shortest += tour_length(distances, tour) == optimum ? 1 : 0;
        REQUIRE(held_karp(distances).minimize(held_karp_bound).value().cost == optimum);
    }
    CHECK(shortest >= 42);
}

TEST_CASE("a growing tour is the same with its rules and without") {
    for (unsigned seed = 0; seed < 42; ++seed) {
        CAPTURE(seed);
        std::mt19937 random(seed);
        const Distances distances = random_distances(random, 1 + static_cast<int>(seed % 7));
        const Length shortest = shortest_by_subsets(distances);
        const auto tours = growing_tours(distances);
        const auto bound = [&](const GrowingTour::State& s) { return tours.problem().spanning_tree_bound(s); };
        const auto best = tours.minimize(length_so_far, bound).value();
        REQUIRE(best.cost == shortest);
        std::vector<int> tour = best.solution->moves;
        tour.insert(tour.begin(), 0);
        require_tour(distances, tour, shortest);
        REQUIRE(tours.use_pruners({}).minimize(length_so_far).value().solution->moves == best.solution->moves);
    }
}

TEST_CASE("distances and known tours that make no sense are refused") {
    Distances negative(3);
    negative[0][1] = -1;
    CHECK_THROWS_WITH(quick_tour(negative), containing("negative"));
    CHECK_THROWS_WITH(quick_tour(Distances(0)), containing("from 1 to 3000 cities"));
    CHECK_THROWS_WITH(HeldKarp(Distances(3), {0, 1, 1}), containing("each city once"));
    CHECK_THROWS_WITH(GrowingTour(Distances(257)), containing("at most 256"));
}

TEST_CASE("shared addresses, fixed edges and paths give what trying every order does") {
    for (unsigned seed = 0; seed < 300; ++seed) {
        CAPTURE(seed);
        std::mt19937 random(seed);
        const int size = 1 + static_cast<int>(random() % 7);
        const Distances between = random_distances(random, 1 + static_cast<int>(random() % 6));
        std::vector<int> address(size);
        std::ranges::generate(address, [&] { return static_cast<int>(random() % between.size()); });
        Cities cities{Distances(size), 0, std::vector<std::string>(size)};
        for (int from = 0; from < size; ++from) {
            for (int to = 0; to < size; ++to) {
                cities.distances[from][to] =
                    from == to ? 0 : between[address[from]][address[to]] / 2 + static_cast<int>(seed % 2);
            }
        }
        if (seed % 3 == 1 && size > 4) {
            cities.fixed = {{{1, 3}, {3, static_cast<int>(random() % 2) * 4}},
                            !is_symmetric(cities.distances) || seed % 4 == 0};
        } else if (seed % 3 == 2) {
            cities = open_paths(cities, size - 1, size > 1 && seed % 4 == 0 ? std::optional(0) : std::nullopt);
        }
        const Distances& distances = cities.distances;
        Length shortest = std::numeric_limits<Length>::max();
        std::vector<int> order = in_order(distances.size());
        do {
            shortest = cities.fixed.are_in(order) ? std::min(shortest, tour_length(distances, order)) : shortest;
        } while (std::next_permutation(order.begin() + 1, order.end()));
        const auto require_best = [&](const std::vector<int>& tour, Length length) {
            require_tour(distances, tour, length);
            REQUIRE((length == shortest && cities.fixed.are_in(tour)));
        };

        const auto plain = held_karp(HeldKarp(distances, with_fixed_edges(order, cities.fixed), {}, cities.fixed))
                               .minimize(held_karp_bound)
                               .value();
        require_best(plain.solution->state.tour, *plain.cost);
        const MergedAddresses merged(distances, cities.fixed);
        const auto few = held_karp(merged.model()).minimize(held_karp_bound).value();
        require_best(merged.expand(few.solution->state.tour), *few.cost + merged.added_length());
        auto grown = growing_tours(distances, cities.fixed).minimize(length_so_far).value();
        grown.solution->moves.insert(grown.solution->moves.begin(), 0);
        require_best(grown.solution->moves, *grown.cost);
        if (cities.fixed.pairs.empty() || cities.fixed.are_directed) {
            const auto tours = assigned_tours(AssignedTour(distances, cities.fixed));
            const auto best = tours.minimize(assigned_length, assigned_length).value();
            require_best(tours.problem().tour(best.solution->state), *best.cost);
        }
    }
}

}  // namespace tsp_test
