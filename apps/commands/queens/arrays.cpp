#include "backtrack/problems/queens/arrays.hpp"
#include "backtrack/cli/errors.hpp"
#include "numbering.hpp"
#include "output.hpp"
#include "strategies.hpp"

namespace backtrack::app {

namespace {

/// `lookahead` may take the square of the size in time at each node, and an ordering that much memory.
constexpr int max_size_with_extras = 2000;

void refuse_extras(const cli::Request& request) {
    if ((request.pruners && request.prunes("lookahead")) || request.ordering == "middle-out") {
        throw cli::Unsupported("lookahead and middle-out take N up to " + std::to_string(max_size_with_extras));
    }
}

}  // namespace

cli::Job arrays_job(const cli::Instance& instance) {
    const SharedPuzzle puzzle = puzzle_of(instance);
    cli::Job job = cli::job(queens::arrays(puzzle, symmetries_of(instance, *puzzle)),
                            queens_printer<queens::Arrays>(
                                puzzle, [](const auto& node) { return node.state.queens; }, one_based, in_next_row));
    if (puzzle->size() > max_size_with_extras) {
        job.solve.vet = job.count.vet = job.list.vet = refuse_extras;
    }
    return job;
}

}  // namespace backtrack::app
