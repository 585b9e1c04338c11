#pragma once

// A solution as each row's column, from 0, and as a picture.

#include <bit>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "backtrack/problems/queens/arrays.hpp"
#include "backtrack/problems/queens/bitboard.hpp"

namespace backtrack::queens {

inline std::vector<int> columns(const SolutionOf<Arrays>& solution) { return solution.state.queens; }

inline std::vector<int> columns(const SolutionOf<Bitboard>& solution) {
    std::vector<int> found;
    found.reserve(solution.moves.size());
    for (const std::uint32_t queen : solution.moves) {
        found.push_back(std::countr_zero(queen));
    }
    return found;
}

/// The board in `Q` and `.`, with a line feed between rows. A column of -1 is an empty row.
inline std::string draw(std::span<const int> columns) {
    const std::size_t width = columns.size() + 1;
    std::string board(columns.size() * width, '.');
    for (std::size_t row = 0; row < columns.size(); ++row) {
        if (columns[row] >= 0) {
            board[row * width + static_cast<std::size_t>(columns[row])] = 'Q';
        }
        board[row * width + columns.size()] = '\n';
    }
    if (!board.empty()) {
        board.pop_back();
    }
    return board;
}

}  // namespace backtrack::queens
