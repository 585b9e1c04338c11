#include "backtrack/cli/job.hpp"

#include "cli/verbs/selection.hpp"

namespace backtrack::cli {

Task depending_on(const std::string& pruner, Task with, Task without) {
    with.run = [pruner, on = with.run, off = std::move(without.run)](const Request& request, const Emit& emit) {
        return (request.prunes(pruner) ? on : off)(request, emit);
    };
    with.subject = [pruner, on = with.subject, off = std::move(without.subject)](const Request& request) {
        return (request.prunes(pruner) ? on : off)(request);
    };
    return with;
}

Answer perform(const Task& task, const Request& request, const Emit& emit) {
    detail::require_options(task, "this task", request);
    return task.run(request, emit);
}

Task detail::offering(const backtrack::detail::Shared<const TaskSource>& source,
                      const std::vector<backtrack::detail::Label>& labels, const backtrack::detail::Settings& settings,
                      analysis::detail::Kind kind) {
    using namespace backtrack::detail;
    Task task{{}, names(labels, Family::ordering)};
    task.run = [source](const Request& request, const Emit& emit) { return source->run(request, emit); };
    task.subject = [source](const Request& request) { return source->subject(request); };
    task.orderings.emplace_back(random_order);
    task.has_accelerators = settings.accelerators != nullptr;
    task.optimizes = kind != analysis::detail::Kind::count && kind != analysis::detail::Kind::first;
    for (std::size_t rule = 0; rule < labels.size(); ++rule) {
        if (const Label& label = labels[rule];
            is_pruner(label.role) && serves(label.role, purpose_of(kind), settings)) {
            task.pruners.push_back(label.name);
            if (!settings.is_on(rule)) {
                task.off_by_default.push_back(label.name);
            }
        }
    }
    return task;
}

void detail::withdraw_tables(Task& task, const std::vector<backtrack::detail::Label>& labels) {
    for (const backtrack::detail::Label& label : labels) {
        if (is_table(label.role)) {
            std::erase(task.pruners, label.name);
            std::erase(task.off_by_default, label.name);
        }
    }
}

}  // namespace backtrack::cli
