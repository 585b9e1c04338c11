#include <string>

#include "backtrack/cli/errors.hpp"
#include "backtrack/problems/queens/fewest_first.hpp"
#include "commands.hpp"
#include "migrations/migrations.hpp"
#include "strategies.hpp"

namespace backtrack::app {

namespace {

constexpr int max_size_for_svg = queens::Puzzle::max_size_with_blocks;
constexpr int most_room_to_count = 32;

bool is_countless(const queens::Puzzle& puzzle) {
    return puzzle.empty_rows() > queens::FewestFirst::max_empty_rows || puzzle.room() > most_room_to_count;
}

void refuse_endless_count(const cli::Instance& instance, const cli::Request& request) {
    if (request.depth_limit || request.node_limit || request.solution_limit || request.time_limit) {
        return;
    }
    if (const SharedPuzzle puzzle = puzzle_of(instance); is_countless(*puzzle)) {
        throw cli::UsageError("a count of " + std::to_string(puzzle->empty_rows()) +
                              " queens would never end: choose N from 0 to 32, or set a limit such as --time-limit");
    }
}

void vet_solving(const cli::Instance& instance, const cli::Request& request) {
    if (instance.has("--unique")) {
        throw cli::UsageError("--unique is for count and list: solve gives one solution anyway");
    }
    if (request.format == cli::Format::svg && puzzle_of(instance)->size() > max_size_for_svg) {
        throw cli::UsageError("--format svg draws boards of up to " + std::to_string(max_size_for_svg) + " rows");
    }
}

/// `prepare` with the refusals that all strategies share.
auto guarded(cli::Job (*prepare)(const cli::Instance&)) {
    return [prepare](const cli::Instance& instance) {
        cli::Job job = prepare(instance);
        job.solve.vet = [instance, vet = job.solve.vet](const cli::Request& request) {
            vet_solving(instance, request);
            if (vet) {
                vet(request);
            }
        };
        if (!instance.has("--board") && (instance.has("--encoding") || instance.text("--input-format") != "auto")) {
            job.solve.vet = job.count.vet = job.list.vet = [](const cli::Request&) {
                throw cli::UsageError("--input-format and --encoding are for the file of --board");
            };
        }
        if (job.count.runner) {  // not in `vet`, since such a count can still be estimated
            job.count = cli::running(
                job.count, [instance, runner = job.count.runner](const cli::Request& request, const cli::Emit& emit) {
                    refuse_endless_count(instance, request);
                    return runner(request).run(emit);
                });
        }
        return job;
    };
}

}  // namespace

cli::Command queens_command() {
    return {
        .name = "queens",
        .summary = "N queens on an N by N board, none attacking another",
        .parameters = {cli::unless("--board", cli::number("N", "the size of the board", 0, queens::Puzzle::max_size)),
                       cli::file("--board", "boards to complete: Q is a queen, . is free and X is blocked"),
                       cli::texts("--place", "ROW,COL", "a given queen, counted from 1"),
                       cli::flag("--unique", "one solution of each class under the board's symmetries"),
                       cli::flag("--toroidal", "diagonals wrap round the edges"), board_formats().option(),
                       encoding_option()},
        .strategies =
            {{"ranked-halves", "halves with all eight symmetries; even N up to 28", guarded(ranked_halves_job)},
             {"halves", "counts by joining top and bottom half-boards; N up to 28", guarded(halves_job)},
             {"rows", "counts the bitboard's tree with no symmetry; N up to 11", guarded(rows_job)},
             {"vector", "the bitboard's tree, counted on vector instructions; N up to 32", guarded(vector_job)},
             {"bitboard", "three words of state; N up to 32", guarded(bitboard_job)},
             {"scatter", "solves large boards: most rows at random, the last by fewest-first", guarded(scatter_job)},
             {"fewest-first", "fills the row or column with the fewest free squares; up to 2000 empty rows",
              guarded(fewest_first_job)},
             {"constraints", "a variable for each row, under three all_different; N up to 1000",
              guarded(constraints_job)},
             {"arrays", "the textbook model: a flag for each column and diagonal", guarded(arrays_job)}},
        .read = read_queens,
        .examples = {"count queens 18", "list queens 6 --format json", "solve queens 1000000",
                     "solve queens 8 --place 4,2 --place 5,4 --format svg", "count queens 12 --unique",
                     "count queens 8 --strategy arrays --prune columns --stats", "compare queens 10", "check queens 6",
                     "estimate queens 27", "tree queens 4"},
        .migrate = migrations::migrate_queens};
}

}  // namespace backtrack::app
