#pragma once

// The strategies of `queens`, and the tasks that they lend one another.

#include "backtrack/cli/command.hpp"
#include "input.hpp"

namespace backtrack::app {

cli::Job ranked_halves_job(const cli::Instance& instance);
cli::Job halves_job(const cli::Instance& instance);
cli::Job rows_job(const cli::Instance& instance);
cli::Job vector_job(const cli::Instance& instance);
cli::Job bitboard_job(const cli::Instance& instance);
cli::Job scatter_job(const cli::Instance& instance);
cli::Job fewest_first_job(const cli::Instance& instance);
cli::Job arrays_job(const cli::Instance& instance);
cli::Job constraints_job(const cli::Instance& instance);

/// `bitboard` for any puzzle of up to 32 rows.
cli::Job masked_job(const SharedPuzzle& puzzle, const queens::Symmetries& up_to);

/// `solve` by `fewest-first`.
cli::Task solving_fewest_first(const SharedPuzzle& puzzle);

/// `count` for `instance`, given any task that counts all solutions of its puzzle, of up to 32 rows: that same task,
/// or under `--unique` one that counts classes with its help.
cli::Task counting_as_asked(const cli::Instance& instance, cli::Task all);

}  // namespace backtrack::app
