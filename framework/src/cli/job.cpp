#include "backtrack/cli/job.hpp"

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

Task detail::offering(const std::vector<backtrack::detail::Label>& labels, const backtrack::detail::Settings& settings,
                      bool counts) {
    using namespace backtrack::detail;
    Task task{{}, names(labels, Family::ordering)};
    task.orderings.emplace_back(random_order);
    const bool uses_symmetry = counts || settings.representatives;
    for (std::size_t part = 0; part < labels.size(); ++part) {
        const Label& label = labels[part];
        if (label.role == Role::subtree_counter) {
            task.instruction_set = label.name;
        }
        if (is_pruner(label.role) && (label.role != Role::symmetry || uses_symmetry)) {
            task.pruners.push_back(label.name);
            if (!settings.is_on(part)) {
                task.off_by_default.push_back(label.name);
            }
        }
    }
    return task;
}

}  // namespace backtrack::cli
