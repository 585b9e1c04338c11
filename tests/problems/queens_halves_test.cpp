#include "backtrack/simd/detail/targets.hpp"
// It sets Highway up, so it comes first.
#include <hwy/targets.h>

#include <algorithm>
#include <bitset>
#include <random>

#include "backtrack/problems/queens/border_first.hpp"
#include "backtrack/problems/queens/halves.hpp"
#include "backtrack/simd/vector_search.hpp"
#include "disjoint_pairs.hpp"
#include "division.hpp"
#include "support/catch.hpp"

namespace queens_halves_test {

using namespace backtrack;
using queens::Halves;
using queens::detail::Division;

namespace {

Count by_vectors(int n) { return queens::with_symmetry(vector_search(queens::BorderFirst(n))).count().value(); }

template <class Action>
void on_each_instruction_set(const Action& action) {
    for (const std::int64_t target : hwy::SupportedAndGeneratedTargets()) {
        CAPTURE(hwy::TargetName(target));
        hwy::SetSupportedTargetsForTest(target);
        action();
    }
    hwy::SetSupportedTargetsForTest(0);
}

/// The diagonals of some queens, on the whole board.
struct Used {
    std::uint64_t sums = 0;
    std::uint64_t differences = 0;

    bool meets(const Used& other) const { return ((sums & other.sums) | (differences & other.differences)) != 0; }
    Used operator|(const Used& other) const { return {sums | other.sums, differences | other.differences}; }

    template <class Action>
    void for_each(const Action& action) const {
        for (__uint128_t all = __uint128_t{sums} << 64 | differences; all != 0; all &= all - 1) {
            const auto low = static_cast<std::uint64_t>(all);
            action(low != 0 ? __builtin_ctzll(low) : 64 + __builtin_ctzll(static_cast<std::uint64_t>(all >> 64)));
        }
    }
};

Used queen_at(int row, int column) { return {1ULL << (row + column), 1ULL << (row - column + 31)}; }

// NOLINTNEXTLINE(misc-no-recursion)
void list_halves(const Division& division, int side, std::uint32_t columns, Used band, Used own,
                 std::vector<Used>& all) {
    if (columns == 0) {
        return all.push_back(own);
    }
    const int rows = std::popcount(division.top);
    const int height = rows - std::popcount(columns);
    for (const int column : bit_indices(columns)) {
        const Used queen = queen_at(side == 0 ? rows - 1 - height : division.n - rows + height, column);
        const bool banned = column == division.n / 2 && (division.banned_in_middle_column >> height & 1U) != 0;
        if (!banned && !queen.meets(band | own)) {
            list_halves(division, side, columns ^ 1U << column, band, own | queen, all);
        }
    }
}

std::uint64_t brute_force(const Division& division) {
    Used band;
    for (int row = 0; row < std::ssize(division.band); ++row) {
        band = band | queen_at(std::popcount(division.top) + row, division.band[row]);
    }
    std::vector<Used> tops;
    std::vector<Used> bottoms;
    list_halves(division, 0, division.top, band, {}, tops);
    list_halves(division, 1, division.bottom, band, {}, bottoms);
    // For each diagonal, the bottoms that use it.
    using Some = std::bitset<4096>;
    std::uint64_t boards = 0;
    for (std::size_t first = 0; first < bottoms.size(); first += Some().size()) {
        const std::size_t count = std::min(Some().size(), bottoms.size() - first);
        std::vector<Some> users(128);
        for (std::size_t index = 0; index < count; ++index) {
            bottoms[first + index].for_each([&](int diagonal) { users[diagonal].set(index); });
        }
        for (const Used& top : tops) {
            Some attacked;
            top.for_each([&](int diagonal) { attacked |= users[diagonal]; });
            boards += count - attacked.count();
        }
    }
    return boards;
}

template <class Key>
void require_pairs_like_brute_force(int bits, std::mt19937_64& random) {
    const auto keys = [&](std::size_t count) {
        std::vector<Key> list(count + queens::detail::vector_slack);
        for (Key& key : list) {
            // NOLINTNEXTLINE(misc-redundant-expression): two draws
            key = static_cast<Key>(random() & random() & ((1ULL << bits) - 1));
        }
        return list;
    };
    const std::size_t some_count = 1 + random() % 1400;
    const std::size_t other_count = 1 + random() % 300;
    std::vector<Key> some = keys(some_count);
    std::vector<Key> others = keys(other_count);
    std::uint64_t pairs = 0;
    for (const Key one : std::span(some).first(some_count)) {
        for (const Key other : std::span(others).first(other_count)) {
            pairs += (one & other) == 0 ? 1 : 0;
        }
    }
    std::vector<Key> scratch(random() % 3000);
    REQUIRE(queens::detail::count_disjoint_pairs(std::span(some).first(some_count),
                                                 std::span(others).first(other_count), bits,
                                                 std::span(scratch)) == pairs);
}

}  // namespace

TEST_CASE("halves counts what vector does, with every band, and with and without symmetry") {
    for (int n = 0; n <= 10; ++n) {
        for (int band = n % 2; band <= std::min(n, 4); band += 2) {
            CAPTURE(n, band);
            const auto halves = queens::with_symmetry(search(Halves(n, band)));
            REQUIRE(halves.count().value() == by_vectors(n));
            REQUIRE(halves.use_pruners({}).threads(2).count().value() == by_vectors(n));
        }
    }
    CHECK_THROWS_AS(Halves(29), std::invalid_argument);
    CHECK_THROWS_AS(Halves(8, 1), std::invalid_argument);
    CHECK_THROWS_AS(Halves(26, 0), std::invalid_argument);
}

TEST_CASE("halves counts what vector does on each instruction set", "[heavy]") {
    for (int n = 11; n <= 14; ++n) {
        const Count expected = by_vectors(n);
        on_each_instruction_set([&] { REQUIRE(queens::with_symmetry(search(Halves(n))).count().value() == expected); });
    }
}

TEST_CASE("disjoint pairs are counted as brute force does, for every width of key") {
    std::mt19937_64 random(1);
    on_each_instruction_set([&] {
        for (const int bits : {0, 7, 30, 31, 32}) {
            require_pairs_like_brute_force<std::uint32_t>(bits, random);
        }
        for (const int bits : {33, 36, 37, 42, 43, 48}) {
            require_pairs_like_brute_force<std::uint64_t>(bits, random);
        }
    });
}

// No whole count of these sizes can be checked, so divisions are. The halves start on their own sides, where they have
// few placements, and are mixed only until there are boards.
TEST_CASE("divisions of large boards are counted as brute force does", "[heavy]") {
    std::mt19937_64 random(2);
    for (int n = 19; n <= Halves::max_size; ++n) {
        CAPTURE(n);
        const Halves halves(n);
        const queens::detail::Quarters quarters(n);
        Halves::State band = halves.root();
        while (halves.in_band(band)) {
            const int column = n / 2 + 1 + static_cast<int>(random() % 6);
            band = std::ranges::count(halves.moves(band), column) != 0 ? halves.child(band, column) : band;
        }
        std::vector<int> sides(std::popcount(band.free), Halves::bottom);
        std::fill_n(sides.begin(), sides.size() / 2, Halves::top);
        Division division{n, std::span(band.band).first(band.placed), 0, 0, n % 2 == 0 ? 0U : 0b100001000111U};
        do {
            const std::size_t place = random() % (sides.size() - 1);
            std::swap(sides[place], sides[place + 1]);
            Halves::State s = band;
            for (const int side : sides) {
                s = halves.child(s, side);
            }
            division.top = s.top;
            division.bottom = s.bottom;
        } while (count_boards(quarters, division) < 10);

        const std::uint64_t expected = brute_force(division);
        on_each_instruction_set([&] { REQUIRE(count_boards(quarters, division) == expected); });
        REQUIRE(count_boards(quarters, division, 40'000) == expected);
    }
}

}  // namespace queens_halves_test
