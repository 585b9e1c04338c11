// Samples, classes and limits on the cost, against brute force.

#include <map>
#include <set>

#include "support/catch.hpp"
#include "support/state_graph.hpp"

using namespace backtrack;
using namespace test;

namespace {

/// Words of `length` bits with no two ones side by side. Their tree is lopsided, so a random path is no fair draw.
struct SparseWords {
    int length;

    using State = std::vector<int>;

    static State root() { return {}; }
    bool is_solution(const State& word) const { return std::ssize(word) == length; }
    auto moves(const State& word) const {
        return std::views::iota(0, is_solution(word) ? 0 : !word.empty() && word.back() == 1 ? 1 : 2);
    }
    static void apply(State& word, int bit) { word.push_back(bit); }
    static void undo(State& word, int /*bit*/) { word.pop_back(); }
};

auto sparse_words(int length) {
    return search(SparseWords{length}).memoize([](const SparseWords::State& word) {
        return std::pair(word.size(), word.empty() ? 0 : word.back());
    });
}

template <class Solutions>
std::vector<std::vector<int>> moves_of(const Solutions& solutions) {
    std::vector<std::vector<int>> all;
    all.reserve(solutions.size());
    for (const auto& solution : solutions) {
        all.push_back(solution.moves);
    }
    return all;
}

}  // namespace

TEST_CASE("samples pass a chi-square test, and depend on neither the threads nor the table") {
    constexpr int words = 55;
    constexpr int each = 100;
    const auto search = sparse_words(8);
    for (std::uint64_t seed = 0; seed < 3; ++seed) {
        const auto drawn = moves_of(search.sample(std::size_t{words} * each, seed).value());
        std::map<std::vector<int>, int> times;
        for (const std::vector<int>& word : drawn) {
            ++times[word];
        }
        REQUIRE(times.size() == words);
        double chi_square = 0;
        for (const int count : times | std::views::values) {
            chi_square += (count - each) * (count - each) / double{each};
        }
        // With 54 degrees of freedom, each tail has a chance of 1 in 1,000.
        CHECK(chi_square > 27.5);
        CHECK(chi_square < 91.9);
        CHECK(moves_of(search.threads(3).memory_limit(200).sample(drawn.size(), seed).value()) == drawn);
        CHECK(moves_of(search.use_pruners({}).threads(3).sample(drawn.size(), seed).value()) == drawn);
    }
}

TEST_CASE("samples reach every solution of a graph, and nothing else") {
    for (std::uint64_t seed = 0; seed < 200; ++seed) {
        CAPTURE(seed);
        const StateGraph graph(seed, false);
        const std::vector<StateGraph::Walk> all = graph.simple_solutions();
        const auto search = strained(with_tables(CopiedGraph{graph}), seed);
        const auto drawn =
            (seed % 2 == 0 ? search : search.use_pruners({})).sample(all.size() < 9 ? 200 : 9, seed).value();
        REQUIRE(drawn.empty() == all.empty());
        for (const auto& solution : drawn) {
            REQUIRE(std::ranges::count(all, solution.moves, &StateGraph::Walk::moves) != 0);
        }
        for (const StateGraph::Walk& walk : all.size() < 9 ? all : decltype(all)()) {
            REQUIRE(std::ranges::any_of(drawn, [&](const auto& solution) { return solution.moves == walk.moves; }));
        }
    }
}

TEST_CASE("samples are drawn from a count past 128 bits, and not from a partial one") {
    const auto search = sparse_words(300);
    const auto drawn = moves_of(search.sample(400, 1).value());
    // 38% of such words start with a one, and as many end with one.
    CHECK(std::abs(std::ranges::count(drawn, 1, [](const auto& word) { return word.front(); }) - 153) < 35);
    CHECK(std::abs(std::ranges::count(drawn, 1, [](const auto& word) { return word.back(); }) - 153) < 35);
    const auto stopped = search.node_limit(50).sample(3);
    CHECK(stopped.status() == Status::node_limit);
    CHECK(stopped.so_far().empty());
}

TEST_CASE("up_to keeps the least solution of each class, though the search had a table") {
    using Word = std::vector<int>;
    const auto backwards = [](Word word) {
        std::ranges::reverse(word);
        return word;
    };
    for (int length = 0; length < 11; ++length) {
        std::set<Word> least;
        sparse_words(length).for_each(
            [&](const auto& found) { least.insert(std::min(found.state, backwards(found.state))); });
        const auto classes = sparse_words(length).up_to([](const Word& word) { return word; }, {backwards}).threads(2);
        std::set<Word> kept;
        classes.for_each([&](const auto& found) { kept.insert(found.state); });
        REQUIRE(kept == least);
        REQUIRE(classes.count().value() == least.size());
    }
}

TEST_CASE("a limit on the cost or the depth keeps just the solutions within it") {
    for (std::uint64_t seed = 0; seed < 300; ++seed) {
        CAPTURE(seed);
        const StateGraph graph(seed, false);
        const std::vector<StateGraph::Walk> all = graph.simple_solutions();
        const auto tables = with_tables(CopiedGraph{graph}).threads(static_cast<unsigned>(1 + seed % 2));
        const auto limit = static_cast<int>(seed % 17);
        const auto count_if = [&](const auto& is_kept) {
            return static_cast<std::uint64_t>(std::ranges::count_if(all, is_kept));
        };
        const auto cheap =
            tables
                .prune_state_if("bound",
                                [bound = bound_of(tables)](const StateGraph::State& s, const Bounds& bounds) {
                                    return !bounds.can_improve(bound(s));
                                })
                .cost_at_most(cost_of(tables), limit);
        REQUIRE(cheap.count().value() == count_if([&](const auto& walk) { return walk.cost <= limit; }));
        REQUIRE(tables.cost_at_least(cost_of(tables), limit).count().value() ==
                count_if([&](const auto& walk) { return walk.cost >= limit; }));
        REQUIRE(tables.within_depth(seed % 6).count().value() ==
                count_if([&](const auto& walk) { return walk.moves.size() <= seed % 6; }));

        // No table that was true of all solutions serves any goal afterwards, even if it is named.
        const auto dear = tables.cost_at_least(cost_of(tables), limit).use_pruners(tables.pruner_names());
        std::optional<int> least;
        for (const StateGraph::Walk& walk : all) {
            least = walk.cost >= limit ? std::min(least.value_or(walk.cost), walk.cost) : least;
        }
        REQUIRE(dear.count().value() == count_if([&](const auto& walk) { return walk.cost >= limit; }));
        REQUIRE(dear.first().value().has_value() == least.has_value());
        REQUIRE(dear.minimize(cost_of(tables)).value().cost == least);
    }
}

TEST_CASE("within_depth leaves a tighter depth limit in force, and serves a search by rounds") {
    const auto words = sparse_words(6);
    CHECK(words.depth_limit(3).within_depth(6).count().status() == Status::depth_limit);
    CHECK(words.within_depth(6).depth_limit(3).count().status() == Status::depth_limit);
    CHECK(words.within_depth(5).depth_limit(3).depth_limit(9).count().value() == 0);
    CHECK(words.within_depth(5).within_depth(9).count().value() == 0);
    CHECK(words.within_depth(6).shortest().value().cost == 6);
    CHECK_FALSE(words.within_depth(5).shortest().value().solution.has_value());
}
