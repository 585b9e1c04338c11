// Every search tests a sample of the user's rules, tables and saved work.

#include <vector>

#include "long_runs/questions.hpp"
#include "support/catch.hpp"

namespace self_checks_test {

using namespace backtrack;

namespace {

/// The words of 16 bits.
struct Words {
    struct State {
        int size;
        unsigned bits;
    };

    static State root() { return {0, 0}; }
    static bool is_solution(const State& s) { return s.size == 16; }
    static auto moves(const State& s) { return std::views::iota(0U, s.size == 16 ? 0U : 2U); }
    static State child(const State& s, unsigned bit) { return {s.size + 1, 2 * s.bits + bit}; }
};

using State = Words::State;

auto without_two_ones() {
    return search(Words{}).where([](const State& s, unsigned bit) { return (s.bits & bit) == 0; });
}

}  // namespace

TEST_CASE("a key that leaves something out is noticed") {
    CHECK_THROWS_WITH(without_two_ones().memoize([](const State& s) { return s.size; }).count(),
                      containing("The key must hold"));
    const auto right = without_two_ones().memoize([](const State& s) { return std::pair(s.size, s.bits & 1); });
    CHECK(right.count().value() == 2584);
}

TEST_CASE("a pruner with a history is noticed") {
    std::vector<bool> seen(1024);
    const auto remembering = without_two_ones().prune_state_if("seen", [&](const State& s) {
        const bool was_seen = seen[s.bits % 1024];
        seen[s.bits % 1024] = true;
        return s.size > 12 && was_seen;
    });
    CHECK_THROWS_WITH(remembering.count(), containing("'seen' gave another verdict"));
}

TEST_CASE("a checkpoint is refused once the cost or a constraint has changed") {
    const test::Folder folder;
    const auto least = [&](int sign) {
        return search(Words{}).checkpoint(Checkpoint(folder / "cost")).minimize([=](const State& s) {
            return sign * static_cast<int>(s.bits);
        });
    };
    CHECK(least(1).value().cost == 0);
    CHECK_THROWS_AS(least(-1), CheckpointError);
    CHECK(least(1).value().cost == 0);

    const auto count = [&](unsigned divisor) {
        return search(Words{})
            .where([=](const State& s) { return s.size < 16 || s.bits % divisor != 0; })
            .checkpoint(Checkpoint(folder / "rule"))
            .count();
    };
    CHECK(count(5).value() == 52428);
    CHECK_THROWS_AS(count(7), CheckpointError);
}

}  // namespace self_checks_test
