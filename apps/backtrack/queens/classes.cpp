// `count queens --unique`.

#include <algorithm>
#include <array>
#include <string>

#include "backtrack/cli/errors.hpp"
#include "backtrack/problems/queens/classes.hpp"
#include "strategies.hpp"

namespace backtrack::app {

namespace {

cli::Answer count_classes(const SharedPuzzle& puzzle, const cli::Task& all, const cli::Request& request) {
    const auto count_all = [&] {
        const cli::Answer answer = all.run(request, {});
        return Outcome<Count>(answer.count, answer.status, answer.statistics);
    };
    // The pruners, the ordering and the device that were named are those of the strategy.
    cli::Request plain = request;
    plain.pruners.reset();
    plain.ordering.reset();
    plain.device.reset();
    const Outcome<Count> outcome =
        queens::count_classes(puzzle, count_all, [&](const auto& search) { return plain.apply(search); });
    return {outcome.status(), outcome.statistics(), outcome.so_far()};
}

}  // namespace

cli::Task counting_as_asked(const cli::Instance& instance, cli::Task all) {
    const SharedPuzzle puzzle = puzzle_of(instance);
    const queens::Symmetries symmetries = symmetries_of(instance, *puzzle);
    if (symmetries.size() == 1) {
        return all;
    }
    cli::Task classes = all;
    classes.run = [=](const cli::Request& request, const cli::Emit&) { return count_classes(puzzle, all, request); };
    classes.vet = [vet = all.vet](const cli::Request& request) {
        if (request.solution_limit || request.depth_limit) {
            throw cli::Unsupported(
                "it works --unique out from several counts, so it has no use for --max-solutions or --max-depth");
        }
        if (vet) {
            vet(request);
        }
    };
    // An analysis takes one tree. That of the classes has no use for a card.
    classes.subject = [all, symmetries,
                       listed = masked_job(puzzle, symmetries).count.subject](const cli::Request& request) {
        if (request.device == Device::gpu) {
            return in_classes_of(all.subject(request), symmetries.size());
        }
        return with_caveat(listed(request),
                           "this is the tree of list --unique; count --unique takes about as long as count");
    };
    return classes;
}

}  // namespace backtrack::app
