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
        const cli::Answer answer = all.runner(request).run({});
        return Outcome<Count>(answer.count.saturated(), answer.status, answer.statistics);
    };
    // The pruners, the ordering and the device that were named are those of the strategy.
    cli::Request plain = request;
    plain.pruners.reset();
    plain.ordering.reset();
    plain.device.reset();
    return cli::answer(
        queens::count_classes(puzzle, count_all, [&](const auto& search) { return plain.apply(search); }));
}

}  // namespace

cli::Task counting_as_asked(const cli::Instance& instance, cli::Task all) {
    const SharedPuzzle puzzle = puzzle_of(instance);
    const queens::Symmetries symmetries = symmetries_of(instance, *puzzle);
    if (symmetries.size() == 1) {
        return all;
    }
    // An analysis takes one tree. That of the classes has no use for a card.
    const auto subject = [=](const cli::Request& request) {
        if (request.device == Device::gpu) {
            return in_classes_of(all.runner(request).subject(), symmetries.size());
        }
        return with_caveat(masked_job(puzzle, symmetries).count.runner(request).subject(),
                           "this is the tree of list --unique; count --unique takes about as long as count");
    };
    cli::Task classes = cli::running(
        all, [=](const cli::Request& request, const cli::Emit&) { return count_classes(puzzle, all, request); },
        subject);
    classes.vet = [vet = all.vet](const cli::Request& request) {
        if (request.solution_limit || request.depth_limit) {
            throw cli::Unsupported(
                "it works --unique out from several counts, so it has no use for --max-solutions or --max-depth");
        }
        if (vet) {
            vet(request);
        }
    };
    return classes;
}

}  // namespace backtrack::app
