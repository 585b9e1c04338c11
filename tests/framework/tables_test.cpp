// `memoize`, `transpositions` and `dominance`, against brute force.

#include <array>
#include <set>
#include <string>

#include "support/catch.hpp"
#include "support/state_graph.hpp"

using namespace backtrack;
using namespace test;

namespace {

template <class Style>
void require_tables_like_brute_force(std::uint64_t seed) {
    CAPTURE(seed);
    const bool cycles = seed % 2 == 0;
    const StateGraph graph(seed, cycles);
    const int moves = cycles || seed % 7 == 0 ? static_cast<int>(seed % 9) : 99;
    const auto search = strained(with_tables(Style{graph}), seed / 2);
    const auto limited = moves != 99 ? search.depth_limit(moves) : search;
    REQUIRE(limited.count().so_far() == graph.count(moves, false));

    const Outcome<Count> stopped = limited.node_limit(5 + seed % 30).count();
    REQUIRE((!stopped.complete() || stopped.value() == graph.count(moves + 3, false)));

    const std::vector<StateGraph::Walk> all = graph.simple_solutions();
    const std::vector<StateGraph::Walk> within = graph.simple_solutions(moves);
    const auto first_of = [](const auto& walks) { return walks.empty() ? std::nullopt : std::optional(walks.front()); };
    REQUIRE(is_same(search.first().value(), first_of(all)));
    const auto near = limited.first();
    REQUIRE(is_same(near.so_far(), first_of(within)));
    REQUIRE((near.so_far() || !near.complete() || all.empty()));

    REQUIRE(is_same(search.shortest().value().solution, best_of(all, true)));
    REQUIRE(is_same(search.minimize(cost_of(search), bound_of(search)).value().solution, best_of(all)));
    const auto cheap = limited.minimize(cost_of(search), bound_of(search));
    REQUIRE(is_same(cheap.so_far().solution, best_of(within)));
    REQUIRE((!cheap.complete() || is_same(cheap.so_far().solution, best_of(all)) ||
             cheap.so_far().cost == best_of(all)->cost));
}

/// Paths of single and double steps, whose number is a Fibonacci number.
struct Stairs {
    int height;

    static int root() { return 0; }
    bool is_solution(int at) const { return at == height; }
    auto moves(int at) const { return std::views::iota(1, std::min(3, height - at + 1)); }
    static int child(int at, int step) { return at + step; }
};

/// A user's own type of number.
struct LastDigits {
    explicit LastDigits(std::uint64_t number) : value(number % 1'000'000) {}
    LastDigits operator+(LastDigits other) const { return LastDigits(value + other.value); }
    LastDigits operator*(LastDigits other) const { return LastDigits(value * other.value); }
    std::uint64_t value;
};

}  // namespace

TEST_CASE("tables give brute force's answer and solution, on any threads and in any memory") {
    for (std::uint64_t seed = 0; seed < 600; ++seed) {
        require_tables_like_brute_force<CopiedGraph>(seed);
    }
    for (std::uint64_t seed = 600; seed < 900; ++seed) {
        require_tables_like_brute_force<InPlaceGraph>(seed);
    }
}

TEST_CASE("a memoised count keeps weights, orderings and limits exact") {
    for (std::uint64_t seed = 0; seed < 300; ++seed) {
        CAPTURE(seed);
        const StateGraph graph(seed, false);
        const auto weight = [](const StateGraph::State&, const StateGraph::Edge& edge) { return edge.weight; };
        const auto search = strained(with_tables(CopiedGraph{graph}), seed)
                                .symmetry("weight", weight, seed % 4 == 0 ? seed % 3 + 1 : UINT64_MAX)
                                .shuffle(seed % 2 == 0 ? std::optional(seed) : std::nullopt);
        const Count plain = search.use_pruners({"weight"}).count().value();
        REQUIRE((seed % 4 == 0 || plain == graph.count(99, true)));
        REQUIRE(search.count().value() == plain);
        REQUIRE(search.representatives().count().value() == graph.count(99, false));
        REQUIRE(search.node_limit(seed % 20).count().so_far() <= plain);
        REQUIRE(search.solution_limit(1 + seed % 9).count().so_far() == std::min<Count>(plain, 1 + seed % 9));
    }
}

TEST_CASE("a count passes 128 bits, in any type of number") {
    const auto stairs = search(Stairs{299}).memoize(std::identity{});
    const std::string fibonacci_300 = "222232244629420445529739893461909967206666939096499764990979600";
    for (const unsigned threads : {1U, 3U}) {
        const Outcome<BigCount> outcome = stairs.threads(threads).count<BigCount>();
        CHECK(to_string(outcome.value()) == fibonacci_300);
        CHECK(outcome.statistics().table->name == "memo");
        CHECK(outcome.statistics().table->hits == outcome.statistics().cuts.front().cuts);
        CHECK(outcome.statistics().table->entries > 290);
    }
    CHECK(stairs.count().status() == Status::overflow);
    CHECK(stairs.count<LastDigits>().value().value == 979600);
    CHECK(std::abs(stairs.count<double>().value() / 2.2223224462942045e62 - 1) < 1e-12);
    CHECK(to_string(BigCount(fibonacci_300) * BigCount(fibonacci_300) + 1).ends_with("616160001"));
    CHECK(BigCount(fibonacci_300) > BigCount(UINT64_MAX));

    const auto heavy = search(Stairs{3}).symmetry("heavy", [](int, int) { return std::uint64_t{1} << 50; });
    CHECK(to_string(heavy.count<BigCount>().value()) == "1427247692705962416359486425908298129789157376");
}

TEST_CASE("a cycle in a count is an error, unless there is a depth limit") {
    struct Ring {
        static int root() { return 0; }
        static bool is_solution(int at) { return at == 2; }
        static std::array<int, 1> moves(int /*at*/) { return {1}; }
        static int child(int at, int step) { return (at + step) % 100; }
    };
    const auto ring = search(Ring{}).memoize("place", std::identity{});
    CHECK_THROWS_WITH(ring.count(), containing("by the key of 'place'"));
    CHECK(ring.depth_limit(1000).count().so_far() == 10);
}

TEST_CASE("a table stays within its memory, and one that gets no hits is seldom asked") {
    struct Strings {
        static std::uint32_t root() { return 1; }
        static bool is_solution(std::uint32_t bits) { return bits >> 18 != 0; }
        static auto moves(std::uint32_t bits) { return std::views::iota(0U, is_solution(bits) ? 0U : 2U); }
        static std::uint32_t child(std::uint32_t bits, std::uint32_t bit) { return 2 * bits + bit; }
    };
    std::uint64_t asked = 0;
    const auto strings = search(Strings{}).memoize([&asked](std::uint32_t bits) { return ++asked, bits; });
    const Outcome<Count> outcome = strings.memory_limit(50'000).count();
    CHECK(outcome.value() == 1 << 18);
    CHECK(asked < outcome.statistics().nodes / 8);
    CHECK(outcome.statistics().table->bytes <= 50'000);
    CHECK(outcome.statistics().table->entries > 1000);
}

TEST_CASE("a pruner that keeps history is refused where it is asked again") {
    std::set<int> seen;
    int from = 0;
    const auto stairs =
        search(Stairs{9}).prune_state_if("seen", [&](int at) { return at >= from && !seen.insert(at).second; });
    CHECK_THROWS_WITH(stairs.shortest(), containing("the pruner 'seen' gave another verdict"));
    seen.clear();
    from = 3;
    CHECK_THROWS_WITH(stairs.shortest(), containing("must keep no history"));
}

TEST_CASE("moves may read the depth left") {
    struct Exact : Stairs {
        std::vector<int> moves(int at, int depth_left) const {
            std::vector<int> steps;
            for (const int step : Stairs::moves(at)) {
                if ((height - at - step + 1) / 2 < depth_left) {
                    steps.push_back(step);
                }
            }
            return steps;
        }
    };
    const auto outcome = search(Exact{{41}}).shortest();
    CHECK(outcome.value().cost == 21U);
    CHECK(outcome.statistics().nodes < 100);
    CHECK(search(Exact{{41}}).depth_limit(20).first().status() == Status::depth_limit);
    CHECK(search(Exact{{10}}).count().value() == 89);
}

TEST_CASE("pruners may be as many as only the run knows") {
    std::vector<std::string> names(70);
    for (int step = 0; step < 70; ++step) {
        names[step] = "avoid-" + std::to_string(step + 100);
    }
    names[69] = "avoid-4";
    const auto stairs =
        search(Stairs{10}).prune_state_if_any(names, [](std::size_t index, int at) { return index == 69 && at == 4; });
    const Outcome<Count> outcome = stairs.threads(2).count();
    CHECK(outcome.value() == 3 * 8);
    CHECK(outcome.statistics().cuts.back() == PrunerCuts{"avoid-4", 5});
    CHECK(stairs.use_pruners({"avoid-100"}).count().value() == 89);
}
