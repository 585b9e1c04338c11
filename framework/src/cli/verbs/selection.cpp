#include "selection.hpp"

#include <fmt/format.h>

#include "backtrack/cli/errors.hpp"
#include "cli/args/names.hpp"
#include "derived_tasks.hpp"

namespace backtrack::cli::detail {

namespace {

bool is_last_resort(const Selection& selection) { return selection.task.last_resort; }

}  // namespace

std::vector<Selection> select_rows(const Command& command, const std::vector<RowChoice>& rows, std::optional<Verb> verb,
                                   const Request& request, const Instance& instance) {
    std::vector<Selection> selections;
    for (const RowChoice& row : rows) {
        const Request own = varied(request, {row.pruners, row.ordering, row.method});
        selections.push_back(select_tasks({command, row.strategy, verb, own}, instance).front());
    }
    return std::ranges::any_of(selections, &Selection::solves_for_count)
               ? select_rows(command, rows, Verb::solve, request, instance)
               : selections;
}

Request varied(Request request, const analysis::Variation& variation) {
    request.pruners = variation.pruners ? variation.pruners : request.pruners;
    request.ordering = variation.ordering ? variation.ordering : request.ordering;
    request.method = variation.method ? variation.method : request.method;
    if (request.ordering == backtrack::detail::natural_order) {
        request.seed.reset();
    }
    return request;
}

std::string variant_of(const RowChoice& row) {
    std::vector<std::string> words;
    if (row.pruners) {
        words.push_back(row.pruners->empty() ? "with no pruner" : "with " + list_of(*row.pruners));
    }
    if (row.ordering) {
        words.push_back("order " + *row.ordering);
    }
    if (row.method) {
        words.push_back(analysis::detail::method_variant(*row.method));
    }
    return fmt::format("{}", fmt::join(words, "; "));
}

void require_options(const Task& task, std::string_view verb, const Request& request) {
    if (!task.runner) {
        throw Unsupported(fmt::format("it cannot {}{}{}", verb, task.refusal.empty() ? "" : " ", task.refusal));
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
    if (request.method && std::ranges::count(task.methods, *request.method) == 0) {
        throw Unsupported(fmt::format("it has no method '{}' for {}; its methods: {}",
                                      analysis::to_string(*request.method), verb, list_of(method_names(task.methods))));
    }
    if ((request.gap || !request.better_than.empty()) && !task.takes_cost_limits) {
        throw Unsupported(fmt::format("it has no use for --better-than or --gap in {}", verb));
    }
    if (request.device == Device::gpu && !task.has_accelerators) {
        throw Unsupported(fmt::format("it cannot {} on a GPU", verb));
    }
    if (task.vet) {
        task.vet(request);
    }
    if (request.format == Format::svg && !task.draws) {
        throw Unsupported("it has no picture for --format svg");
    }
}

std::vector<Selection> select_tasks(const Requirements& wanted, const Instance& instance, std::size_t most) {
    std::vector<Selection> selections;
    std::size_t willing = 0;
    std::string reasons;
    for (const Strategy& strategy : wanted.command.strategies) {
        if ((wanted.strategy ? *wanted.strategy != strategy.name : strategy.is_superseded) || willing == most) {
            continue;
        }
        try {
            const Job job =
                strategy.only_counts && wanted.verb.value_or(Verb::count) != Verb::count && wanted.verb != Verb::sample
                    ? Job{}
                    : strategy.prepare(instance);
            const Verb verb =
                wanted.verb.value_or(job.count.runner && !job.solve.optimizes ? Verb::count : Verb::solve);
            const bool counts = static_cast<bool>(job.count.runner);
            Task task = task_for(verb, job, wanted.solutions);
            require_options(task, info_of(verb).name, wanted.request);
            task.last_resort |= !task.relies_on.empty() && !wanted.request.prunes(task.relies_on);
            const bool stands_in = !wanted.verb && verb == Verb::solve && !task.optimizes;
            willing += task.last_resort || stands_in ? 0 : 1;
            selections.push_back({strategy.name, std::move(task), counts, stands_in});
        } catch (const Unsupported& refusal) {
            if (wanted.strategy) {
                throw UsageError(fmt::format("the strategy {} cannot do this: {}", strategy.name, refusal.what()));
            }
            reasons += fmt::format("\n  {}: {}", strategy.name, refusal.what());
        }
    }
    if (selections.empty()) {
        throw UsageError(fmt::format("no strategy of {} can do this{}", wanted.command.name, reasons));
    }
    if (!std::ranges::all_of(selections, &Selection::solves_for_count)) {
        std::erase_if(selections, std::mem_fn(&Selection::solves_for_count));
    } else {
        willing = std::min<std::size_t>(most, std::ranges::count(selections, false, is_last_resort));
    }
    if (selections.size() > most) {
        std::size_t spare = most - willing;
        std::erase_if(selections, [&](const Selection& each) {
            const bool dropped = each.task.last_resort && spare == 0;
            spare -= each.task.last_resort && !dropped ? 1 : 0;
            return dropped;
        });
        selections.resize(most);
    }
    return selections;
}

}  // namespace backtrack::cli::detail
