#pragma once

#include <cstdlib>
#include <memory>
#include <ranges>
#include <utility>
#include <vector>

#include "backtrack/backtrack.hpp"
#include "backtrack/problems/queens/puzzle.hpp"
#include "backtrack/problems/queens/symmetries.hpp"

namespace backtrack::queens {

/// The textbook model, for any puzzle: a queen goes into each empty row in turn, and a move is her column. Every
/// column is a move; the rules of `arrays()` are what keep queens off blocked squares, and the tree small.
class Arrays {
public:
    struct State {
        int row = 0;      ///< the next to fill
        int clashes = 0;  ///< how often a queen was put on a line that was taken

        // The queens on each line. With both `columns` and `diagonals` on, these are flags.
        std::vector<int> columns, diagonals, antidiagonals;

        std::vector<int> queens;  ///< each row's column, or `Puzzle::none`
    };

    explicit Arrays(std::shared_ptr<const Puzzle> puzzle, Symmetries up_to = {})
        : puzzle_(std::move(puzzle)), n_(puzzle_->size()), up_to_(std::move(up_to)) {}

    State root() const;

    bool is_solution(const State& s) const { return s.row == n_ && s.clashes == 0 && up_to_.is_least(s.queens); }

    auto moves(const State& s) const { return std::views::iota(0, s.row < n_ ? n_ : 0); }

    void apply(State& s, int column) const {
        put(s, {s.row, column});
        do {
            ++s.row;
        } while (is_given(s.row));
    }

    void undo(State& s, int column) const {
        do {
            --s.row;
        } while (is_given(s.row));
        s.queens[s.row] = Puzzle::none;
        s.clashes -= release(s.columns[column]) + release(s.diagonals[puzzle_->diagonal({s.row, column})]) +
                     release(s.antidiagonals[puzzle_->antidiagonal({s.row, column})]);
    }

    bool is_blocked(Square square) const { return puzzle_->is_blocked(square); }

    static bool column_taken(const State& s, int column) { return s.columns[column] != 0; }

    bool diagonal_taken(const State& s, Square square) const {
        return (s.diagonals[puzzle_->diagonal(square)] | s.antidiagonals[puzzle_->antidiagonal(square)]) != 0;
    }

    /// Whether some empty row has no square left.
    bool has_dead_row(const State& s) const;

    /// Twice a column's distance from the middle of the board.
    int off_centre(int column) const { return std::abs(2 * column - (n_ - 1)); }

private:
    bool is_given(int row) const { return row < n_ && puzzle_->columns()[row] != Puzzle::none; }

    void put(State& s, Square square) const {
        s.queens[square.row] = square.column;
        s.clashes += take(s.columns[square.column]) + take(s.diagonals[puzzle_->diagonal(square)]) +
                     take(s.antidiagonals[puzzle_->antidiagonal(square)]);
    }

    // Both return 1 if the line has another queen.
    static int take(int& queens) { return queens++ != 0 ? 1 : 0; }
    static int release(int& queens) { return --queens != 0 ? 1 : 0; }

    std::shared_ptr<const Puzzle> puzzle_;
    int n_;
    Symmetries up_to_;
};

/// The textbook model with its pruners `columns` and `diagonals` on, its pruner `lookahead` off, and its ordering
/// `middle-out` not in use.
inline auto arrays(std::shared_ptr<const Puzzle> puzzle, Symmetries up_to = {}) {
    using State = Arrays::State;
    const auto plain = search(Arrays(std::move(puzzle), std::move(up_to)));
    const Arrays& board = plain.problem();
    return plain.where([&board](const State& s, int column) { return !board.is_blocked({s.row, column}); })
        .prune_move_if("columns", [](const State& s, int column) { return Arrays::column_taken(s, column); })
        .prune_move_if("diagonals",
                       [&board](const State& s, int column) { return board.diagonal_taken(s, {s.row, column}); })
        .prune_state_if("lookahead", [&board](const State& s) { return board.has_dead_row(s); })
        .order_by("middle-out", [&board](const State&, int column) { return board.off_centre(column); })
        .use_pruners({"columns", "diagonals"})
        .use_ordering("natural");
}

/// The same for an empty board of `n` rows.
inline auto arrays(int n) { return arrays(std::make_shared<const Puzzle>(n)); }

}  // namespace backtrack::queens
