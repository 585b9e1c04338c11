#pragma once

#include <span>

#include "backtrack/problems/sudoku/puzzle_file.hpp"
#include "line.hpp"

namespace backtrack::sudoku::reading {

/// The puzzle whose cells `lines` hold, which must be as many as `box` asks for. Tells which symbols it uses from
/// those that it has, and throws InputError for one that is not among them.
WrittenPuzzle decode(std::span<const Line> lines, int box);

}  // namespace backtrack::sudoku::reading
