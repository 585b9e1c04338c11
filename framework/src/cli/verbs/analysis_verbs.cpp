#include <cstdlib>

#include "backtrack/analysis/analysis.hpp"
#include "backtrack/cli/errors.hpp"
#include "exit_status.hpp"
#include "handler.hpp"
#include "selection.hpp"

namespace backtrack::cli::detail {

namespace {

bool is_rough(const std::optional<analysis::Figure>& figure) { return !figure || figure->high > 1.15 * figure->value; }

class AnalysisHandler final : public Handler {
public:
    explicit AnalysisHandler(const Invocation& invocation) : invocation_(invocation) {}

    int handle(const NamedInstance& each, const Request& request) override {
        return invocation_.verb == Verb::check      ? check(each, request)
               : invocation_.verb == Verb::estimate ? estimate(each, request)
                                                    : tree(each, request);
    }

private:
    std::vector<Selection> select(const NamedInstance& each, const Request& request,
                                  std::size_t most = SIZE_MAX) const {
        return select_tasks({*invocation_.command, invocation_.strategy, invocation_.target, request}, each.instance,
                            most);
    }

    /// Hands `result` to the host, or else writes it.
    template <class Result, class... Style>
    void deliver(const Result& result, std::function<void(const Result&)> Host::* take, Output& output,
                 Style... style) const {
        if (invocation_.host != nullptr) {
            (invocation_.host->*take)(result);
        } else {
            output.write(render(result, invocation_.request.format, style...));
        }
    }

    static std::string title(const NamedInstance& each, const Selection& selection) {
        return each.name + ", " + selection.strategy;
    }

    /// Every strategy, unless one was named.
    int check(const NamedInstance& each, Request request) const {
        analysis::CheckOptions options{.seed = std::exchange(request.seed, {}).value_or(0)};
        options.node_limit = request.node_limit.value_or(options.node_limit);
        options.time_limit = request.time_limit.value_or(options.time_limit);
        int status = exit_done;
        const auto check_task = [&](const Selection& selection, const char* which) {
            Output& output = each.output();
            options.name = title(each, selection) + which;
            const analysis::CheckReport report = analysis::check(selection.task.runner(request).subject(), options);
            deliver(report, &Host::take_check, output);
            output.flush();
            status = report.findings.empty() ? status : exit_fault;
        };
        for (const Selection& selection : select(each, request)) {
            // Only a count tests weights, and only an optimisation tests bounds.
            const bool both = !invocation_.target && selection.task.optimizes && selection.can_count;
            check_task(selection, both ? ", solve" : "");
            if (both) {
                const Requirements count{*invocation_.command, selection.strategy, Verb::count, request};
                check_task(select_tasks(count, each.instance, 1).front(), ", count");
            }
        }
        return status;
    }

    int estimate(const NamedInstance& each, Request request) const {
        analysis::EstimateOptions options{.seed = std::exchange(request.seed, {}).value_or(0)};
        options.time_limit = request.time_limit.value_or(options.time_limit);
        const Selection selection = select(each, request, 1).front();
        Output& output = each.output();
        options.name = title(each, selection);
        const analysis::Subject subject = selection.task.runner(request).subject();
        analysis::Estimate found = analysis::estimate(subject, options);
        // Slow solutions allow few probes. Every strategy has as many solutions, so another may know better.
        if (analysis::detail::erased(subject).has_multiplicity && is_rough(found.solutions) && !request.depth_limit) {
            for (const Selection& next : select(each, request)) {
                const analysis::Subject plain = next.task.runner(request).subject();
                if (analysis::detail::erased(plain).has_multiplicity) {
                    continue;
                }
                if (const analysis::Estimate other = analysis::estimate(plain, options); !is_rough(other.solutions)) {
                    found.solutions = other.solutions;
                    std::erase_if(found.warnings,
                                  [](const std::string& warning) { return warning.starts_with("few probes met"); });
                }
                break;
            }
        }
        deliver(found, &Host::take_estimate, output);
        return exit_done;
    }

    /// The last strategy, unless others were named: the textbook one has the most cuts to show.
    int tree(const NamedInstance& each, const Request& request) {
        if (request.format == Format::html && std::exchange(drew_page_, true)) {
            throw UsageError("an HTML page is of one instance, and only the first was drawn");
        }
        std::vector<analysis::Tree> trees;
        const auto draw = [&](const Selection& selection, const Request& own, const std::string& variant) {
            each.output();
            analysis::TreeOptions options{.name = title(each, selection) + (variant.empty() ? "" : " ") + variant};
            options.entries = invocation_.entries.value_or(request.format == Format::html ? 5000 : options.entries);
            options.steps = request.format == Format::html ? std::max(options.steps, options.entries) : 0;
            trees.push_back(analysis::tree(selection.task.runner(own).subject(), options));
        };
        if (invocation_.rows.empty()) {
            draw(select(each, request).back(), request, "");
        }
        for (const Selection& selection :
             select_rows(*invocation_.command, invocation_.rows, invocation_.target, request, each.instance)) {
            const RowChoice& row = invocation_.rows[trees.size()];
            draw(selection, varied(request, {row.pruners, row.ordering, row.method}), variant_of(row));
        }
        Output& output = each.output();
        const bool colored =
            output.is_terminal() && std::getenv("NO_COLOR") == nullptr;  // NOLINT(concurrency-mt-unsafe)
        deliver(trees, &Host::take_trees, output, colored);

        // Its own node limit is part of summing up a large tree.
        const auto is_as_asked = [&](const analysis::Tree& tree) {
            return tree.status == Status::complete || tree.status == Status::solution_limit ||
                   tree.status == Status::gap_limit || (tree.status == Status::node_limit && !request.node_limit);
        };
        return std::ranges::all_of(trees, is_as_asked) ? exit_done : exit_stopped;
    }

    const Invocation& invocation_;
    bool drew_page_ = false;
};

}  // namespace

std::unique_ptr<Handler> analysis_handler(const Invocation& invocation) {
    return std::make_unique<AnalysisHandler>(invocation);
}

}  // namespace backtrack::cli::detail
