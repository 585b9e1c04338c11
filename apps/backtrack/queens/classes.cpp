// `count --unique` by Burnside's lemma: the number of classes is the mean, over the board's symmetries, of the
// solutions that each leaves unchanged. No reflection leaves any, and few survive a turn.

#include <algorithm>
#include <array>
#include <string>

#include "backtrack/cli/errors.hpp"
#include "series.hpp"
#include "strategies.hpp"

namespace backtrack::app {

namespace {

/// A turn, and how many symmetries leave the same solutions unchanged.
struct Turn {
    queens::Symmetry symmetry;
    int alike;
};

constexpr std::array turns{Turn{queens::half_turn, 1}, Turn{queens::quarter_turn, 2}};

/// Rounded up, so that a lower bound of the sum gives one of the mean.
Count divided(Count sum, int divisor) {
    Count quotient;
    int remainder = 0;
    for (const char digit : to_string(sum + (divisor - 1))) {
        remainder = 10 * remainder + (digit - '0');
        quotient = quotient * 10 + remainder / divisor;
        remainder %= divisor;
    }
    return quotient;
}

cli::Answer count_classes(const SharedPuzzle& puzzle, const queens::Symmetries& symmetries, const cli::Task& all,
                          const cli::Request& request) {
    TaskSeries series(request);
    cli::Answer answer = series.run(all, request);
    for (const auto& [symmetry, alike] : turns) {
        if (answer.status == Status::complete && symmetries.contains(symmetry)) {
            const cli::Task task = counting_fixed(puzzle, symmetry);
            cli::Request rest = series.rest();
            rest.pruners.reset();
            rest.ordering.reset();
            const cli::Answer fixed = series.run(task, rest);
            answer.status = fixed.status;
            answer.count += fixed.count * alike;
        }
    }
    answer.count = divided(answer.count, symmetries.size());
    return series.conclude(answer);
}

}  // namespace

cli::Task counting_as_asked(const cli::Instance& instance, cli::Task all) {
    const SharedPuzzle puzzle = puzzle_of(instance);
    const queens::Symmetries symmetries = symmetries_of(instance, *puzzle);
    if (symmetries.size() == 1) {
        return all;
    }
    cli::Task classes = all;
    classes.run = [=](const cli::Request& request, const cli::Emit&) {
        return count_classes(puzzle, symmetries, all, request);
    };
    classes.vet = [vet = all.vet](const cli::Request& request) {
        if (request.solution_limit || request.depth_limit) {
            throw cli::Unsupported(
                "it works --unique out from several counts, so it has no use for --max-solutions or --max-depth");
        }
        if (vet) {
            vet(request);
        }
    };
    // An analysis takes one tree, whose solutions must be the classes.
    classes.subject = [subject = masked_job(puzzle, symmetries).count.subject](const cli::Request& request) {
        return with_caveat(subject(request),
                           "this is the tree of list --unique; count --unique takes about as long as count");
    };
    return classes;
}

}  // namespace backtrack::app
