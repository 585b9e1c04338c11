#include "backtrack/problems/graphs/chromatic_number.hpp"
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

}  // namespace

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
    }
}

TEST_CASE("the chromatic number is the least number of colours that the textbook model can use") {
    for (std::uint32_t seed = 0; seed < 90; ++seed) {
        CAPTURE(seed);
        const Graph graph = test::small_graph(19, seed);
        const auto best = chromatic_number(graph).value();
        REQUIRE(is_proper(graph, *best.solution, *best.cost));
        REQUIRE(best.bound == best.cost);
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

TEST_CASE("colour symmetry counts past 64 bits") {
    CHECK(to_string(sequential_coloring(test::random_graph(25, 100, 0), 25).count().value()) ==
          "15511210043330985984000000");
}

}  // namespace coloring_test
