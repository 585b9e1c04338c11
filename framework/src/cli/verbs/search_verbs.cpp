#include <mutex>
#include <optional>

#include "backtrack/cli/errors.hpp"
#include "backtrack/cli/progress_display.hpp"
#include "cli/io/reporter.hpp"
#include "cli/io/signals.hpp"
#include "cli/io/streams.hpp"
#include "exit_status.hpp"
#include "handler.hpp"
#include "node_listing.hpp"
#include "selection.hpp"

namespace backtrack::cli::detail {

namespace {

int exit_status_of(Verb verb, const Answer& answer) {
    if (answer.status == Status::complete) {
        return (verb == Verb::solve && !answer.solution) || (verb == Verb::sample && answer.count == 0) ||
                       (verb == Verb::explain && !answer.conflict)
                   ? exit_no_solution
                   : exit_done;
    }
    return answer.status == Status::solution_limit || answer.status == Status::shard_complete ||
                   answer.status == Status::gap_limit
               ? exit_done
               : exit_stopped;
}

class SearchHandler final : public Handler {
public:
    SearchHandler(const std::string& program, const Invocation& invocation, AttachHooks attach_hooks)
        : program_(program),
          invocation_(invocation),
          reporter_(program, invocation),
          attach_hooks_(std::move(attach_hooks)) {}

    int handle(const NamedInstance& each, const Request& plain) override {
        Request request = plain;
        if (request.format == Format::svg && each.number != 0) {
            throw UsageError("an SVG file holds one picture, so only the first instance is drawn");
        }
        const Selection selection = [&] {
            // A user's `prepare` may take seconds, and during the first a signal may simply end the process.
            const Signals::Searching preparing(each.number != 0);
            return select(each.instance, request);
        }();
        if (attach_hooks_) {
            attach_hooks_(request, selection.strategy);
        }
        Output& output = each.output();
        const TextOutput text{[&](Printed&& printed) { return reporter_.solution(each.number, std::move(printed)); },
                              [&](std::string_view solution) {
                                  output.paragraph(solution);
                                  return true;
                              },
                              invocation_.checkpoint ? &output : nullptr};
        const auto [answer, has_begun] = run_with_progress(selection.task, request, output, Emit(text));
        has_more_to_list_ = invocation_.checkpoint && invocation_.verb == Verb::list && can_go_on(answer.status);
        const PendingOutput end = ending(each.number, selection.strategy, answer, has_begun);
        for (const std::string& result : end.results) {
            output.paragraph(result);
        }
        output.remark(end.remarks);
        return end.exit_status;
    }

    std::optional<PendingOutput> prepare_output(const Instance& instance, std::size_t number,
                                                const Request& request) const override {
        if (request.format == Format::svg) {
            return std::nullopt;
        }
        const Selection selection = select(instance, request);
        PendingOutput listed;
        const TextOutput text{[&](Printed&& printed) { return reporter_.solution(number, std::move(printed)); },
                              [&](std::string_view solution) {
                                  listed.bytes += sizeof(std::string) + listed.results.emplace_back(solution).size();
                                  return listed.bytes <= most_pending_bytes;
                              }};
        const auto [answer, has_begun] = run(selection.task, request, Emit(text));
        if (listed.bytes > most_pending_bytes) {
            return std::nullopt;
        }
        return ending(number, selection.strategy, answer, has_begun, std::move(listed));
    }

    PendingOutput out_of_time(std::size_t number) const override {
        return ending(number, invocation_.strategy.value_or("auto"), {Status::time_limit}, false);
    }

    bool has_more_to_list() const override { return has_more_to_list_; }

private:
    static constexpr std::size_t most_pending_bytes = std::size_t{1} << 19;

    struct Ended {
        Answer answer;
        bool has_begun;  ///< its search had
    };

    static Ended run(const Task& task, const Request& request, const Emit& emit) try {
        return {task.runner(request).run(emit), true};
    } catch (const GaveUp&) {
        Answer answer{request.cause_of_giving_up()};
        answer.score = task.optimizes ? std::optional(Score{}) : std::nullopt;
        return {std::move(answer), false};
    }

    /// `listed`, and after it all that is printed at the end of an instance.
    PendingOutput ending(std::size_t number, const std::string& strategy, const Answer& answer, bool has_begun,
                         PendingOutput listed = {}) const {
        if (std::optional<std::string> summary = reporter_.summary(number, strategy, answer)) {
            listed.bytes += sizeof(std::string) + listed.results.emplace_back(std::move(*summary)).size();
        }
        listed.remarks = reporter_.remarks(strategy, answer, has_begun);
        listed.exit_status = exit_status_of(invocation_.verb, answer);
        return listed;
    }

    Ended run_with_progress(const Task& task, Request& request, const Output& output, const Emit& emit) const {
        ProgressDisplay display(screen_, invocation_.verb != Verb::solve,
                                invocation_.verb == Verb::solve || request.solution_limit);
        // A listing on the terminal already shows progress, and would be mixed up with the bar.
        if (invocation_.progress.value_or(screen_.is_terminal && invocation_.verb != Verb::explain &&
                                          !invocation_.lists_nodes &&
                                          (invocation_.verb != Verb::list || !output.is_terminal()))) {
            request.on_progress([&display](const Progress& progress) { display.show(progress); },
                                ProgressDisplay::period);
            request.on_improvement = [&](const std::vector<long double>& cost) {
                display.show_improvement(cost, invocation_.progress.has_value());
            };
        }
        std::once_flag warned;
        request.on_full_table = [&, clock = backtrack::detail::Stopwatch()] {
            constexpr double patience = 2;  // seconds
            if (clock.seconds() > patience) {
                std::call_once(warned, [&] {
                    print_remark(invocation_.host, program_ +
                                                       ": the table of states is full, so work is done again and "
                                                       "again; give it more with --memory\n");
                });
            }
        };
        return run(task, request, emit);
    }

    Selection select(const Instance& instance, const Request& request) const {
        const Requirements wanted{*invocation_.command, invocation_.strategy, invocation_.verb, request,
                                  invocation_.solutions};
        return invocation_.lists_nodes ? select_node_listing(wanted, instance)
                                       : std::move(select_tasks(wanted, instance, 1).front());
    }

    const std::string& program_;
    const Invocation& invocation_;
    Reporter reporter_;
    AttachHooks attach_hooks_;
    bool has_more_to_list_ = false;
    Screen screen_ = invocation_.host != nullptr ? invocation_.host->screen : Screen::standard_error();
};

}  // namespace

std::unique_ptr<Handler> search_handler(const std::string& program, const Invocation& invocation,
                                        AttachHooks attach_hooks) {
    return std::make_unique<SearchHandler>(program, invocation, std::move(attach_hooks));
}

}  // namespace backtrack::cli::detail
