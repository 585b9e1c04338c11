// The methods of `minimize` and `shortest`, and the bounds that they prove, against brute force.

#include <tuple>

#include "support/catch.hpp"
#include "support/state_graph.hpp"

using namespace backtrack;
using namespace test;

namespace {

template <class S, class Method>
void require_optimum(const S& search, Method method, const std::optional<StateGraph::Walk>& best, std::uint64_t seed) {
    const auto minimize = [&](const S& each, double gap = 0, std::optional<int> to_beat = {}) {
        return each.minimize(cost_of(search), bound_of(search), method, {.better_than = to_beat, .gap = gap});
    };
    const int least = best ? best->cost : StateGraph::no_cost;
    const auto whole = minimize(search).value();
    REQUIRE(whole.cost.value_or(StateGraph::no_cost) == least);
    REQUIRE(whole.bound == whole.cost);
    if (best && !std::same_as<Method, Restarts>) {
        REQUIRE(minimize(search.threads(3)).value().solution->moves == whole.solution->moves);
    }
    REQUIRE(minimize(search, 0, 9).value().cost == (least < 9 ? std::optional(least) : std::nullopt));

    for (const auto& stopped : {minimize(search.node_limit(seed % 12)), minimize(search.solution_limit(1)),
                                minimize(search.depth_limit(seed % 4)), minimize(search, 0.4)}) {
        const auto& [solution, cost, bound] = stopped.so_far();
        REQUIRE(cost.value_or(StateGraph::no_cost) >= least);
        REQUIRE(bound.value_or(0) <= least);
        REQUIRE((!stopped.complete() || cost == whole.cost));
        REQUIRE((stopped.status() != Status::gap_limit || *cost - *bound <= 0.4 * *cost));
    }
}

/// Points of a cube, walked along its edges. It has enough of them for threads to share.
struct Lattice {
    struct State {
        std::array<int, 3> at;
        int spent;
    };
    int side;

    static State root() { return {}; }
    bool is_solution(const State& s) const { return s.at == std::array{side, side, side}; }
    static auto moves(const State& /*s*/) { return std::views::iota(0, 3); }
    std::optional<State> child(State s, int axis) const {
        s.spent += static_cast<int>(detail::derive_seed(s.at[0] * 10'000 + s.at[1] * 100 + s.at[2], axis) % 50);
        return ++s.at[axis] <= side ? std::optional(s) : std::nullopt;
    }
};

constexpr auto spent = [](const Lattice::State& s) { return s.spent; };

auto lattice(int side) {
    return search(Lattice{side})
        .dominance([](const Lattice::State& s) { return s.at; },
                   [](const auto& one, const auto& other) { return one.spent <= other.spent; });
}

}  // namespace

TEST_CASE("every method finds the optimum, and every bound that it reports is true") {
    for (std::uint64_t seed = 0; seed < 200; ++seed) {
        CAPTURE(seed);
        const StateGraph graph(seed, seed % 2 == 0);
        const std::optional<StateGraph::Walk> best = best_of(graph.simple_solutions());
        const auto search = with_tables(CopiedGraph{graph}).shuffle(seed % 3 == 0 ? std::optional(seed) : std::nullopt);
        require_optimum(search, DepthFirst{}, best, seed);
        require_optimum(search, Discrepancies{}, best, seed);
        require_optimum(search, Restarts{seed, 2}, best, seed);
        require_optimum(search, AStar{}, best, seed);
        require_optimum(search, Beam{1 + seed % 3}, best, seed);
        if (seed % 2 != 0) {
            require_optimum(search.use_pruners({}), Beam{}, best, seed);
            require_optimum(with_tables(InPlaceGraph{graph}), Beam{}, best, seed);
        }
    }
}

TEST_CASE("breadth-first search and A* find a shortest path") {
    for (std::uint64_t seed = 0; seed < 300; ++seed) {
        CAPTURE(seed);
        const StateGraph graph(seed, seed % 2 == 0);
        const std::optional<StateGraph::Walk> best = best_of(graph.simple_solutions(), true);
        const auto search = with_tables(CopiedGraph{graph}).threads(static_cast<unsigned>(1 + seed % 3));
        const auto heuristic = [&](const StateGraph::State& s) { return graph.is_solution(s) ? 0 : s.place % 2; };
        REQUIRE(is_same(search.shortest(BreadthFirst{}).value().solution, best));
        REQUIRE(search.shortest(heuristic, AStar{}).value().cost ==
                (best ? std::optional(best->moves.size()) : std::nullopt));
        for (const auto& near :
             {search.depth_limit(2).shortest(BreadthFirst{}), search.depth_limit(2).shortest(heuristic, AStar{})}) {
            REQUIRE(near.so_far().solution.has_value() == (best && best->moves.size() <= 2));
            REQUIRE((!best ||
                     (near.complete() == (best->moves.size() <= 2) && *near.so_far().bound <= best->moves.size())));
        }
    }
}

TEST_CASE("a large frontier gives the same solution on any threads") {
    const auto cube = lattice(24);
    const auto beam = cube.minimize(spent, spent, Beam{64});
    const auto a_star = cube.minimize(spent, spent, AStar{});
    CHECK(beam.value().cost == a_star.value().cost);
    CHECK(beam.statistics().rounds > 2);
    const auto shared = cube.threads(3).minimize(spent, spent, Beam{64});
    CHECK(shared.value().solution->moves == beam.value().solution->moves);
    CHECK(shared.statistics().nodes == beam.statistics().nodes);
    CHECK(cube.threads(3).minimize(spent, spent, AStar{}).value().solution->moves == a_star.value().solution->moves);

    CHECK_THROWS_WITH(lattice(2).minimize(
                          spent, [](const Lattice::State& s) { return s.spent + 1; }, AStar{}),
                      containing("better than its own bound"));

    const auto cramped = cube.memory_limit(100'000).minimize(spent, spent, AStar{});
    CHECK(cramped.status() == Status::memory_limit);
    CHECK(cramped.so_far().bound > 0);
    CHECK(cramped.so_far().bound <= beam.value().cost);
}

TEST_CASE("a trail keeps its paths when dead ends are removed") {
    detail::Trail trail(7);
    trail.add({});
    for (const detail::Origin origin : {detail::Origin{0, 0}, {0, 1}, {0, 2}, {1, 3}, {3, 4}, {5, 5}, {5, 6}}) {
        trail.add(origin);
    }
    const std::uint64_t seed = trail.seed(7);
    trail.keep_ancestors_of_last(2);
    CHECK(trail.size() == 5);
    CHECK(trail.path({4, 9}) == detail::Path{2, 4, 6, 9});
    CHECK(trail.seed(4) == seed);
}

TEST_CASE("a stopped search reports the bound of its open work, whatever the type of the bound") {
    const auto cube = lattice(3);
    const auto whole = cube.minimize(spent, spent);
    const auto late = cube.node_limit(whole.statistics().nodes - 1);
    const std::optional<int> bound = late.minimize(spent, spent).so_far().bound;
    CHECK(bound > 0);
    CHECK(bound <= whole.value().cost);
    const auto real = [](double less) { return [less](const Lattice::State& s) { return s.spent - less; }; };
    CHECK(cube.node_limit(1).minimize(spent, real(0.8)).so_far().bound ==
          cube.node_limit(1).minimize(spent, real(-1e-10)).so_far().bound);
    CHECK(cube.node_limit(1).minimize(spent, real(0.8)).so_far().bound ==
          cube.node_limit(1).minimize(spent, spent).so_far().bound);
}

TEST_CASE("a cost may be a tuple, whose first part counts most") {
    for (std::uint64_t seed = 1; seed < 100; seed += 2) {
        CAPTURE(seed);
        const StateGraph graph(seed, false);
        const auto search = backtrack::search(CopiedGraph{graph});
        const auto cost = [](const StateGraph::State& s) { return std::pair(-s.spent / 3, 0.5 * s.place); };
        std::optional<std::pair<int, double>> greatest;
        search.for_each(
            [&](const auto& solution) { greatest = std::max(greatest, std::optional(cost(solution.state))); });
        const auto first_part = [](const StateGraph::State& s) { return -s.spent / 3; };
        REQUIRE(search.maximize(cost, first_part).value().cost == greatest);
        REQUIRE(search.maximize(
                          cost, [](const StateGraph::State& s) { return std::pair(-s.spent / 3, 99.0); }, Beam{})
                    .value()
                    .cost == greatest);
    }
}

TEST_CASE("searches can share one budget") {
    const auto cube = lattice(2).node_limit(300);
    SharedBudget budget;
    const Outcome<Count> one = budget.spend(budget.limit(cube).count());
    CHECK(one.value() == 90);
    CHECK_FALSE(budget.is_out_of_nodes(cube));
    CHECK(budget.spend(budget.limit(cube).count()).status() == Status::node_limit);
    CHECK(budget.is_out_of_nodes(cube));
    CHECK(budget.outcome(0, Status::node_limit).statistics().nodes == 300);
    CHECK(one.value() / 7 == 12);
    CHECK(one.value() % 7 == 6);
}

TEST_CASE("a layer's cutoff is that of sorting, however the sample falls") {
    detail::Team team(2);
    for (std::uint64_t seed = 0; seed < 30; ++seed) {
        CAPTURE(seed);
        detail::Random random(seed);
        detail::LayerCandidates<int, std::uint64_t> candidates(team, 3, detail::Sense::minimize);
        std::vector<std::uint64_t> sorted(4096);
        for (std::uint64_t order = 0; order < sorted.size(); ++order) {
            // Every 16th is sampled where there is one list, so those mislead.
            const bool misleads = seed % 3 == 0;
            sorted[order] = misleads && order % 16 == 0 ? 0 : random.below(seed % 2 == 0 ? 9 : 100'000);
            candidates.list(misleads ? 0 : random.below(3)).push_back({order, nullptr, sorted[order]});
        }
        std::ranges::sort(sorted);
        const std::size_t width = 1 + random.below(sorted.size() - 1);
        const auto [priority, ties_kept] = candidates.narrow_to(width);
        REQUIRE(priority == sorted[width]);
        REQUIRE(std::cmp_equal(ties_kept, std::ranges::count(std::span(sorted).first(width), priority)));
        REQUIRE(std::cmp_equal(candidates.size(), std::ranges::upper_bound(sorted, priority) - sorted.begin()));
        const auto& items = candidates.in_path_order();
        REQUIRE(std::ranges::is_sorted(items, {}, [](const auto& item) { return item.order; }));
    }
}
