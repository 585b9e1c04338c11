#pragma once

// Searches of `Cells`. Each offers the ordering `least-constraining`, and starts in the natural order.

#include "backtrack/problems/sudoku/cells.hpp"
#include "backtrack/problems/sudoku/techniques.hpp"
#include "backtrack/search.hpp"

namespace backtrack::sudoku {

/// With no pruner, which is all that `Method::deduction` needs.
inline auto plain(const Puzzle& puzzle, Method method) {
    return search(Cells(puzzle, method))
        .order_by("least-constraining",
                  [](const Cells::State& state, Placement move) { return rivals(state.grid, move); })
        .use_ordering("natural");
}

/// With the pruners `naked-singles`, `hidden-singles` and `locked-candidates`.
inline auto pruned(const Puzzle& puzzle, Method method) {
    using State = Cells::State;
    return plain(puzzle, method)
        .prune_move_if("naked-singles",
                       [](const State& state, Placement move) { return spoils_naked_single(state.grid, move); })
        .prune_move_if("hidden-singles",
                       [](const State& state, Placement move) { return spoils_hidden_single(state.grid, move); })
        .prune_move_if("locked-candidates",
                       [](const State& state, Placement move) { return spoils_locked_candidate(state.grid, move); });
}

}  // namespace backtrack::sudoku
