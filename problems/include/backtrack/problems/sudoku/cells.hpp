#pragma once

// The model for every size: choose an empty cell, and try each of its candidates.

#include <bit>
#include <cstddef>
#include <vector>

#include "backtrack/bits.hpp"
#include "backtrack/problems/sudoku/grid.hpp"
#include "backtrack/problems/sudoku/techniques.hpp"

namespace backtrack::sudoku {

enum class Method {
    first_empty,        ///< fills the cells in reading order
    fewest_candidates,  ///< fills the first cell that has the fewest
    deduction,          ///< makes every deduction after each move, and guesses only when there is none left
};

class Cells {
public:
    using Move = Placement;

    struct State {
        Grid grid;
        std::vector<std::size_t> before_move{};  ///< the length of the grid's history before each move
        bool possible = true;

        bool operator==(const State&) const = default;
    };

    /// Throws std::invalid_argument unless the puzzle is valid.
    Cells(Puzzle puzzle, Method method);

    State root() const;
    bool is_solution(const State& state) const { return state.possible && state.grid.is_full(); }

    void for_each_move(const State& state, auto&& yield) const {
        const Grid& grid = state.grid;
        if (!state.possible || grid.is_full()) {
            return;
        }
        const int cell = next_cell(grid);
        const bool wide = method_ == Method::deduction && std::popcount(grid.candidates(cell)) > 2;
        if (const auto places = wide ? two_places(grid) : std::nullopt) {
            yield(places->front());
            yield(places->back());
            return;
        }
        for (const int index : bit_indices(grid.candidates(cell))) {
            yield(Placement{cell, index + 1});
        }
    }

    void apply(State& state, Placement move) const {
        state.before_move.push_back(state.grid.history().size());
        state.grid.place(move);
        state.possible = method_ != Method::deduction || deduce(state.grid, state.before_move.back());
    }

    void undo(State& state, Placement /*move*/) const {
        state.grid.roll_back(state.before_move.back());
        state.before_move.pop_back();
        state.possible = true;
    }

    /// The digits of the filled cells.
    static Digits digits(const State& state) { return state.grid.digits(); }

private:
    int next_cell(const Grid& grid) const;

    Puzzle puzzle_;
    Method method_;
};

}  // namespace backtrack::sudoku
