#include <optional>

#include "backtrack/cli/errors.hpp"
#include "exit_status.hpp"
#include "handler.hpp"
#include "reporter.hpp"
#include "selection.hpp"

namespace backtrack::cli::detail {

namespace {

int exit_status_of(Verb verb, const Answer& answer) {
    if (answer.status == Status::complete) {
        return verb == Verb::solve && !answer.solution ? exit_no_solution : exit_done;
    }
    return answer.status == Status::solution_limit ? exit_done : exit_stopped;
}

class SearchHandler final : public Handler {
public:
    SearchHandler(const std::string& program, const Invocation& invocation)
        : invocation_(invocation), reporter_(program, invocation) {}

    int handle(const Case& each, const Request& request) override {
        if (request.format == Format::svg && each.number != 0) {
            throw UsageError("an SVG file holds one picture, so only the first instance is drawn");
        }
        const Selection selection = select(each.instance, request);
        Output& output = each.output();
        const Answer answer = selection.task.run(request, [&](const Printed& printed) {
            output.paragraph(reporter_.solution(each.number, printed));
            return true;
        });
        if (const std::optional<std::string> summary = reporter_.summary(each.number, selection.strategy, answer)) {
            output.paragraph(*summary);
        }
        output.remark(reporter_.remarks(selection.strategy, answer));
        return exit_status_of(invocation_.verb, answer);
    }

    std::optional<Draft> draft(const Instance& instance, std::size_t number, const Request& request) const override {
        if (request.format == Format::svg) {
            return std::nullopt;
        }
        const Selection selection = select(instance, request);
        Draft made;
        const auto keep = [&](std::string result) {
            made.bytes += sizeof(std::string) + result.size();
            made.results.push_back(std::move(result));
            return made.bytes <= largest_draft;
        };
        const Answer answer = selection.task.run(
            request, [&](const Printed& printed) { return keep(reporter_.solution(number, printed)); });
        if (made.bytes > largest_draft) {
            return std::nullopt;
        }
        if (std::optional<std::string> summary = reporter_.summary(number, selection.strategy, answer)) {
            keep(std::move(*summary));
        }
        made.remarks = reporter_.remarks(selection.strategy, answer);
        made.exit_status = exit_status_of(invocation_.verb, answer);
        return made;
    }

private:
    static constexpr std::size_t largest_draft = std::size_t{1} << 19;

    Selection select(const Instance& instance, const Request& request) const {
        return std::move(
            select_tasks({*invocation_.command, invocation_.strategy, invocation_.verb, request}, instance, 1).front());
    }

    const Invocation& invocation_;
    Reporter reporter_;
};

}  // namespace

std::unique_ptr<Handler> search_handler(const std::string& program, const Invocation& invocation) {
    return std::make_unique<SearchHandler>(program, invocation);
}

}  // namespace backtrack::cli::detail
