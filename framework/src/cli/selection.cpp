#include "selection.hpp"

#include <fmt/core.h>

#include "backtrack/cli/errors.hpp"
#include "names.hpp"

namespace backtrack::cli::detail {

namespace {

Task task_for(Verb verb, Job job) {
    return std::move(verb == Verb::solve ? job.solve : verb == Verb::count ? job.count : job.list);
}

void require_options(const Task& task, const Invocation& invocation) {
    const Request& request = invocation.request;
    const std::string_view verb = name_of(invocation.verb);
    if (!task.run) {
        throw Unsupported(fmt::format("it cannot {}", verb));
    }
    for (const std::string& pruner : request.pruners.value_or(std::vector<std::string>{})) {
        if (!contains(task.pruners, pruner)) {
            throw Unsupported(
                fmt::format("it has no pruner '{}' for {}; its pruners: {}", pruner, verb, list_of(task.pruners)));
        }
    }
    if (request.ordering && !contains(task.orderings, *request.ordering)) {
        throw Unsupported(fmt::format("it has no ordering '{}' for {}; its orderings: {}", *request.ordering, verb,
                                      list_of(task.orderings)));
    }
    if (request.seed && !contains(task.orderings, random_order)) {
        throw Unsupported(fmt::format("it has no use for --seed in {}", verb));
    }
}

}  // namespace

Selection select_task(const Invocation& invocation, const Instance& instance) {
    std::string reasons;
    for (const Strategy& strategy : invocation.command->strategies) {
        if (invocation.strategy.value_or(strategy.name) != strategy.name) {
            continue;
        }
        try {
            Task task = task_for(invocation.verb, strategy.prepare(instance));
            require_options(task, invocation);
            return {strategy.name, std::move(task)};
        } catch (const Unsupported& refusal) {
            if (invocation.strategy) {
                throw UsageError(fmt::format("the strategy {} cannot do this: {}", strategy.name, refusal.what()));
            }
            reasons += fmt::format("\n  {}: {}", strategy.name, refusal.what());
        }
    }
    throw UsageError(fmt::format("no strategy of {} can do this{}", invocation.command->name, reasons));
}

}  // namespace backtrack::cli::detail
