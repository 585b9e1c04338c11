#pragma once

// What a person sees in pencil marks: as tests of one placement in an empty cell, and as deductions.

#include <array>
#include <cstddef>
#include <optional>

#include "backtrack/problems/sudoku/grid.hpp"

namespace backtrack::sudoku {

/// Whether the digit is the last candidate of a peer.
bool spoils_naked_single(const Grid& grid, Placement placement);

/// Whether another digit has no place but this cell in its row, its column or its box.
bool spoils_hidden_single(const Grid& grid, Placement placement);

/// Whether another box needs the digit on this cell's row or column, or another row or column needs it in this box.
bool spoils_locked_candidate(const Grid& grid, Placement placement);

/// How many peers would lose a candidate.
int rivals(const Grid& grid, Placement placement);

/// Fills singles and strikes locked candidates until nothing changes. The first `settled` changes of the grid's
/// history must have had that done. False if the grid is found to have no solution.
bool deduce(Grid& grid, std::size_t settled);

/// The places of the first digit that has just two in a row, a column or a box.
std::optional<std::array<Placement, 2>> two_places(const Grid& grid);

}  // namespace backtrack::sudoku
