#include <atomic>
#include <chrono>
#include <set>
#include <sstream>
#include <thread>

#include "support/catch.hpp"
#include "support/oracle.hpp"

using namespace backtrack;
using namespace std::chrono_literals;
using test::split_every;

namespace {

/// The complete tree with `degree` moves a node. Its leaves are the solutions, and its state numbers them.
struct Full {
    int degree;
    int height;

    struct State {
        int depth;
        std::uint64_t number;
    };

    State root() const { return {0, 0}; }
    bool is_solution(const State& s) const { return s.depth == height; }
    auto moves(const State& s) const { return std::views::iota(0, s.depth < height ? degree : 0); }
    State child(const State& s, int move) const { return {s.depth + 1, s.number * degree + move}; }
};

constexpr Full endless{2, 200};

using Leaf = SolutionOf<Full>;

/// A search whose constraint, one type for all tests, runs any function.
auto watched(Full tree, std::function<bool(const Full::State&)> watch) { return search(tree).where(std::move(watch)); }

}  // namespace

TEST_CASE("a partial value cannot be taken for a final one") {
    const auto outcome = search(Full{2, 4}).solution_limit(3).count();
    CHECK(outcome.so_far() == 3);
    CHECK_THROWS_AS(outcome.value(), IncompleteSearch);
    std::ostringstream text;
    text << outcome << ' ' << search(Full{2, 4}).count();
    CHECK(text.str() == ">=3 16");
    CHECK_THROWS_WITH(search(Full{2, 4}).depth_limit(3).first().value(), containing("depth_limit"));
}

TEST_CASE("a limit that the tree just fits leaves it complete") {
    CHECK(search(Full{2, 3}).node_limit(15).depth_limit(3).count().value() == 8);
    CHECK(search(Full{2, 3}).node_limit(14).count().status() == Status::node_limit);
}

TEST_CASE("a time limit and cancellation end an endless search") {
    const unsigned threads = GENERATE(1U, 3U);
    CHECK(search(endless).threads(threads).time_limit(5ms).count().status() == Status::time_limit);
    CHECK(search(endless).threads(threads).time_limit(0s).first().statistics().nodes == 0);

    std::atomic<int> polls = 0;
    CHECK(search(endless).threads(threads).stop_when([&] { return ++polls > 100; }).count().status() ==
          Status::interrupted);
}

TEST_CASE("a limit ends an endless run of cut moves") {
    struct Naturals : Full {
        auto moves(const State& /*s*/) const { return std::views::iota(0L); }
        State child(const State& s, long /*move*/) const { return s; }
    };
    const auto outcome =
        search(Naturals{{0, 1}}).where([](const auto&, long) { return false; }).time_limit(5ms).count();
    CHECK(outcome.status() == Status::time_limit);
    CHECK(outcome.so_far() == 0);
}

TEST_CASE("a visitor can stop the search, and is never called from two threads at once") {
    std::atomic<int> inside = 0;
    bool overlapped = false;
    std::uint64_t next = 0;
    const auto outcome = split_every(search(endless).threads(4), 50).for_each([&](const Leaf& leaf) {
        overlapped = overlapped || ++inside > 1;
        std::this_thread::yield();
        --inside;
        const bool in_order = leaf.state.number == next++;
        return in_order && next < 500;
    });
    CHECK_FALSE(overlapped);
    CHECK(outcome.status() == Status::interrupted);
    CHECK(outcome.so_far() == 500);
}

TEST_CASE("a lone solution reaches the visitor while the search goes on") {
    const auto lone = watched(endless, [](const Full::State& s) { return s.depth < endless.height || s.number == 0; });
    CHECK(lone.for_each([](const Leaf&) { return false; }).so_far() == 1);
}

TEST_CASE("the lazy range owns its problem and does not search ahead") {
    static_assert(std::ranges::view<SolutionRange<Full>> && std::ranges::input_range<SolutionRange<Full>>);
    std::vector<std::uint64_t> numbers;
    for (const auto& leaf : search(Full{3, 2}).solutions() | std::views::take(3)) {
        numbers.push_back(leaf.state.number);
    }
    CHECK(numbers == std::vector<std::uint64_t>{0, 1, 2});

    std::set<std::pair<int, std::uint64_t>> states;
    const auto watch = [&](const Full::State& s) {
        states.emplace(s.depth, s.number);
        return true;
    };
    const auto range = watched({3, 2}, watch).solutions();
    CHECK(states.empty());
    CHECK(std::ranges::distance(range | std::views::take(3)) == 3);
    CHECK(states.size() == 5);
    CHECK(range.outcome().status() == Status::interrupted);
    CHECK(range.outcome().so_far() == 3);
    CHECK_THROWS_AS(search(endless).threads(2).solutions(), std::invalid_argument);
}

TEST_CASE("an exception from user code reaches the caller") {
    const unsigned threads = GENERATE(1U, 4U);
    const auto failing = split_every(
        watched(endless, [](const Full::State& s) { return s.number == 700 ? throw std::runtime_error("rule") : true; })
            .threads(threads),
        20);
    CHECK_THROWS_WITH(failing.count(), "rule");

    std::uint64_t before = 0;
    CHECK_THROWS_WITH(failing.for_each([&](const Leaf&) { ++before; }), "rule");
    CHECK(before == 700);

    // One thread would have stopped before it.
    CHECK(failing.solution_limit(690).count().so_far() == 690);

    const auto sound = split_every(search(endless).threads(threads), 20);
    CHECK_THROWS_WITH(sound.for_each([](const Leaf&) { throw std::runtime_error("visitor"); }), "visitor");
    CHECK_THROWS_WITH(
        sound.fold(
            0, [](int& sum, const auto&) { ++sum; }, [](int&, int) { throw std::runtime_error("merge"); }),
        "merge");
    CHECK_THROWS_WITH(sound.stop_when([]() -> bool { throw std::runtime_error("stop"); }).count(), "stop");
}

TEST_CASE("a million levels do not overflow the stack") {
    constexpr int height = 1'000'000;
    struct Counter {
        int root() const { return 0; }
        bool is_solution(int depth) const { return depth == height; }
        auto moves(int depth) const { return std::views::iota(0, depth < height ? 1 : 0); }
        void apply(int& depth, int /*move*/) const { ++depth; }
        void undo(int& depth, int /*move*/) const { --depth; }
    };
    CHECK(search(Full{1, height}).first().value()->moves.size() == height);
    CHECK(search(Counter{}).threads(2).count().statistics().nodes == height + 1);
}

TEST_CASE("a short search calls in no other thread") {
    const std::thread::id caller = std::this_thread::get_id();
    std::atomic<bool> elsewhere = false;
    const auto tiny = watched({2, 3}, [&](const Full::State&) {
        elsewhere = elsewhere || std::this_thread::get_id() != caller;
        return true;
    });
    CHECK(split_every(tiny.threads(8), 1000).count().value() == 8);
    CHECK_FALSE(elsewhere);
}

TEST_CASE("a shuffle depends on the seed alone, and keeps the set of solutions") {
    const auto order = [](std::uint64_t seed, unsigned threads) {
        std::vector<std::uint64_t> numbers;
        split_every(search(Full{4, 4}).shuffle(seed).threads(threads), 3).for_each([&](const Leaf& leaf) {
            numbers.push_back(leaf.state.number);
        });
        return numbers;
    };
    std::vector<std::uint64_t> numbers = order(7, 1);
    CHECK(numbers == order(7, 4));
    CHECK(numbers != order(8, 1));
    std::ranges::sort(numbers);
    CHECK(std::ranges::equal(numbers, std::views::iota(0U, 256U)));
}

TEST_CASE("weights multiply past 64 bits, and overflow is reported") {
    const auto doubled = [](int height) {
        return search(Full{2, height}).symmetry("mirror", [](const auto&, int move) { return move == 0 ? 2 : 0; });
    };
    CHECK(to_string(doubled(127).count().value()) == "170141183460469231731687303715884105728");
    CHECK(doubled(128).count().status() == Status::overflow);
    CHECK(doubled(5).representatives().count().value() == 1);
    CHECK(doubled(5).for_each([](const Leaf&) {}).value() == 32);
}

TEST_CASE("a cut by can_finish_in is not taken for a dead end") {
    const auto bounded = search(Full{2, 5}).prune_state_if([](const Full::State& s, const Bounds& bounds) {
        return !bounds.can_finish_in(5 - s.depth);
    });
    CHECK(bounded.depth_limit(4).count().status() == Status::depth_limit);
    CHECK(bounded.depth_limit(4).count().statistics().nodes == 1);
    CHECK(bounded.depth_limit(5).count().value() == 32);
}

TEST_CASE("names are checked") {
    const auto never = [](const Full::State&) { return false; };
    const auto named = search(endless).prune_state_if("a", never).prune_state_if(never);
    CHECK(named.pruner_names() == std::vector<std::string>{"a", "pruner-2"});
    CHECK(named.ordering_names() == std::vector<std::string>{"natural"});
    CHECK_THROWS_WITH(named.use_pruners({"b"}), "unknown pruner 'b'; the search has a, pruner-2");
    CHECK_THROWS_WITH(named.use_ordering("b"), containing("natural"));
    CHECK_THROWS_WITH(named.prune_state_if("a", never), containing("taken"));
    CHECK_THROWS_AS(named.solution_limit(0), std::invalid_argument);
    CHECK_THROWS_AS(named.time_limit(-1s), std::invalid_argument);
}
