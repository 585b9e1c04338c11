#include <optional>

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
        : program_(program), invocation_(invocation) {}

    int handle(const Case& each, const Request& request) override {
        const Selection selection =
            select_tasks({*invocation_.command, invocation_.strategy, invocation_.verb, request}, each.instance, 1)
                .front();
        if (!reporter_) {
            reporter_.emplace(program_, invocation_, each.output());
        }
        const Answer answer = selection.task.run(request, [&](const Printed& printed) {
            reporter_->solution(each.number, printed);
            return true;
        });
        reporter_->summary(each.number, selection.strategy, answer);
        return exit_status_of(invocation_.verb, answer);
    }

private:
    const std::string& program_;
    const Invocation& invocation_;
    std::optional<Reporter> reporter_;
};

}  // namespace

std::unique_ptr<Handler> search_handler(const std::string& program, const Invocation& invocation) {
    return std::make_unique<SearchHandler>(program, invocation);
}

}  // namespace backtrack::cli::detail
