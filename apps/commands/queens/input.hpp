#pragma once

// The puzzle that a command line of `queens` stands for.

#include <memory>

#include "backtrack/cli/command.hpp"
#include "backtrack/problems/queens/board_file.hpp"
#include "backtrack/problems/queens/puzzle.hpp"
#include "backtrack/problems/queens/symmetries.hpp"
#include "text_input.hpp"

namespace backtrack::app {

using SharedPuzzle = std::shared_ptr<const queens::Puzzle>;

InputFormats<queens::BoardFormat> board_formats();

/// The `read` of the command, for `--board`.
void read_queens(cli::Source& source);

/// From N or `--board`, with `--place` and `--toroidal`. Throws UsageError for a queen that cannot be placed.
SharedPuzzle puzzle_of(const cli::Instance& instance);

/// The same for a strategy with a limit. Throws Unsupported for a larger board.
SharedPuzzle puzzle_of(const cli::Instance& instance, int max_size);

/// Under `--unique` those of the puzzle, and otherwise the identity alone.
queens::Symmetries symmetries_of(const cli::Instance& instance, const queens::Puzzle& puzzle);

}  // namespace backtrack::app
