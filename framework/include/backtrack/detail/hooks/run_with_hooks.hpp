#pragma once

// A run from start to end, with its hooks.

#include <algorithm>
#include <memory>
#include <numeric>
#include <stdexcept>
#include <vector>

#include "backtrack/detail/hooks/run_hook.hpp"
#include "backtrack/detail/parallel/run.hpp"

namespace backtrack::detail {

[[gnu::cold]] inline RunResult run_alone(Goal& goal, const Settings& settings, const std::vector<Label>& labels) {
    return Run({goal, settings, labels}).finish([] {});
}

[[gnu::cold]] inline RunResult run_with_hooks(Goal& goal, const Settings& settings,
                                                const std::vector<Label>& labels) {
    const auto& [cluster, checkpoint, progress, run_function] = settings.hooks;
    if (settings.observer) {
        throw std::invalid_argument("an observer cannot go with progress, a checkpoint or a cluster");
    }
    if ((cluster || checkpoint) && goal.goal_kind() == GoalKind::collect) {
        throw std::invalid_argument("a checkpoint or a cluster serves neither for_each() nor fold()");
    }
    Round round{goal, settings, labels};
    std::vector<std::unique_ptr<HookSession>> sessions;
    for (RunHook* hook : {cluster.get(), checkpoint.get(), progress.get()}) {
        if (auto session = hook != nullptr && !round.verdict ? hook->join(round) : nullptr) {
            sessions.insert(sessions.begin(), std::move(session));
        }
    }
    for (const Path& path : round.start.solutions) {
        goal.adopt(path);
    }
    if (round.verdict) {
        round.start.open.clear();
    }
    Run run(round);
    RunResult report = run.finish([&] {
        for (const std::unique_ptr<HookSession>& session : sessions) {
            run.keep_company(*session);
        }
    });
    report.status = round.verdict.value_or(report.status);
    // Depths that only some of a checkpoint's runs recorded would mislead.
    std::vector<std::uint64_t>& depths = report.statistics.nodes_per_depth;
    if (!settings.record_depths || std::reduce(depths.begin(), depths.end()) != report.statistics.nodes) {
        depths.clear();
    }
    for (const std::unique_ptr<HookSession>& session : sessions) {
        report.status = session->finish(run, report.status);
    }
    return report;
}

/// The call is hidden from the optimiser: g++ takes all that follows a cold call for cold, and would compile the
/// user's code after a search for size.
inline RunResult run_to_end(Goal& goal, const Settings& settings, const std::vector<Label>& labels) {
    const volatile RunFunction hidden =
        settings.hooks.run_function != nullptr ? settings.hooks.run_function : run_alone;
    return hidden(goal, settings, labels);
}

/// Only a program that calls this compiles the code for hooks.
inline void set_hook(Hooks& hooks, std::shared_ptr<RunHook> Hooks::* place,
                      std::shared_ptr<RunHook> hook) {
    hooks.*place = std::move(hook);
    hooks.run_function = run_with_hooks;
}

}  // namespace backtrack::detail
