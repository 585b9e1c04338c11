#pragma once

#include <cstddef>
#include <ranges>
#include <stdexcept>
#include <vector>

#include "backtrack/backtrack.hpp"

namespace backtrack::queens {

/// The textbook model, for any n: a queen goes into each row in turn, and a move is her column. Every column is a
/// move; the pruners of `arrays()` are what keep the tree small.
class Arrays {
public:
    struct State {
        int row = 0;
        int clashes = 0;  ///< how often a queen was put on a line that was taken

        // The queens on each line. With both pruners on, these are flags.
        std::vector<int> columns, diagonals, antidiagonals;
    };

    explicit Arrays(int n) : n_(n) {
        if (n < 0) {
            throw std::invalid_argument("the board size must not be negative");
        }
    }

    State root() const {
        const auto size = static_cast<std::size_t>(n_);
        return {0, 0, std::vector<int>(size), std::vector<int>(2 * size), std::vector<int>(2 * size)};
    }

    bool is_solution(const State& s) const { return s.row == n_ && s.clashes == 0; }

    auto moves(const State& s) const { return std::views::iota(0, s.row < n_ ? n_ : 0); }

    void apply(State& s, int column) const {
        s.clashes += take(s.columns[column]) + take(s.diagonals[diagonal(s, column)]) +
                     take(s.antidiagonals[antidiagonal(s, column)]);
        ++s.row;
    }

    void undo(State& s, int column) const {
        --s.row;
        s.clashes -= release(s.columns[column]) + release(s.diagonals[diagonal(s, column)]) +
                     release(s.antidiagonals[antidiagonal(s, column)]);
    }

    static bool column_taken(const State& s, int column) { return s.columns[column] != 0; }

    bool diagonal_taken(const State& s, int column) const {
        return (s.diagonals[diagonal(s, column)] | s.antidiagonals[antidiagonal(s, column)]) != 0;
    }

private:
    static int diagonal(const State& s, int column) { return s.row + column; }
    int antidiagonal(const State& s, int column) const { return s.row - column + n_ - 1; }

    // Both return 1 if the line has another queen.
    static int take(int& queens) { return queens++ != 0 ? 1 : 0; }
    static int release(int& queens) { return --queens != 0 ? 1 : 0; }

    int n_;
};

/// The textbook model with its pruners, `columns` and `diagonals`.
inline auto arrays(int n) {
    const Arrays board(n);
    return search(board)
        .prune_move_if("columns", [](const Arrays::State& s, int column) { return Arrays::column_taken(s, column); })
        .prune_move_if("diagonals",
                       [board](const Arrays::State& s, int column) { return board.diagonal_taken(s, column); });
}

}  // namespace backtrack::queens
