// The strategy `scatter`: a random opening, a short search by `fewest-first` for the rest, and again if that fails.

#include <algorithm>
#include <optional>
#include <ranges>
#include <utility>

#include "backtrack/cli/errors.hpp"
#include "backtrack/problems/queens/fewest_first.hpp"
#include "backtrack/problems/queens/scatter.hpp"
#include "numbering.hpp"
#include "series.hpp"
#include "strategies.hpp"

namespace backtrack::app {

namespace {

using queens::Scatter;

constexpr int most_rows_to_leave = queens::FewestFirst::max_empty_rows;
constexpr int first_rows_to_leave = 100;
constexpr std::uint64_t nodes_for_each_row = 200;
constexpr int attempts = 16;

/// The seed goes into the model, and a tree with no branch has no work for a second thread.
auto opening(const SharedPuzzle& puzzle, int rows_to_leave, std::uint64_t seed, cli::Request request) {
    request.seed.reset();
    request.ordering.reset();
    request.threads = 1;
    return request.apply(search(Scatter(puzzle, rows_to_leave, seed)));
}

/// Whether the given queens attack all of some row or column. No opening fills that, so `begun` has it free.
bool has_dead_line(const queens::Puzzle& given, const queens::Puzzle& begun) {
    const auto places = std::views::iota(0, given.size());
    const auto is_dead_row = [&](int row) {
        return std::ranges::none_of(places, [&](int column) { return given.is_open({row, column}); });
    };
    const auto is_dead_column = [&](int column) {
        return std::ranges::none_of(places, [&](int row) { return given.is_open({row, column}); });
    };
    return std::ranges::any_of(begun.free_rows(), is_dead_row) ||
           std::ranges::any_of(begun.free_columns(), is_dead_column);
}

/// Nothing if this opening leads to no solution soon.
std::optional<cli::Answer> attempt(const SharedPuzzle& puzzle, int rows_to_leave, std::uint64_t seed,
                                   TaskSeries& series) {
    auto outcome = opening(puzzle, rows_to_leave, seed, series.rest()).first();
    series.add(outcome.statistics());
    if (!outcome.so_far()) {
        return cli::Answer{outcome.status()};
    }
    const auto begun = std::make_shared<const queens::Puzzle>(std::move(outcome).so_far()->state.board);
    if (begun->empty_rows() > most_rows_to_leave) {
        return std::nullopt;
    }
    const cli::Task task = finishing(begun, puzzle);
    cli::Request rest = series.rest();
    const std::uint64_t budget = nodes_for_each_row * (begun->empty_rows() + 1);
    const bool has_more = rest.node_limit.value_or(UINT64_MAX) > budget;
    rest.node_limit = has_more ? budget : rest.node_limit;
    cli::Answer answer = series.run(task, rest);
    if (!answer.solution && (answer.status == Status::complete || (answer.status == Status::node_limit && has_more))) {
        return has_dead_line(*puzzle, *begun) ? std::optional(cli::Answer{}) : std::nullopt;
    }
    return answer;
}

/// Each attempt leaves twice as many rows. Once that is all of them, the search is exhaustive.
cli::Answer solve(const SharedPuzzle& puzzle, const cli::Request& request) {
    TaskSeries series(request);
    for (int index = 0; index < attempts; ++index) {
        const int rows_to_leave = std::min(first_rows_to_leave << index, most_rows_to_leave);
        if (puzzle->empty_rows() <= rows_to_leave && !puzzle->is_torus()) {
            const cli::Task task = finishing(puzzle, puzzle);
            return series.conclude(series.run(task, series.rest()));
        }
        if (auto answer = attempt(puzzle, rows_to_leave, request.seed.value_or(0) + index, series)) {
            return series.conclude(std::move(*answer));
        }
    }
    throw cli::UsageError(std::to_string(attempts) + " random openings led to no solution; there may be none, but " +
                          "that can be proved only with up to " + std::to_string(most_rows_to_leave) + " empty rows");
}

analysis::Subject subject_of(const SharedPuzzle& puzzle, const cli::Request& request) {
    if (puzzle->empty_rows() <= first_rows_to_leave && !puzzle->is_torus()) {
        return finishing(puzzle, puzzle).subject(request);
    }
    const analysis::Subject first(opening(puzzle, first_rows_to_leave, request.seed.value_or(0), request),
                                  analysis::First{}, {[](int band) { return "band " + one_based(band); }});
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
    cli::Task solving{.orderings = {std::string(cli::random_order)},
                      .run = [puzzle](const cli::Request& request, const cli::Emit&) { return solve(puzzle, request); },
                      .subject = [puzzle](const cli::Request& request) { return subject_of(puzzle, request); },
                      .vet = refuse_parts,
                      .draws = true};

    // With no `run` at all, `compare` would set this strategy's one solution beside the others' counts.
    cli::Task counting = solving;
    counting.vet = [](const cli::Request&) { throw cli::Unsupported("it cannot count"); };
    return {std::move(solving), std::move(counting)};
}

}  // namespace backtrack::app
