#include <optional>

#include "backtrack/cli/errors.hpp"
#include "cli/io/progress_display.hpp"
#include "cli/io/reporter.hpp"
#include "cli/io/signals.hpp"
#include "exit_status.hpp"
#include "handler.hpp"
#include "selection.hpp"

namespace backtrack::cli::detail {

namespace {

int exit_status_of(Verb verb, const Answer& answer) {
    if (answer.status == Status::complete) {
        return verb == Verb::solve && !answer.solution ? exit_no_solution : exit_done;
    }
    return answer.status == Status::solution_limit || answer.status == Status::shard_complete ||
                   answer.status == Status::gap_limit
               ? exit_done
               : exit_stopped;
}

class SearchHandler final : public Handler {
public:
    SearchHandler(const std::string& program, const Invocation& invocation, AttachHooks attach_hooks)
        : invocation_(invocation), reporter_(program, invocation), attach_hooks_(std::move(attach_hooks)) {}

    int handle(const NamedInstance& each, const Request& plain) override {
        Request request = plain;
        if (request.format == Format::svg && each.number != 0) {
            throw UsageError("an SVG file holds one picture, so only the first instance is drawn");
        }
        const Selection selection = [&] {
            // A large instance takes seconds to prepare, and during the first a signal may simply end the process.
            const Signals::Searching preparing(each.number != 0);
            return select(each.instance, request);
        }();
        if (attach_hooks_) {
            attach_hooks_(request, selection.strategy);
        }
        Output& output = each.output();
        const Answer answer = run_with_progress(selection.task, request, output, [&](const Printed& printed) {
            output.paragraph(reporter_.solution(each.number, printed));
            return true;
        });
        if (const std::optional<std::string> summary = reporter_.summary(each.number, selection.strategy, answer)) {
            output.paragraph(*summary);
        }
        output.remark(reporter_.remarks(selection.strategy, answer));
        return exit_status_of(invocation_.verb, answer);
    }

    std::optional<PendingOutput> prepare_output(const Instance& instance, std::size_t number,
                                                const Request& request) const override {
        if (request.format == Format::svg) {
            return std::nullopt;
        }
        const Selection selection = select(instance, request);
        PendingOutput made;
        const auto keep = [&](std::string result) {
            made.bytes += sizeof(std::string) + result.size();
            made.results.push_back(std::move(result));
            return made.bytes <= most_pending_bytes;
        };
        const Answer answer = selection.task.run(
            request, [&](const Printed& printed) { return keep(reporter_.solution(number, printed)); });
        if (made.bytes > most_pending_bytes) {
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
    static constexpr std::size_t most_pending_bytes = std::size_t{1} << 19;

    Answer run_with_progress(const Task& task, Request& request, const Output& output, const Emit& emit) const {
        ProgressDisplay display(invocation_.verb != Verb::solve,
                                invocation_.verb == Verb::solve || request.solution_limit);
        // A listing on the terminal already shows progress, and would be mixed up with the bar.
        if (invocation_.progress.value_or(on_terminal_ && (invocation_.verb != Verb::list || !output.is_terminal()))) {
            request.on_progress([&display](const Progress& progress) { display.show(progress); },
                                ProgressDisplay::period);
            request.on_improvement = [&](const std::vector<long double>& cost) {
                display.show_improvement(cost, invocation_.progress.has_value());
            };
        }
        return task.run(request, emit);
    }

    Selection select(const Instance& instance, const Request& request) const {
        return std::move(
            select_tasks({*invocation_.command, invocation_.strategy, invocation_.verb, request}, instance, 1).front());
    }

    const Invocation& invocation_;
    Reporter reporter_;
    AttachHooks attach_hooks_;
    bool on_terminal_ = ProgressDisplay::is_on_terminal();
};

}  // namespace

std::unique_ptr<Handler> search_handler(const std::string& program, const Invocation& invocation,
                                        AttachHooks attach_hooks) {
    return std::make_unique<SearchHandler>(program, invocation, std::move(attach_hooks));
}

}  // namespace backtrack::cli::detail
