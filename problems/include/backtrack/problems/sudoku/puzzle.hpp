#pragma once

#include <cstdint>
#include <optional>
#include <vector>

namespace backtrack::sudoku {

/// A grid's digits row by row. They count from 1, and 0 is an empty cell.
using Digits = std::vector<std::uint8_t>;

/// A grid to fill so that each row, column and box has every digit once.
struct Puzzle {
    static constexpr int min_box = 2;
    static constexpr int max_box = 5;

    int box = 3;  ///< the width of a box: 3 for a 9x9 grid
    Digits givens = Digits(81);
    std::optional<int> box_height{};  ///< if that differs, as 2 does in a 6x6 grid

    int rows_of_box() const { return box_height.value_or(box); }
    int side() const { return box * rows_of_box(); }
    int cells() const { return side() * side(); }
};

/// Two cells of one row, column or box that are given the same digit.
struct Conflict {
    int first;
    int second;
};

/// Throws std::invalid_argument unless the sides of a box are from 2 to 5, and there is a digit or a 0 for each cell.
void validate(const Puzzle& puzzle);

/// The conflict that is met first in reading a valid puzzle. A puzzle that has one has no solution.
std::optional<Conflict> find_conflict(const Puzzle& puzzle);

}  // namespace backtrack::sudoku
