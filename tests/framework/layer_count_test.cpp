// Counts by layers, against brute force and against the table.

#include "support/catch.hpp"
#include "support/state_graph.hpp"

using namespace backtrack;
using namespace test;

namespace {

template <class Style>
void require_layers_like_brute_force(std::uint64_t seed) {
    CAPTURE(seed);
    const bool cycles = seed % 2 == 0;
    const StateGraph graph(seed, cycles);
    const int moves = cycles || seed % 7 == 0 ? static_cast<int>(seed % 9) : 99;
    const auto all = with_tables(Style{graph}).threads(static_cast<unsigned>(1 + seed % 3));
    const auto search = moves != 99 ? all.depth_limit(moves) : all;
    const Outcome<Count> outcome = search.count(ByLayers{});
    REQUIRE(outcome.so_far() == graph.count(moves, false));
    REQUIRE((!outcome.complete() || outcome.value() == graph.count(moves + 3, false)));
    REQUIRE(search.node_limit(seed % 12).count(ByLayers{}).so_far() <= outcome.so_far());
}

/// Paths across a square grid, by steps right and down. With `leaps`, two steps right may be one move.
struct GridPaths {
    int side;
    bool leaps = false;

    using Square = std::pair<int, int>;

    static Square root() { return {0, 0}; }
    bool is_solution(Square at) const { return at == Square(side, side); }
    auto moves(Square /*at*/) const { return std::views::iota(0, leaps ? 3 : 2); }
    std::optional<Square> child(Square at, int right) const {
        const Square next{at.first + (right == 0 ? 1 : 0), at.second + right};
        return std::max(next.first, next.second) <= side ? std::optional(next) : std::nullopt;
    }
};

}  // namespace

TEST_CASE("a count by layers is brute force's, on any threads") {
    for (std::uint64_t seed = 0; seed < 400; ++seed) {
        require_layers_like_brute_force<CopiedGraph>(seed);
    }
    for (std::uint64_t seed = 400; seed < 600; ++seed) {
        require_layers_like_brute_force<InPlaceGraph>(seed);
    }
}

TEST_CASE("a count by layers keeps weights") {
    for (std::uint64_t seed = 0; seed < 200; ++seed) {
        CAPTURE(seed);
        const StateGraph graph(seed, false);
        const auto weight = [](const StateGraph::State&, const StateGraph::Edge& edge) { return edge.weight; };
        const auto search = with_tables(CopiedGraph{graph}).symmetry("weight", weight, UINT64_MAX);
        REQUIRE(search.count(ByLayers{}).value() == graph.count(99, true));
        REQUIRE(search.representatives().count(ByLayers{}).value() == graph.count(99, false));
    }
}

TEST_CASE("a count takes layers where they are better, at any size of number") {
    const auto paths = search(GridPaths{200}).memoize(std::identity{});
    const Outcome<BigCount> by_table = paths.count<BigCount>(DepthFirst{});
    CHECK(to_string(by_table.value()).starts_with("102952500135414432972975880320401986757210925381077648"));
    for (const unsigned threads : {1U, 3U}) {
        const Outcome<BigCount> chosen = paths.threads(threads).count<BigCount>();
        CHECK(chosen.value() == by_table.value());
        CHECK(chosen.statistics().table->entries < 500);
    }
    CHECK(by_table.statistics().table->entries > 30'000);
    CHECK(paths.count().status() == Status::overflow);
}

TEST_CASE("a count leaves layers where equal keys lie at different depths, or a layer does not fit") {
    const auto leaping = search(GridPaths{150, true}).memoize(std::identity{});
    const Outcome<BigCount> by_layers = leaping.count<BigCount>(ByLayers{});
    const Outcome<BigCount> chosen = leaping.count<BigCount>();
    CHECK(chosen.value() == by_layers.value());
    CHECK(10 * chosen.statistics().nodes < by_layers.statistics().nodes);

    const auto cramped = search(GridPaths{9}).memoize(std::identity{}).memory_limit(1);
    CHECK(cramped.count().value() == 48620);
    CHECK(cramped.count(ByLayers{}).status() == Status::memory_limit);
    CHECK_THROWS_WITH(cramped.solution_limit(3).count(ByLayers{}), containing("cannot go with a solution limit"));
}
