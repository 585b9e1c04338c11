#include "backtrack/problems/queens/symmetries.hpp"

#include <algorithm>

namespace backtrack::queens {

namespace {

/// The column of the queen that `symmetry` brings to `row`.
int column_in_image(std::span<const int> columns, Symmetry symmetry, int row) {
    const int size = static_cast<int>(columns.size());
    const int line = symmetry.flips_rows ? size - 1 - row : row;
    const int from = symmetry.transposes ? static_cast<int>(std::ranges::find(columns, line) - columns.begin()) : line;
    return symmetry({from, columns[from]}, size).column;
}

}  // namespace

bool has_symmetry(const Puzzle& puzzle, Symmetry symmetry) {
    const int size = puzzle.size();
    for (int row = 0; row < size; ++row) {
        if (const int column = puzzle.columns()[row]; column != Puzzle::none) {
            const Square image = symmetry({row, column}, size);
            if (puzzle.columns()[image.row] != image.column) {
                return false;
            }
        }
        for (int column = 0; puzzle.has_blocks() && column < size; ++column) {
            if (puzzle.is_blocked({row, column}) != puzzle.is_blocked(symmetry({row, column}, size))) {
                return false;
            }
        }
    }
    return true;
}

Symmetries::Symmetries(const Puzzle& puzzle) {
    for (int flips = 1; flips < 8 && puzzle.size() > 1; ++flips) {
        const Symmetry symmetry{(flips & 4) != 0, (flips & 2) != 0, (flips & 1) != 0};
        if (has_symmetry(puzzle, symmetry)) {
            others_.push_back(symmetry);
        }
    }
}

bool Symmetries::contains(Symmetry symmetry) const {
    return symmetry == Symmetry{} || std::ranges::find(others_, symmetry) != others_.end();
}

bool Symmetries::is_least(std::span<const int> columns) const {
    return std::ranges::all_of(others_, [&](Symmetry symmetry) {
        for (int row = 0; row < std::ssize(columns); ++row) {
            if (const int column = column_in_image(columns, symmetry, row); column != columns[row]) {
                return column > columns[row];
            }
        }
        return true;
    });
}

}  // namespace backtrack::queens
