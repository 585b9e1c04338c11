// The kernels for a GPU, run in the emulation of tests/cuda_emulation, against the counts on the processor.

#include <algorithm>
#include <random>

#include "backtrack/problems/queens/cards.hpp"
#include "counter.hpp"
#include "jobs.hpp"
#include "support/catch.hpp"

namespace queens_cards_test {

using namespace backtrack;
using queens::Halves;
using queens::detail::Division;
using queens::gpu::Counter;

/// A random solution of `halves`. Few exchanges of neighbouring columns leave its halves few placements.
Halves::State random_division(const Halves& halves, int exchanges, std::mt19937_64& random) {
    Halves::State s = halves.root();
    while (halves.in_band(s)) {
        const auto column = static_cast<int>(random() % halves.size());
        s = std::ranges::count(halves.moves(s), column) != 0 ? halves.child(s, column) : halves.root();
    }
    std::vector<int> sides(std::popcount(s.free), Halves::bottom);
    std::fill_n(sides.begin(), sides.size() / 2, Halves::top);
    for (int exchange = 0; exchange < exchanges && !sides.empty(); ++exchange) {
        const std::size_t place = random() % (sides.size() - 1);
        std::swap(sides[place], sides[place + 1]);
    }
    for (const int side : sides) {
        s = halves.child(s, side);
    }
    return s;
}

/// Of one batch of random divisions, of which at least one has boards if `least_boards` is not 0.
void require_counts_of_processor(Counter& counter, const Halves& halves, bool is_ranked, std::size_t size,
                                 std::uint64_t least_boards = 0, int exchanges = 3000) {
    CAPTURE(halves.size(), is_ranked);
    std::mt19937_64 random(halves.size());
    std::vector<Halves::State> states(size);
    std::vector<Division> divisions;
    std::vector<Count> expected;
    for (Halves::State& s : states) {
        do {
            s = random_division(halves, exchanges, random);
        } while (count_boards(queens::detail::division_of(halves.size(), s, is_ranked)) < least_boards);
        divisions.push_back(queens::detail::division_of(halves.size(), s, is_ranked));
        expected.emplace_back(count_boards(divisions.back()));
    }
    REQUIRE(counter.count(divisions, [] { return false; }) == expected);
}

TEST_CASE("a card counts divisions of each band as the processor does", "[cards][heavy]") {
    Counter counter(0);
    for (const int n : {0, 1, 2, 4, 5, 6, 7, 10, 13, 16, 17}) {
        for (int band = n % 2; band <= std::min(n, 4); band += 2) {
            CAPTURE(band);
            for (const bool is_ranked : n % 2 == 0 ? std::vector{false, true} : std::vector{false}) {
                if (n != 2 || band != 2) {  // two rows of two squares hold no two queens
                    require_counts_of_processor(counter, Halves(n, band), is_ranked, 4, n >= 10 ? 1 : 0);
                }
            }
        }
    }
}

TEST_CASE("a card counts divisions of the largest boards", "[cards][heavy]") {
    Counter counter(0);
    for (const int n : {23, 27, 28}) {
        require_counts_of_processor(counter, Halves(n), n % 2 == 0, 1, 10, 250);
    }
}

TEST_CASE("with too little memory, a card splits jobs or takes them again", "[cards][heavy]") {
    Counter least(1, queens::gpu::Card::least_memory);
    require_counts_of_processor(least, Halves(18), true, 2, 1);
    Counter little(1, std::size_t{5} << 20);
    require_counts_of_processor(little, Halves(20), false, 3, 1);
}

TEST_CASE("a card that gave a batch up counts the next", "[cards][heavy]") {
    Counter counter(0);
    std::mt19937_64 random(1);
    const Halves::State s = random_division(Halves(12), 100, random);
    const std::vector divisions(5, queens::detail::division_of(12, s, false));
    int asked = 0;
    CHECK_FALSE(counter.count(divisions, [&] { return ++asked > 2; }));
    require_counts_of_processor(counter, Halves(12), true, 5, 1);
}

TEST_CASE("splitting a plan shortens its keys, and keeps its boards", "[cards][heavy]") {
    // Halves of 12 rows with no band have the longest keys.
    const Halves halves(24, 0);
    std::mt19937_64 random(3);
    Halves::State s;
    const auto key_bits = [&] { return std::get<0>(plan_of(queens::detail::division_of(24, s, false))).key_bits; };
    do {
        s = random_division(halves, 400, random);
    } while (key_bits() <= queens::gpu::most_key_bits);
    const std::vector divisions{queens::detail::division_of(24, s, true)};
    CHECK(Counter(0).count(divisions, [] { return false; }) == std::vector<Count>{count_boards(divisions.front())});
}

TEST_CASE("a search with cards gives the known counts", "[cards][heavy]") {
    const auto ranked = queens::with_cards(with_symmetry(search(queens::RankedHalves(16))));
    const Outcome<Count> even = ranked.device(Device::gpu).count();
    CHECK(even.value() == 14772512);
    CHECK(even.statistics().accelerated != 0);
    CHECK(ranked.count().statistics().accelerated == 0);
    CHECK(queens::with_cards(with_symmetry(search(Halves(15)))).device(Device::gpu).count().value() == 2279184);
}

}  // namespace queens_cards_test
