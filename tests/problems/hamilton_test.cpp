#include <numeric>
#include <set>

#include "backtrack/problems/graphs/hamilton_edges.hpp"
#include "backtrack/problems/graphs/hamilton_path.hpp"
#include "backtrack/problems/graphs/knights.hpp"
#include "backtrack/problems/graphs/restricted_tours.hpp"
#include "problems/random_graph.hpp"
#include "support/catch.hpp"
#include "support/random_tree.hpp"

namespace hamilton_test {

using namespace backtrack;
using namespace backtrack::graphs;

namespace {

bool is_tour(const Graph& graph, Tour tour, std::vector<int> vertices) {
    if (graph.size() < (tour == Tour::cycle ? 3 : 1) || std::ssize(vertices) != graph.size() ||
        (tour == Tour::cycle && !graph.adjacent(vertices.front(), vertices.back())) ||
        std::ranges::adjacent_find(vertices, [&](int from, int to) { return !graph.adjacent(from, to); }) !=
            vertices.end()) {
        return false;
    }
    std::ranges::sort(vertices);
    return std::ranges::equal(vertices, std::views::iota(0, graph.size()));
}

int brute_force(const Graph& graph, Tour tour) {
    std::vector<int> vertices(graph.size());
    std::iota(vertices.begin(), vertices.end(), 0);
    int orders = 0;
    do {
        orders += is_tour(graph, tour, vertices) ? 1 : 0;
    } while (std::ranges::next_permutation(vertices).found);
    return graph.size() < 2 ? orders : orders / (tour == Tour::cycle ? 2 * graph.size() : 2);
}

}  // namespace

TEST_CASE("both tour models agree with brute force") {
    const Tour tour = GENERATE(Tour::cycle, Tour::path);
    for (std::uint32_t seed = 0; seed < 120; ++seed) {
        CAPTURE(seed, tour);
        const Graph graph = test::small_graph(7, seed);
        const int expected = brute_force(graph, tour);

        const auto path = growing_path(graph, tour);
        REQUIRE(path.count().value() == expected);
        REQUIRE(path.use_pruners({}).use_ordering("natural").count().value() == expected);
        const auto found = growing_path(graph, tour, Directions::both).first_by_restarts().value();
        REQUIRE((found ? is_tour(graph, tour, found->moves) : expected == 0));

        const auto edges = test::split_every(chosen_edges(graph, tour).threads(1 + seed % 3), 3);
        int valid = 0;
        const auto listed = edges.for_each([&](const auto& solution) {
            valid += is_tour(graph, tour, edges.problem().vertices(solution.state)) ? 1 : 0;
        });
        REQUIRE(listed.value() == expected);
        REQUIRE(valid == expected);
        REQUIRE(edges.use_pruners({}).count().value() == expected);
        REQUIRE(chosen_edges(reduce_for_tours(graph, tour), tour).count().value() == expected);
    }
}

TEST_CASE("the tour models agree on larger sparse graphs") {
    for (std::uint32_t seed = 0; seed < 20; ++seed) {
        CAPTURE(seed);
        const Graph graph = test::random_graph(14, 30, seed);
        const Tour tour = seed % 4 == 0 ? Tour::path : Tour::cycle;
        REQUIRE(chosen_edges(graph, tour).count().value() == growing_path(graph, tour).count().value());
    }
}

TEST_CASE("a reduced graph has all the tours") {
    int reductions = 0;
    for (std::uint32_t seed = 0; seed < 300; ++seed) {
        CAPTURE(seed);
        // Few edges join vertices of one parity, so that many of those lie in no 2-factor.
        std::vector<Graph::Edge> edges = test::random_graph(8 + seed % 3, 60, seed).edge_list();
        std::erase_if(edges, [&](const auto& edge) { return (edge.first + edge.second) % 2 == 0 && edge.first > 1; });
        const Graph graph(8 + seed % 3, edges);
        const Tour tour = seed % 4 == 0 ? Tour::path : Tour::cycle;
        const ReducedGraph reduced = reduce_for_tours(graph, tour);
        reductions += reduced.graph.edge_list().size() < edges.size() ? 1 : 0;
        REQUIRE(chosen_edges(reduced, tour).count().value() ==
                chosen_edges(graph, tour).use_pruners({}).count().value());
    }
    CHECK(reductions >= 20);
}

TEST_CASE("two vertices may cut a graph in two for a cycle, and in three for a path") {
    for (std::uint32_t seed = 0; seed < 30; ++seed) {
        CAPTURE(seed);
        // Cliques of five, each joined to both vertices of a pair, and all numbered at random.
        const std::uint32_t parts = 2 + seed % 3;
        std::vector<std::uint32_t> names(2 + 5 * parts);
        std::iota(names.begin(), names.end(), 0);
        std::ranges::shuffle(names, std::mt19937(seed));
        std::vector<Graph::Edge> edges;
        for (std::uint32_t to = 2; to < names.size(); ++to) {
            for (std::uint32_t from = 0; from < to; ++from) {
                if (from < 2 || (from - 2) / 5 == (to - 2) / 5) {
                    edges.emplace_back(names[from], names[to]);
                }
            }
        }
        const Graph graph(names.size(), edges);
        REQUIRE(reduce_for_tours(graph, Tour::cycle).may_have_tour == (parts <= 2));
        REQUIRE(reduce_for_tours(graph, Tour::path).may_have_tour == (parts <= 3));
    }
}

TEST_CASE("a knight's closed tour of four rows is ruled out with no search") {
    for (const int columns : {5, 16, 23}) {
        std::vector<Graph::Edge> edges = knights_graph(columns).edge_list();
        std::erase_if(edges, [&](const auto& edge) { return std::cmp_greater_equal(edge.second, 4 * columns); });
        const Graph graph(std::size_t{4} * columns, edges);
        CHECK_FALSE(reduce_for_tours(graph, Tour::cycle).may_have_tour);
        CHECK(reduce_for_tours(graph, Tour::path).may_have_tour);
    }
}

TEST_CASE("knights tour the boards that have tours") {
    CHECK(chosen_edges(knights_graph(5), Tour::path).count().value() == 1728 / 2);
    for (const int n : {1, 2, 3, 4, 5, 6, 7, 8, 31, 60}) {
        CAPTURE(n);
        const auto tour = knights_tours(n, Directions::both).first_by_restarts({.first_budget = 10'000}).value();
        REQUIRE(tour.has_value() == (n == 1 || n >= 5));
        CHECK((!tour || is_tour(knights_graph(n), Tour::path, tour->moves)));
    }
    CHECK(knights_graph(8).edge_list().size() == 168);
}

TEST_CASE("tours along arcs, and through fixed edges, are those of brute force") {
    using Tours = std::multiset<std::vector<int>>;
    for (std::uint32_t seed = 0; seed < 240; ++seed) {
        CAPTURE(seed);
        std::mt19937 random(seed);
        const std::uint32_t size = seed / 4 % 7;
        const Tour tour = seed % 2 == 0 ? Tour::cycle : Tour::path;
        const bool is_directed = seed % 4 < 2;
        std::vector<Graph::Edge> arcs;
        std::vector<Graph::Edge> fixed;
        for (std::uint32_t pair = 0; pair < size * size; ++pair) {
            if (random() % 5 < 3 && pair / size != pair % size) {
                (is_directed || random() % 8 != 0 ? arcs : fixed).emplace_back(pair / size, pair % size);
            }
        }
        // One way round stands for both where there are no directions.
        const auto canonical = [&](const std::vector<int>& order) {
            std::vector<int> reversed = order;
            std::reverse(reversed.begin() + (tour == Tour::cycle ? 1 : 0), reversed.end());
            return is_directed ? order : std::min(order, reversed);
        };
        Tours expected;
        std::vector<int> order(size);
        std::iota(order.begin(), order.end(), 0);
        const std::uint32_t least_size = tour == Tour::path ? 1 : is_directed ? 2 : 3;
        for (bool has_more = size >= least_size; has_more; has_more = std::ranges::next_permutation(order).found) {
            std::set<Graph::Edge> steps;
            for (std::uint32_t at = 0; at + (tour == Tour::path ? 1 : 0) < size; ++at) {
                steps.emplace(order[at], order[(at + 1) % size]);
            }
            const auto is_in = [&](const auto& edges, Graph::Edge edge) {
                return std::ranges::count(edges, edge) != 0 ||
                       (!is_directed && std::ranges::count(edges, Graph::Edge(edge.second, edge.first)) != 0);
            };
            if (std::ranges::all_of(steps, [&](auto step) { return is_in(arcs, step) || is_in(fixed, step); }) &&
                std::ranges::all_of(fixed, [&](auto edge) { return is_in(steps, edge); }) &&
                (tour == Tour::path || order[0] == 0) && canonical(order) == order) {
                expected.insert(order);
            }
        }
        const RestrictedTours tours = is_directed ? RestrictedTours::directed(size, arcs, tour)
                                                  : RestrictedTours::with_fixed_edges(Graph(size, arcs), fixed, tour);
        const auto cycles = chosen_edges(tours.graph(), Tour::cycle);
        Tours found;
        cycles.for_each(
            [&](const auto& cycle) { found.insert(canonical(tours.tour_of(cycles.problem().vertices(cycle.state)))); });
        CHECK(found == expected);
    }
}

}  // namespace hamilton_test
