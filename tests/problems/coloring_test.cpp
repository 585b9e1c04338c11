#include "backtrack/problems/graphs/chromatic_number.hpp"
#include "backtrack/problems/graphs/coloring_by_blocks.hpp"
#include "backtrack/problems/graphs/coloring_sweep.hpp"
#include "problems/random_graph.hpp"
#include "support/catch.hpp"
#include "support/random_tree.hpp"

namespace coloring_test {

using namespace backtrack;
using namespace backtrack::graphs;

namespace {

bool is_proper(const Graph& graph, const std::vector<int>& colors, int count) {
    return std::ssize(colors) == graph.size() &&
           std::ranges::all_of(colors, [&](int color) { return color >= 0 && color < count; }) &&
           std::ranges::none_of(graph.edge_list(),
                                [&](const auto& edge) { return colors[edge.first] == colors[edge.second]; });
}

/// Every proper colouring, in lexicographic order.
void brute_force(const Graph& graph, int count, std::vector<int> colors, std::vector<std::vector<int>>& found) {
    const auto vertex = static_cast<int>(colors.size());
    if (vertex == graph.size()) {
        found.push_back(colors);
        return;
    }
    colors.push_back(0);
    for (int& color = colors.back(); color < count; ++color) {
        if (std::ranges::none_of(graph.neighbors(vertex),
                                 [&](int other) { return other < vertex && colors[other] == color; })) {
            brute_force(graph, count, colors, found);
        }
    }
}

/// `other` beside `graph`. If they `touch`, the last vertex of the one is the first of the other.
Graph joined(const Graph& graph, const Graph& other, bool touch) {
    const int shift = graph.size() - (touch && graph.size() != 0 && other.size() != 0 ? 1 : 0);
    std::vector<Graph::Edge> edges = graph.edge_list();
    for (const auto& [from, to] : other.edge_list()) {
        edges.emplace_back(from + shift, to + shift);
    }
    return {static_cast<std::size_t>(shift) + other.size(), edges};
}

/// It needs one colour more than `graph`, and has no larger clique if that has an edge.
Graph mycielskian(const Graph& graph) {
    const auto size = static_cast<std::uint32_t>(graph.size());
    std::vector<Graph::Edge> edges;
    for (const auto& [from, to] : graph.edge_list()) {
        edges.insert(edges.end(), {{from, to}, {from, size + to}, {size + from, to}});
    }
    for (std::uint32_t vertex = 0; vertex < size; ++vertex) {
        edges.emplace_back(size + vertex, 2 * size);
    }
    return {2 * size + 1, edges};
}

/// Each colouring with `side` colours is a Latin square, and each row and column is a full clique.
Graph rooks(std::uint32_t side) {
    std::vector<Graph::Edge> edges;
    for (std::uint32_t to = 0; to < side * side; ++to) {
        for (std::uint32_t from = 0; from < to; ++from) {
            if (from / side == to / side || from % side == to % side) {
                edges.emplace_back(from, to);
            }
        }
    }
    return {std::size_t{side} * side, edges};
}

/// A ring with three neighbours on each side, where one edge in ten leads anywhere instead.
Graph small_world(std::uint32_t size, std::uint32_t seed) {
    std::mt19937 random(seed);
    std::vector<Graph::Edge> edges;
    edges.reserve(std::size_t{3} * size);
    for (std::uint32_t edge = 0; edge < 3 * size; ++edge) {
        edges.emplace_back(edge / 3, (random() % 10 == 0 ? random() : edge / 3 + edge % 3 + 1) % size);
    }
    return {size, edges};
}

auto within(std::uint64_t nodes) {
    return [nodes](const auto& search) { return search.node_limit(nodes); };
}

}  // namespace

TEST_CASE("a sweep takes as many nodes for any large number of colours") {
    const Graph graph = mycielskian(rooks(2));
    const auto count_with = [&](int colors) {
        return coloring_sweep(*ColoringSweep::of(graph, colors)).count<BigCount>();
    };
    CHECK(count_with(1000).value() == count_colorings(graph, 1000).value());
    CHECK(count_with(1'000'000).statistics().nodes == count_with(20).statistics().nodes);
    CHECK_FALSE(ColoringSweep::of(rooks(8), 9));
}

TEST_CASE("colourings are counted and listed as brute force finds them") {
    for (std::uint32_t seed = 0; seed < 120; ++seed) {
        const Graph graph = test::small_graph(7, seed);
        const int colors = static_cast<int>(seed / 8 % 5);
        CAPTURE(seed);
        std::vector<std::vector<int>> expected;
        brute_force(graph, colors, {}, expected);

        const auto strong = test::split_every(dsatur(ColoringPlan(graph), colors).threads(1 + seed % 3), 20);
        std::vector<std::vector<int>> listed;
        strong.for_each([&](const auto& solution) { listed.push_back(solution.state.colors); });
        std::ranges::sort(listed);
        REQUIRE(listed == expected);
        REQUIRE(strong.count().value() == expected.size());
        REQUIRE(strong.use_pruners({}).use_ordering("least-constraining").count().value() == expected.size());
        REQUIRE(sequential_coloring(graph, colors).count().value() == expected.size());
        const auto sweep = coloring_sweep(*ColoringSweep::of(graph, colors));
        REQUIRE(sweep.count().value() == expected.size());
        REQUIRE(sweep.use_pruners({}).count().value() == expected.size());

        const auto weighted = test::split_every(weighted_coloring(graph, colors).threads(1 + seed % 3), 20);
        listed.clear();
        weighted.for_each([&](const auto& solution) { listed.push_back(solution.state.colors); });
        std::ranges::sort(listed);
        REQUIRE(listed == expected);
        REQUIRE(weighted.count().value() == expected.size());
        REQUIRE(weighted.use_pruners({}).count().value() == expected.size());
        REQUIRE(count_colorings(graph, colors).value() == BigCount(expected.size()));
        const auto found = find_coloring(graph, colors).value();
        REQUIRE((found ? is_proper(graph, *found, colors) : expected.empty()));
        if (found) {
            const auto from_last = weighted_coloring(graph, colors, expected.back());
            listed.clear();
            from_last.for_each([&](const auto& solution) { listed.push_back(solution.state.colors); });
            REQUIRE(listed.front() == expected.back());
            REQUIRE(listed.size() == expected.size());
            REQUIRE(from_last.count().value() == expected.size());
        }
    }
}

TEST_CASE("the chromatic number is the least number of colours that the textbook model can use") {
    for (std::uint32_t seed = 0; seed < 90; ++seed) {
        CAPTURE(seed);
        const Graph graph = test::small_graph(19, seed);
        const auto best = chromatic_number(graph).value();
        REQUIRE(is_proper(graph, *best.solution, *best.cost));
        REQUIRE(best.bound == best.cost);
        const auto by_blocks = fewest_colors(graph, {.seed = seed, .starts_from_clique = seed % 2 == 0}).value();
        REQUIRE(is_proper(graph, *by_blocks.solution, *best.cost));
        REQUIRE(by_blocks.cost == best.cost);
        REQUIRE(by_blocks.bound == best.cost);
        const ColoringPlan plan(graph);
        REQUIRE(
            chromatic_number(plan, 0, [&](int colors) { return sequential_coloring(graph, colors); }).value().cost ==
            best.cost);
        REQUIRE(dsatur(plan, *best.cost).count().value() == sequential_coloring(graph, *best.cost).count().value());
    }
}

TEST_CASE("a stopped search for the chromatic number gives a colouring and honest bounds") {
    const Graph graph = test::random_graph(60, 50, 1);
    const ColoringPlan plan(graph);
    const auto outcome = chromatic_number(plan, 2, [&](int colors) { return dsatur(plan, colors).node_limit(30); });
    const auto& best = outcome.so_far();
    CHECK(outcome.status() == Status::node_limit);
    CHECK(is_proper(graph, *best.solution, *best.cost));
    CHECK(*best.bound < *best.cost);
    CHECK_FALSE(dsatur(plan, *best.bound - 1).representatives().first().value());
}

TEST_CASE("every way of branching on weights counts the same colourings") {
    using graphs::detail::ColoringHints;
    using enum ColoringHints::Branching;
    for (std::uint32_t seed = 0; seed < 45; ++seed) {
        CAPTURE(seed);
        const Graph graph = seed < 3 ? rooks(4) : test::random_graph(12, 45, seed);
        const int colors = *chromatic_number(graph).value().cost;
        ColoringHints hints = graphs::detail::hints_for(graph, colors);
        hints.branching = std::array{clique_first, heaviest_first, by_classes}[seed % 3];
        for (int vertex = 0; vertex < graph.size(); ++vertex) {
            for (const int other : graph.neighbors(vertex)) {
                hints.weights.push_back(1 + vertex * other % 7);
            }
        }
        const auto weighted = weighted_coloring(WeightedColoring(graph, colors, hints));
        REQUIRE(test::split_every(weighted.threads(2), 3).count().value() ==
                sequential_coloring(graph, colors).count().value());
    }
    CHECK(count_colorings(rooks(4), 4).value() == 576);
    CHECK_THROWS_AS(weighted_coloring(rooks(2), 2, {0, 1, 1, 2}), std::invalid_argument);
}

TEST_CASE("the colourings of components and blocks combine") {
    for (std::uint32_t seed = 0; seed < 40; ++seed) {
        CAPTURE(seed);
        const Graph part = test::random_graph(3 + seed % 3, 75, seed);
        const Graph graph = joined(joined(part, test::small_graph(5, seed), seed % 2 == 0), part, seed % 3 != 0);
        const int colors = 2 + static_cast<int>(seed % 3);
        const Count expected = sequential_coloring(graph, colors).count().value();
        REQUIRE(count_colorings(graph, colors).value() == BigCount(expected));
        const auto found = find_coloring(graph, colors).value();
        REQUIRE((found ? is_proper(graph, *found, colors) : expected == 0));
    }
    Graph squares;
    for (int copy = 0; copy < 20; ++copy) {
        squares = joined(squares, rooks(4), true);
    }
    BigCount expected = 4;
    for (int copy = 0; copy < 20; ++copy) {
        expected = expected * (576 / 4);
    }
    CHECK(count_colorings(squares, 4, {}, within(1000)).value() == expected);
    CHECK(is_proper(squares, *find_coloring(squares, 4).value(), 4));
}

TEST_CASE("Mycielski's bound is never too high, and sees through his construction") {
    for (std::uint32_t seed = 0; seed < 60; ++seed) {
        CAPTURE(seed);
        const Graph graph = seed % 2 == 0 ? test::small_graph(12, seed) : mycielskian(test::small_graph(6, seed));
        REQUIRE(graphs::detail::hints_for(graph, 0).mycielski_bound <= *chromatic_number(graph).value().cost);
    }
    const Graph graph = mycielskian(mycielskian(mycielskian(rooks(3))));
    CHECK(fewest_colors(graph, {}, within(100)).value().cost == 6);
}

TEST_CASE("a small obstacle is found wherever it is", "[heavy]") {
    for (std::uint32_t seed = 0; seed < 30; ++seed) {
        CAPTURE(seed);
        const Graph graph = joined(small_world(150 + 10 * seed, seed), small_world(200, seed), seed % 2 == 0);
        const auto best = fewest_colors(graph, {}, within(50'000)).value();
        REQUIRE(is_proper(graph, *best.solution, *best.cost));
    }
}

TEST_CASE("a stopped colouring by blocks gives honest bounds") {
    const Graph graph = test::random_graph(45, 50, 1);
    const auto outcome = fewest_colors(graph, {}, within(3));
    const auto& best = outcome.so_far();
    CHECK(outcome.status() == Status::node_limit);
    CHECK(is_proper(graph, *best.solution, *best.cost));
    CHECK(*best.bound < *best.cost);
    CHECK_FALSE(dsatur(ColoringPlan(graph), *best.bound - 1).representatives().first().value());

    const Outcome<BigCount> counted = count_colorings(joined(rooks(4), rooks(3), false), 4, {}, within(20));
    CHECK(counted.status() == Status::node_limit);
    CHECK(counted.so_far() < count_colorings(joined(rooks(4), rooks(3), false), 4).value());
}

TEST_CASE("colour symmetry counts past 64 bits") {
    CHECK(to_string(sequential_coloring(test::random_graph(25, 100, 0), 25).count().value()) ==
          "15511210043330985984000000");
}

}  // namespace coloring_test
