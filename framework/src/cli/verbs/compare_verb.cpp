#include <fmt/format.h>
#include <fmt/ranges.h>

#include "backtrack/analysis/compare.hpp"
#include "backtrack/cli/errors.hpp"
#include "cli/args/names.hpp"
#include "exit_status.hpp"
#include "handler.hpp"
#include "selection.hpp"

namespace backtrack::cli::detail {

namespace {

using analysis::Contender;
using backtrack::detail::CostValue;

/// A number, or each number of a list.
// NOLINTNEXTLINE(misc-no-recursion): as deep as the value
void add_parts(const Value& value, std::vector<long double>& parts) {
    std::visit(
        [&]<class T>(const T& data) {
            if constexpr (std::is_arithmetic_v<T>) {
                parts.push_back(static_cast<long double>(data));
            } else if constexpr (std::same_as<T, Value::List>) {
                for (const Value& each : data) {
                    add_parts(each, parts);
                }
            }
        },
        value.data());
}

std::optional<CostValue> cost_of(const Value& value) {
    std::vector<long double> parts;
    add_parts(value, parts);
    return parts.empty() || parts.size() > backtrack::detail::most_cost_parts ? std::nullopt
                                                                              : std::optional(CostValue(parts));
}

/// The task's subject, made to run as the verb itself does: by restarts or a series of decisions, say.
analysis::Subject subject_of(const Task& task, const Request& request) {
    const auto run = [task, request](const analysis::detail::Settings& settings) {
        Request timed = request;
        timed.time_limit = std::chrono::duration<double>(settings.seconds);
        timed.wants_statistics = settings.record_depths;
        timed.format = Format::json;
        if (settings.costs.on_improvement) {
            timed.on_improvement = [&](const std::vector<long double>& cost) {
                settings.costs.on_improvement(CostValue(cost));
            };
        }
        const Answer answer = task.runner(timed).run({});
        const Score score = answer.score.value_or(Score{});
        return analysis::detail::Result{answer.status, answer.statistics, answer.solution ? 1 : answer.count,
                                        cost_of(score.cost), cost_of(score.bound)};
    };
    return analysis::detail::timed_as(task.runner(request).subject(), run);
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

class CompareHandler final : public Handler {
public:
    explicit CompareHandler(const Invocation& invocation) : invocation_(invocation) {}

    int handle(const NamedInstance& each, const Request& given) override {
        Request request = given;
        analysis::CompareOptions options{.name = each.name, .baseline = invocation_.baseline};
        options.time_limit = std::exchange(request.time_limit, {}).value_or(options.time_limit);
        options.repeats = invocation_.repeats.value_or(options.repeats);
        options.record_depths = request.wants_statistics || request.format == Format::html;

        const std::vector<Contender> rows =
            invocation_.rows.empty() ? usual_rows(each, request) : chosen_rows(each, request);
        if (options.baseline >= rows.size()) {
            throw UsageError(fmt::format("--baseline must be a row from 1 to {}", rows.size()));
        }
        each.output();
        return comparisons_.emplace_back(compare(rows, options)).has_disagreement() ? exit_fault : exit_done;
    }

    void finish(Output& output) override { output.write(render(comparisons_, invocation_.request.format)); }

private:
    std::vector<Contender> usual_rows(const NamedInstance& each, const Request& request) const {
        std::vector<Contender> rows;
        for (const Selection& selection :
             select_tasks({*invocation_.command, invocation_.strategy, invocation_.target, request}, each.instance)) {
            const auto orderings = request.ordering ? std::vector<std::string>{} : selection.task.orderings;
            const auto methods = request.method ? std::vector<analysis::Method>{} : selection.task.methods;
            const auto make = [&](const analysis::Variation& variation) {
                return subject_of(selection.task, varied(request, variation));
            };
            std::ranges::move(analysis::detail::variations(selection.strategy, orderings, methods, make),
                              std::back_inserter(rows));
        }
        return rows;
    }

    std::vector<Contender> chosen_rows(const NamedInstance& each, const Request& request) const {
        std::vector<Contender> rows;
        for (const RowChoice& choice : invocation_.rows) {
            const Request own = varied(request, {choice.pruners, choice.ordering, choice.method});
            const Selection selection =
                select_tasks({*invocation_.command, choice.strategy, invocation_.target, own}, each.instance).front();
            std::vector<std::string> words;
            if (choice.pruners) {
                words.push_back(choice.pruners->empty() ? "with no pruner" : "with " + list_of(*choice.pruners));
            }
            if (choice.ordering) {
                words.push_back("order " + *choice.ordering);
            }
            if (choice.method) {
                words.push_back(analysis::detail::method_variant(*choice.method));
            }
            rows.push_back(
                {choice.strategy, fmt::format("{}", fmt::join(words, "; ")), subject_of(selection.task, own)});
        }
        return rows;
    }

    const Invocation& invocation_;
    std::vector<analysis::Comparison> comparisons_;
};

}  // namespace

std::unique_ptr<Handler> compare_handler(const Invocation& invocation) {
    return std::make_unique<CompareHandler>(invocation);
}

}  // namespace backtrack::cli::detail
