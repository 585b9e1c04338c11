#pragma once

// The strategies of `queens`, and the tasks that they lend one another.

#include "backtrack/cli/command.hpp"
#include "input.hpp"

namespace backtrack::app {

cli::Job halves_job(const cli::Instance& instance);
cli::Job vector_job(const cli::Instance& instance);
cli::Job bitboard_job(const cli::Instance& instance);
cli::Job scatter_job(const cli::Instance& instance);
cli::Job fewest_first_job(const cli::Instance& instance);
cli::Job arrays_job(const cli::Instance& instance);

/// With fewer open squares in a row than this, on average, a board has few solutions or none.
inline constexpr int ample_room = 10;

/// `bitboard` for any puzzle of up to 32 rows.
cli::Job masked_job(const SharedPuzzle& puzzle, const queens::Symmetries& up_to);

/// `solve` by `fewest-first` of `begun`, which is `given` with more queens.
cli::Task finishing(const SharedPuzzle& begun, const SharedPuzzle& given);

/// Counts the solutions that `symmetry` maps to themselves.
cli::Task counting_fixed(const SharedPuzzle& puzzle, queens::Symmetry symmetry);

/// `count` for `instance`, given any task that counts all solutions of its puzzle, of up to 32 rows: that same task,
/// or under `--unique` one that counts classes with its help.
cli::Task counting_as_asked(const cli::Instance& instance, cli::Task all);

}  // namespace backtrack::app
