#include "backtrack/cli/job.hpp"

#include "cli/verbs/selection.hpp"

namespace backtrack::cli {

bool Emit::operator()(const Printed& printed) const {
    return text_output_ != nullptr ? text_output_->write(text_output_->word(Printed(printed)))
                                   : !take_ || take_(printed);
}

Answer perform(const Task& task, const Request& request, const Emit& emit) {
    detail::require_options(task, "this task", request);
    return task.runner(request).run(emit);
}

Task deferred(Task like, std::function<Task(const Request&)> make) {
    like.runner = [make = std::move(make)](const Request& request) { return make(request).runner(request); };
    return like;
}

Task running(Task like, Run run, std::function<analysis::Subject(const Request&)> subject) {
    if (!subject) {
        subject = [runner = like.runner](const Request& request) { return runner(request).subject(); };
    }
    like.samples = false;
    like.runner = [run = std::move(run), subject = std::move(subject)](const Request& request) {
        return Runner{[run, &request](const Emit& emit) { return run(request, emit); },
                      [subject, &request] { return subject(request); }};
    };
    return like;
}

Task depending_on(const std::string& pruner, const Task& with, const Task& without) {
    return deferred(with, [=](const Request& request) { return request.prunes(pruner) ? with : without; });
}

Task detail::offering(const backtrack::detail::Shared<const TaskSource>& source,
                      const std::vector<backtrack::detail::Label>& labels, const backtrack::detail::Settings& settings,
                      analysis::detail::Kind kind) {
    using namespace backtrack::detail;
    Task task{.orderings = names(labels, Family::ordering)};
    task.runner = [source](const Request& request) {
        return Runner{[source, &request](const Emit& emit) { return source->run(request, emit); },
                      [source, &request] { return source->subject(request); },
                      [source, &request](std::size_t count, std::uint64_t seed, const Emit& emit) {
                          return source->sample(request, count, seed, emit);
                      }};
    };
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
