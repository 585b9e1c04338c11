// The strategy `scatter`: a random opening, a short search by `fewest-first` for the rest, and again if that fails.

#include <algorithm>
#include <optional>
#include <ranges>
#include <utility>

#include "backtrack/cli/errors.hpp"
#include "backtrack/problems/queens/first_by_scatter.hpp"
#include "numbering.hpp"
#include "output.hpp"
#include "strategies.hpp"

namespace backtrack::app {

namespace {

using queens::first_rows_to_leave;

cli::Answer solve(const SharedPuzzle& puzzle, const cli::Request& request) {
    const auto outcome = queens::first_by_scatter(puzzle, request.seed.value_or(0),
                                                  [&](const auto& search) { return request.apply(search); });
    cli::Answer answer{outcome.status(), outcome.statistics()};
    if (outcome.so_far()) {
        answer.solution = print_columns(*puzzle, *outcome.so_far(), request.format);
    }
    return answer;
}

analysis::Subject subject_of(const SharedPuzzle& puzzle, const cli::Request& request) {
    if (puzzle->empty_rows() <= first_rows_to_leave && !puzzle->is_torus()) {
        return solving_fewest_first(puzzle).runner(request).subject();
    }
    const auto opening = search(queens::Scatter(puzzle, first_rows_to_leave, request.seed.value_or(0)));
    const analysis::Subject first(request.apply(opening).shuffle({}).threads(1), analysis::First{},
                                  {[](int band) { return "band " + one_based(band); }});
    return with_caveat(first, "this is the tree of the first opening, whose solution may have rows left to fill");
}

void refuse_parts(const cli::Request& request) {
    if (request.depth_limit || request.is_shard) {
        throw cli::Unsupported("it runs several searches, so it has no use for --max-depth or --shard");
    }
}

}  // namespace

cli::Job scatter_job(const cli::Instance& instance) {
    const SharedPuzzle puzzle = puzzle_of(instance);
    if (puzzle->has_blocks()) {
        throw cli::Unsupported("it takes no blocked squares");
    }
    if (puzzle->is_torus() && puzzle->size() - puzzle->empty_rows() > 1) {
        throw cli::Unsupported("on a torus it takes at most one given queen");
    }
    cli::Task solving = cli::running(
        {.orderings = {std::string(cli::random_order)}, .draws = true, .vet = refuse_parts},
        [puzzle](const cli::Request& request, const cli::Emit&) { return solve(puzzle, request); },
        [puzzle](const cli::Request& request) { return subject_of(puzzle, request); });

    // With no runner at all, `compare` would set this strategy's one solution beside the others' counts.
    cli::Task counting = solving;
    counting.vet = [](const cli::Request&) { throw cli::Unsupported("it cannot count"); };
    return {std::move(solving), std::move(counting)};
}

}  // namespace backtrack::app
