#include "backtrack/simd/targets.hpp"
// It sets Highway up, so it comes first.
#include <hwy/targets.h>

#include <algorithm>
#include <bitset>
#include <random>

#include "backtrack/problems/queens/border_first.hpp"
#include "backtrack/problems/queens/halves.hpp"
#include "backtrack/problems/queens/ranked_halves.hpp"
#include "backtrack/simd/vector_search.hpp"
#include "disjoint_pairs.hpp"
#include "division.hpp"
#include "plain_count.hpp"
#include "support/catch.hpp"

namespace queens_halves_test {

using namespace backtrack;
using queens::Halves;
using queens::RankedHalves;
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

void require_pairs_like_brute_force(int bits, std::size_t some_count, std::size_t other_count,
                                    std::mt19937_64& random) {
    CAPTURE(bits, some_count, other_count);
    const auto draw = [&](std::size_t count) {
        std::vector<std::uint64_t> list(count);
        for (std::uint64_t& key : list) {
            // NOLINTNEXTLINE(misc-redundant-expression): two draws
            key = random() & random() & ((1ULL << bits) - 1);
        }
        return list;
    };
    const auto stored = [bits](const std::vector<std::uint64_t>& list, queens::detail::KeyStore& store) {
        const queens::detail::Keys keys = store.reserve(list.size(), bits);
        for (std::size_t index = 0; index < list.size(); ++index) {
            keys.low[index] = static_cast<std::uint32_t>(list[index]);
            if (keys.high != nullptr) {
                keys.high[index] = static_cast<std::uint32_t>(list[index] >> 32);
            }
        }
        return keys;
    };
    const std::vector<std::uint64_t> some = draw(some_count);
    const std::vector<std::uint64_t> others = draw(other_count);
    std::uint64_t pairs = 0;
    for (const std::uint64_t one : std::span(some)) {
        for (const std::uint64_t other : std::span(others)) {
            pairs += (one & other) == 0 ? 1 : 0;
        }
    }
    on_each_instruction_set([&] {
        std::array<queens::detail::KeyStore, 2> stores;
        REQUIRE(count_disjoint_pairs(stored(some, stores[0]), stored(others, stores[1]), bits) == pairs);
    });
}

template <class Model>
void require_each_division_like_its_recount(const Model& model) {
    std::vector<Halves::State> open{model.root()};
    while (!open.empty()) {
        const Halves::State s = open.back();
        open.pop_back();
        if (model.is_solution(s)) {
            REQUIRE(model.recount(s, [] { return false; }) == model.multiplicity(s));
        }
        for (const int move : model.moves(s)) {
            open.push_back(model.child(s, move));
        }
    }
}

}  // namespace

TEST_CASE("ranked halves counts what vector does, with every band, and with and without symmetry") {
    for (int n = 0; n <= 10; n += 2) {
        for (int band = 0; band <= std::min(n, n < 10 ? 4 : 2); band += 2) {
            CAPTURE(n, band);
            const auto ranked = queens::with_symmetry(search(RankedHalves(n, band)));
            REQUIRE(ranked.count().value() == by_vectors(n));
            REQUIRE(ranked.use_pruners({}).threads(2).count().value() == by_vectors(n));
        }
    }
    CHECK_THROWS_AS(RankedHalves(9), std::invalid_argument);
    CHECK_THROWS_AS(RankedHalves(30), std::invalid_argument);
    CHECK_THROWS_AS(RankedHalves(8, 1), std::invalid_argument);
}

TEST_CASE("each division of a small board has the boards that plain backtracking finds") {
    require_each_division_like_its_recount(Halves(7));
    require_each_division_like_its_recount(Halves(7, 3));
    require_each_division_like_its_recount(Halves(8));
    require_each_division_like_its_recount(RankedHalves(8));
    require_each_division_like_its_recount(RankedHalves(8, 2));
    require_each_division_like_its_recount(RankedHalves(6, 4));
}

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
        on_each_instruction_set([&] {
            REQUIRE(queens::with_symmetry(search(Halves(n))).count().value() == expected);
            if (n % 2 == 0) {
                REQUIRE(queens::with_symmetry(search(RankedHalves(n, n == 12 ? 2 : 0))).count().value() == expected);
            }
        });
    }
}

TEST_CASE("disjoint pairs are counted as brute force does, for every width of key") {
    std::mt19937_64 random(1);
    for (const int bits : {0, 7, 24, 25, 27, 30, 32, 33, 34, 41, 48}) {
        const std::size_t some = 1 + random() % 1400;
        require_pairs_like_brute_force(bits, some, 1 + random() % 600, random);
    }
    for (const std::size_t some : {0, 1, 24, 25, 256, 257, 512, 513}) {
        require_pairs_like_brute_force(20, some, 513, random);
    }
}

// No whole count of these sizes can be checked, so divisions are. The halves start on their own sides, where they have
// few placements, and are mixed only until there are boards.
TEST_CASE("divisions of large boards are counted as brute force does", "[heavy]") {
    std::mt19937_64 random(2);
    for (int n = 19; n <= Halves::max_size; ++n) {
        CAPTURE(n);
        const Halves halves(n);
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
            division.is_ranked = n % 2 == 0;
        } while (count_boards(division) < 10);

        division.is_ranked = false;
        const std::uint64_t expected = brute_force(division);
        on_each_instruction_set([&] { REQUIRE(count_boards(division) == expected); });
        if (n % 2 == 0) {
            const auto ranked = count_plainly(division, queens::detail::Weighing::by_ranks, [] { return false; });
            division.is_ranked = true;
            on_each_instruction_set([&] { REQUIRE(ranked == Count(count_boards(division))); });
        }
    }
}

}  // namespace queens_halves_test
