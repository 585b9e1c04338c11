#include "backtrack/problems/sudoku/cells.hpp"

#include <algorithm>
#include <limits>
#include <utility>

namespace backtrack::sudoku {

namespace {

int first_empty(const Grid& grid) {
    int cell = 0;
    while (!grid.is_empty(cell)) {
        ++cell;
    }
    return cell;
}

int fewest_candidates(const Grid& grid) {
    int best = 0;
    int fewest = std::numeric_limits<int>::max();
    for (int cell = 0; cell < grid.cells() && fewest != 0; ++cell) {
        if (grid.is_empty(cell) && std::popcount(grid.candidates(cell)) < fewest) {
            best = cell;
            fewest = std::popcount(grid.candidates(cell));
        }
    }
    return best;
}

/// Of the cells with as many candidates as `first`, which is the first of them, the one with the most empty peers.
int busiest_like(const Grid& grid, int first) {
    const int candidates = std::popcount(grid.candidates(first));
    int best = first;
    std::ptrdiff_t most = 0;
    for (int cell = first; cell < grid.cells(); ++cell) {
        if (grid.is_empty(cell) && std::popcount(grid.candidates(cell)) == candidates) {
            const auto empty_peers =
                std::ranges::count_if(grid.geometry().peers[cell], [&](int peer) { return grid.is_empty(peer); });
            if (empty_peers > most) {
                best = cell;
                most = empty_peers;
            }
        }
    }
    return best;
}

}  // namespace

Cells::Cells(Puzzle puzzle, Method method) : puzzle_(std::move(puzzle)), method_(method) { validate(puzzle_); }

Cells::State Cells::root() const {
    State state{Grid(puzzle_)};
    state.possible = !find_conflict(puzzle_) && (method_ != Method::deduction || deduce(state.grid, 0));
    return state;
}

int Cells::next_cell(const Grid& grid) const {
    if (method_ == Method::first_empty) {
        return first_empty(grid);
    }
    const int cell = fewest_candidates(grid);
    return method_ == Method::deduction ? busiest_like(grid, cell) : cell;
}

}  // namespace backtrack::sudoku
