// The deductions of `Bands`, with a lane for each cell and a bit for each of its candidates. One sweep applies every
// rule to all cells and digits, with no branch.
//
// A triad is the three cells that a box shares with a row, or with a column. The grid is three cubes: cube k has the
// cells whose column in their box is their row in it plus k, modulo 3. So the same lane of the three is a row's triad,
// and after a rotation of two of them it is a column's.

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <utility>

#include "band_board.hpp"
#include "band_rules.hpp"
#include "kernel.hpp"

// The x86 targets with no kernel stay on: an unoptimised build may choose one through code that another file compiled.
#define HWY_DISABLED_TARGETS (HWY_SVE | HWY_SVE2 | HWY_SVE_256 | HWY_SVE2_128 | HWY_RVV)
#include "backtrack/simd/targets.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "vector_kernel.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#if HWY_TARGET & (BACKTRACK_AVX512_TARGETS | HWY_AVX2)

#include "cube.inc"

HWY_BEFORE_NAMESPACE();
namespace backtrack::sudoku::detail::HWY_NAMESPACE {
namespace {

using State = VectorBands::State;
using Move = VectorBands::Move;
using Progress = VectorBands::Progress;

constexpr std::size_t cube_words = std::tuple_size_v<Lanes>;
constexpr unsigned all_digits = 0777;
constexpr unsigned last_rank = 127;

struct Layout {
    std::array<std::uint8_t, 81> word_of{};             ///< each cell's place in a state
    std::array<std::uint16_t, 3 * cube_words> ranks{};  ///< `last_rank` less the cell of each word; 0 if it is spare
    Lanes digits{};                                     ///< all of them, except in spare lanes
};

constexpr Layout make_layout() {
    Layout made;
    for (int cell = 0; cell < 81; ++cell) {
        const int row = cell / 9 % 3;
        const int lane = lane_of(cell / 27, row, cell % 9 / 3);
        made.word_of[cell] = static_cast<std::uint8_t>((cell + 3 - row) % 3 * cube_words + lane);
        made.ranks[made.word_of[cell]] = static_cast<std::uint16_t>(last_rank - cell);
        made.digits[lane] = all_digits;
    }
    return made;
}

constexpr Layout layout = make_layout();

/// A lane for each cell.
struct Grid {
    Cube first, second, third;
};

HWY_INLINE Grid load_grid(const std::uint16_t* words) {
    return {load(words), load(words + cube_words), load(words + 2 * cube_words)};
}

/// The same cells, with the lines of all three cubes as columns.
HWY_INLINE Grid by_columns(const Grid& grid) {
    return {grid.first, rotated<0, 2, 0>(grid.second), rotated<0, 1, 0>(grid.third)};
}

/// Gives each cell the value of its column's triad.
HWY_INLINE Grid from_columns(const Cube& triads) {
    return {triads, rotated<0, 1, 0>(triads), rotated<0, 2, 0>(triads)};
}

HWY_INLINE Cube united(const Grid& grid) { return grid.first | grid.second | grid.third; }

HWY_INLINE Cube rest_of_row(const Cube& triads) { return rotated<0, 0, 1>(triads) | rotated<0, 0, 2>(triads); }
HWY_INLINE Cube rest_of_column(const Cube& triads) { return rotated<1, 0, 0>(triads) | rotated<2, 0, 0>(triads); }

// A digit can be in a triad only if the other two lines and boxes of its band, or its stack, can still be paired.

HWY_INLINE Cube paired_in_bands(const Cube& triads) {
    return triads & ((rotated<0, 1, 1>(triads) & rotated<0, 2, 2>(triads)) |
                     (rotated<0, 1, 2>(triads) & rotated<0, 2, 1>(triads)));
}

HWY_INLINE Cube paired_in_stacks(const Cube& triads) {
    return triads & ((rotated<1, 1, 0>(triads) & rotated<2, 2, 0>(triads)) |
                     (rotated<1, 2, 0>(triads) & rotated<2, 1, 0>(triads)));
}

HWY_INLINE Cube naked_singles(const Cube& cells) { return if_zero(without_lowest_bit(cells), cells, filled(0)); }

/// One sweep. The result is 0 in every lane unless the position proves impossible.
HWY_INLINE Cube sweep(Grid& grid) {
    const Grid naked{naked_singles(grid.first), naked_singles(grid.second), naked_singles(grid.third)};
    const Cube rows = paired_in_bands(united(grid) & ~rest_of_row(united(naked)));
    const Grid columns =
        from_columns(paired_in_stacks(united(by_columns(grid)) & ~rest_of_column(united(by_columns(naked)))));
    const Grid kept{grid.first & rows & columns.first & ~(naked.second | naked.third),
                    grid.second & rows & columns.second & ~(naked.first | naked.third),
                    grid.third & rows & columns.third & ~(naked.first | naked.second)};

    // After the pairing, a hidden single of a box or a column is one of its row too.
    const Cube elsewhere = rest_of_row(rows);
    const Cube several = (kept.first & kept.second) | (kept.third & (kept.first | kept.second));
    const Cube alone = ~(elsewhere | several);
    const Grid hidden{kept.first & alone, kept.second & alone, kept.third & alone};
    grid = {if_zero(hidden.first, kept.first, hidden.first), if_zero(hidden.second, kept.second, hidden.second),
            if_zero(hidden.third, kept.third, hidden.third)};

    const Cube digits = load(layout.digits.data());
    const Cube empty_cells = if_zero(lesser(lesser(kept.first, kept.second), kept.third), digits, filled(0));
    const Cube missing_from_row = (rows | elsewhere) ^ digits;
    return empty_cells | missing_from_row | without_lowest_bit(hidden.first) | without_lowest_bit(hidden.second) |
           without_lowest_bit(hidden.third);
}

/// Sweeps until nothing changes. False if the position is impossible.
HWY_INLINE bool deduce(Grid& grid) {
    for (;;) {
        const Grid before = grid;
        if (any(sweep(grid))) {
            return false;
        }
        if (!any((before.first ^ grid.first) | (before.second ^ grid.second) | (before.third ^ grid.third))) {
            return true;
        }
    }
}

/// A cell's score is 0 if it is filled, and `one_open_cell` if it has more than two candidates. With two, it is that
/// much for itself and for each open peer, plus its rank.
constexpr unsigned one_open_cell = last_rank + 1;

HWY_INLINE Cube openness(const Cube& cells) {
    return if_zero(without_lowest_bit(cells), filled(0), filled(one_open_cell));
}

HWY_INLINE Cube score(const Cube& cells, const Cube& with_two) {
    const Cube more = without_lowest_bit(cells);
    return if_zero(more, filled(0), if_zero(without_lowest_bit(more), with_two, filled(one_open_cell)));
}

HWY_INLINE unsigned best_score(const Grid& grid) {
    const Grid open{openness(grid.first), openness(grid.second), openness(grid.third)};
    const Grid turned = by_columns(open);
    const Cube rows = open.first + open.second + open.third;
    const Cube columns = turned.first + turned.second + turned.third;
    const Cube in_row_or_box =
        rows + rotated<0, 0, 1>(rows) + rotated<0, 0, 2>(rows) + rotated<0, 1, 0>(rows) + rotated<0, 2, 0>(rows);
    const Grid in_column = from_columns(rotated<1, 0, 0>(columns) + rotated<2, 0, 0>(columns));
    const Grid ranks = load_grid(layout.ranks.data());
    return greatest(greater(greater(score(grid.first, in_row_or_box + in_column.first + ranks.first),
                                    score(grid.second, in_row_or_box + in_column.second + ranks.second)),
                            score(grid.third, in_row_or_box + in_column.third + ranks.third)));
}

/// Few positions have no cell with two candidates.
HWY_NOINLINE Move guess_on_bitboards(const State& state) {
    boards::Places places{};
    for (int cell = 0; cell < 81; ++cell) {
        for (const int digit : bit_indices(unsigned{state.words[layout.word_of[cell]]})) {
            places[digit] |= boards::only(cell);
        }
    }
    return boards::settled(places).guess;
}

HWY_INLINE State settled(Grid grid, const Kernel* kernel) {
    const bool possible = deduce(grid);
    State state;
    store(grid.first, state.words.data());
    store(grid.second, state.words.data() + cube_words);
    store(grid.third, state.words.data() + 2 * cube_words);
    for (std::size_t word = 3 * cube_words; word < state.words.size(); ++word) {
        state.words[word] = 0;
    }
    state.kernel = kernel;
    state.guess = {};
    if (!possible) {
        state.progress = Progress::impossible;
        return state;
    }
    const unsigned best = best_score(grid);
    state.progress = best == 0 ? Progress::solved : Progress::open;
    if (best > one_open_cell) {
        const unsigned cell = last_rank - (best & last_rank);
        const int digit = std::countr_zero(state.words[layout.word_of[cell]]) + 1;
        state.guess = {static_cast<std::uint8_t>(cell), static_cast<std::uint8_t>(digit), true};
    } else if (best != 0) {
        state.guess = guess_on_bitboards(state);
    }
    return state;
}

State child(const State& state, Move move) {
    const Grid grid = load_grid(state.words.data());
    const Grid ranks = load_grid(layout.ranks.data());
    const Cube rank = filled(last_rank - move.cell);
    const Cube kept = filled((1U << (move.digit - 1)) ^ (move.holds ? 0 : all_digits));
    return settled({if_zero(ranks.first ^ rank, grid.first & kept, grid.first),
                    if_zero(ranks.second ^ rank, grid.second & kept, grid.second),
                    if_zero(ranks.third ^ rank, grid.third & kept, grid.third)},
                   state.kernel);
}

Digits digits(const State& state) {
    static constexpr auto only_candidate = [] {
        std::array<std::uint8_t, all_digits + 1> table{};
        for (std::uint8_t digit = 1; digit <= 9; ++digit) {
            table[1U << (digit - 1)] = digit;
        }
        return table;
    }();
    Digits found(81);
    std::uint8_t* const cells = found.data();
    for (int cell = 0; cell < 81; ++cell) {
        cells[cell] = only_candidate[state.words[layout.word_of[cell]]];
    }
    return found;
}

State root(std::span<const std::uint8_t, 81> givens);

constexpr Kernel kernel{root, child, digits};

State root(std::span<const std::uint8_t, 81> givens) {
    static constexpr std::array<std::uint16_t, 10> candidates{all_digits, 1, 2, 4, 8, 16, 32, 64, 128, 256};
    std::array<std::uint16_t, 3 * cube_words> words{};
#pragma GCC unroll 81
    for (int cell = 0; cell < 81; ++cell) {
        words[layout.word_of[cell]] = candidates[givens[cell]];
    }
    return settled(load_grid(words.data()), &kernel);
}

}  // namespace

const Kernel* kernel_of_target() { return &kernel; }

}  // namespace backtrack::sudoku::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#else

namespace backtrack::sudoku::detail::HWY_NAMESPACE {

const Kernel* kernel_of_target() { return nullptr; }

}  // namespace backtrack::sudoku::detail::HWY_NAMESPACE

#endif

#if HWY_ONCE
namespace backtrack::sudoku::detail {

HWY_EXPORT(kernel_of_target);

const Kernel* vector_kernel() { return HWY_DYNAMIC_DISPATCH(kernel_of_target)(); }

}  // namespace backtrack::sudoku::detail
#endif
