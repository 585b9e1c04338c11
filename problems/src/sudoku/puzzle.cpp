#include "backtrack/problems/sudoku/puzzle.hpp"

#include <algorithm>
#include <array>
#include <stdexcept>
#include <utility>

namespace backtrack::sudoku {

namespace {

bool share_a_unit(const Puzzle& puzzle, int first, int second) {
    const int side = puzzle.side();
    const auto box_of = [&](int cell) {
        return std::pair(cell / side / puzzle.rows_of_box(), cell % side / puzzle.box);
    };
    return first / side == second / side || first % side == second % side || box_of(first) == box_of(second);
}

Conflict conflict_with(const Puzzle& puzzle, int cell) {
    int other = 0;
    while (puzzle.givens[other] != puzzle.givens[cell] || !share_a_unit(puzzle, other, cell)) {
        ++other;
    }
    return {other, cell};
}

}  // namespace

void validate(const Puzzle& puzzle) {
    if (std::min(puzzle.box, puzzle.rows_of_box()) < Puzzle::min_box ||
        std::max(puzzle.box, puzzle.rows_of_box()) > Puzzle::max_box) {
        throw std::invalid_argument("the side of a box must be from 2 to 5");
    }
    if (std::cmp_not_equal(puzzle.givens.size(), puzzle.cells()) || std::ranges::max(puzzle.givens) > puzzle.side()) {
        throw std::invalid_argument("a puzzle needs a digit from 1 to its side, or a 0, for each cell");
    }
}

std::optional<Conflict> find_conflict(const Puzzle& puzzle) {
    std::array<std::uint32_t, std::size_t{Puzzle::max_box} * Puzzle::max_box> in_column{};
    for (int band = 0, cell = 0; band < puzzle.box; ++band) {
        std::array<std::uint32_t, Puzzle::max_box> in_box{};
        for (int row = 0; row < puzzle.rows_of_box(); ++row) {
            std::uint32_t in_row = 0;
            for (int stack = 0, column = 0; stack < puzzle.rows_of_box(); ++stack) {
                for (; column < (stack + 1) * puzzle.box; ++column, ++cell) {
                    const std::uint32_t digit = 1U << puzzle.givens[cell] >> 1;
                    if (((in_row | in_column[column] | in_box[stack]) & digit) != 0) {
                        return conflict_with(puzzle, cell);
                    }
                    in_row |= digit;
                    in_column[column] |= digit;
                    in_box[stack] |= digit;
                }
            }
        }
    }
    return std::nullopt;
}

}  // namespace backtrack::sudoku
