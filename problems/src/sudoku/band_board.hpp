#pragma once

// Sets of the cells of a 9x9 grid. The compiler turns each operation into one on a 128-bit vector.

#include <array>
#include <bit>
#include <cstdint>

#include "backtrack/bits.hpp"
#include "backtrack/problems/sudoku/bands.hpp"

namespace backtrack::sudoku::boards {

using Board = Bands::Board;
using Words = std::array<std::uint32_t, 4>;
using Halves = std::array<std::uint64_t, 2>;

/// A row's nine cells, and a guard bit that keeps a borrow from the next row.
inline constexpr int row_bits = 10;
inline constexpr std::uint32_t each_row = 1U | 1U << row_bits | 1U << 2 * row_bits;
inline constexpr std::uint32_t guards = each_row << 9;
inline constexpr Board all_cells{guards - each_row, guards - each_row, guards - each_row, 0};

struct Tables {
    std::array<Words, 81> only{};
    std::array<Words, 81> peers{};
    std::array<Words, 27> units{};
};

inline constexpr Tables tables = [] {
    Tables made;
    const auto units_of = [](int cell) {
        return std::array{cell / 9, 9 + cell % 9, 18 + cell / 27 * 3 + cell % 9 / 3};
    };
    for (int cell = 0; cell < 81; ++cell) {
        made.only[cell][cell / 27] = 1U << (cell / 9 % 3 * row_bits + cell % 9);
        for (const int unit : units_of(cell)) {
            made.units[unit][cell / 27] |= made.only[cell][cell / 27];
        }
    }
    for (int cell = 0; cell < 81; ++cell) {
        for (const int unit : units_of(cell)) {
            for (int band = 0; band < 3; ++band) {
                made.peers[cell][band] |= made.units[unit][band] & ~made.only[cell][band];
            }
        }
    }
    return made;
}();

inline Board board_of(const Words& words) { return std::bit_cast<Board>(words); }
inline Board only(int cell) { return board_of(tables.only[cell]); }
inline Board peers(int cell) { return board_of(tables.peers[cell]); }

inline bool any(Board cells) {
    const auto [low, high] = std::bit_cast<Halves>(cells);
    return (low | high) != 0;
}

/// Without an instruction for it, std::popcount would be three calls.
inline int count(Board cells) {
    cells -= cells >> 1 & 0x55555555;
    cells = (cells & 0x33333333) + (cells >> 2 & 0x33333333);
    cells = (cells + (cells >> 4)) & 0x0F0F0F0F;
    return static_cast<int>((cells[0] + cells[1] + cells[2]) * 0x01010101U >> 24);
}

template <class Visit>
void for_each_cell(Board cells, const Visit& visit) {
    const auto cell_at = [](int bit) { return bit / 32 * 27 + bit % 32 - bit % 32 / row_bits; };
    for (const int bit : bit_indices(cells[0] | std::uint64_t{cells[1]} << 32)) {
        visit(cell_at(bit));
    }
    for (const int bit : bit_indices(cells[2])) {
        visit(cell_at(64 + bit));
    }
}

/// Each row gets the bits of the next in its band, and the last those of the first.
inline Board next_row(Board cells) { return cells >> row_bits | cells << 2 * row_bits; }

/// The same for bands.
inline Board next_band(Board cells) { return __builtin_shufflevector(cells, cells, 1, 2, 0, 3); }

/// One is taken from each row. An empty row loses its guard bit.
inline Board minus_one(Board cells) { return (cells | guards) - each_row; }

inline Board first_in_row(Board cells) { return cells & ~minus_one(cells); }

/// The whole of each row that has one of `cells`.
inline Board rows_of(Board cells) {
    const Board occupied = minus_one(cells) & guards;
    return occupied - (occupied >> 9);
}

inline Board alone_in_row(Board cells) { return cells & ~rows_of(cells & minus_one(cells)); }

}  // namespace backtrack::sudoku::boards
