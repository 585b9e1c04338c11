#include <fmt/format.h>

#include "backtrack/analysis/compare.hpp"
#include "backtrack/cli/errors.hpp"
#include "cost_of.hpp"
#include "exit_status.hpp"
#include "handler.hpp"
#include "selection.hpp"

namespace backtrack::cli::detail {

namespace {

using analysis::Contender;
using backtrack::detail::CostValue;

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

/// Leaves the first row of each strategy, and as many variations of the first strategy as fit on a screen with them.
void keep_main_rows(std::vector<Contender>& rows) {
    constexpr std::size_t most_rows = 15;
    std::vector<Contender> kept;
    std::vector<Contender> others;
    for (const Contender& row : rows) {
        // A colon marks another strength of a model's constraint.
        if (row.strategy == rows.front().strategy && row.variant.find(':') == std::string::npos) {
            kept.push_back(row);
        } else if (row.strategy != (others.empty() ? rows.front() : others.back()).strategy) {
            others.push_back(row);
        }
    }
    const std::size_t room = most_rows - std::min(others.size(), most_rows - 1);
    kept.erase(kept.begin() + static_cast<std::ptrdiff_t>(std::min(kept.size(), room)), kept.end());
    std::ranges::move(others, std::back_inserter(kept));
    rows = std::move(kept);
}

class CompareHandler final : public Handler {
public:
    explicit CompareHandler(const Invocation& invocation) : invocation_(invocation) {}

    int handle(const NamedInstance& each, const Request& given) override {
        int status = invocation_.depths.empty() ? add_comparison(each, each.name, given) : exit_done;
        for (const std::uint64_t depth : invocation_.depths) {
            Request limited = given;
            limited.depth_limit = depth;
            status = graver(status, add_comparison(each, fmt::format("{}, depth {}", each.name, depth), limited));
        }
        return status;
    }

    void finish(Output& output) override {
        if (invocation_.host != nullptr) {
            invocation_.host->take_comparisons(comparisons_);
        } else {
            output.write(render(comparisons_, invocation_.request.format));
        }
    }

private:
    int add_comparison(const NamedInstance& each, const std::string& name, Request request) {
        analysis::CompareOptions options{.name = name, .baseline = invocation_.baseline};
        options.time_limit = std::exchange(request.time_limit, {}).value_or(options.time_limit);
        options.repeats = invocation_.repeats.value_or(options.repeats);
        options.record_depths = request.wants_statistics || request.format == Format::html;

        std::vector<Contender> rows = invocation_.rows.empty() ? usual_rows(each, request) : chosen_rows(each, request);
        const std::size_t all_rows = rows.size();
        if (invocation_.rows.empty() && !invocation_.has_all_rows && !invocation_.strategy) {
            keep_main_rows(rows);
        }
        if (options.baseline >= rows.size()) {
            throw UsageError(fmt::format("--baseline must be a row from 1 to {}", rows.size()));
        }
        each.output();
        analysis::Comparison& comparison = comparisons_.emplace_back(compare(rows, options));
        if (rows.size() < all_rows) {
            comparison.note =
                fmt::format("There are {} more rows: see them with --all, or one strategy's with --strategy.",
                            all_rows - rows.size());
        }
        return comparison.has_disagreement() ? exit_fault : exit_done;
    }

    /// The textbook strategy comes first, and the others follow from the plainest to the fastest.
    std::vector<Contender> usual_rows(const NamedInstance& each, const Request& request) const {
        std::vector<Contender> rows;
        const std::vector<Selection> selections =
            select_tasks({*invocation_.command, invocation_.strategy, invocation_.target, request}, each.instance);
        for (const Selection& selection : selections | std::views::reverse) {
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
        for (const Selection& selection :
             select_rows(*invocation_.command, invocation_.rows, invocation_.target, request, each.instance)) {
            const RowChoice& choice = invocation_.rows[rows.size()];
            const Request own = varied(request, {choice.pruners, choice.ordering, choice.method});
            rows.push_back({choice.strategy, variant_of(choice), subject_of(selection.task, own)});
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
