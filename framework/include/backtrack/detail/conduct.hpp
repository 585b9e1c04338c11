#pragma once

// A run from start to end, with its companions.

#include <algorithm>
#include <memory>
#include <numeric>
#include <stdexcept>
#include <vector>

#include "backtrack/detail/companion.hpp"
#include "backtrack/detail/run.hpp"

namespace backtrack::detail {

[[gnu::cold]] inline Report conduct_alone(Goal& goal, const Settings& settings, const std::vector<Label>& labels) {
    return Run({goal, settings, labels}).finish([] {});
}

[[gnu::cold]] inline Report conduct_accompanied(Goal& goal, const Settings& settings,
                                                const std::vector<Label>& labels) {
    const auto& [cluster, checkpoint, progress, conduct] = settings.companions;
    if (settings.observer) {
        throw std::invalid_argument("an observer cannot go with progress, a checkpoint or a cluster");
    }
    if ((cluster || checkpoint) && goal.aim() == Aim::collect) {
        throw std::invalid_argument("a checkpoint or a cluster serves neither for_each() nor fold()");
    }
    Round round{goal, settings, labels};
    std::vector<std::unique_ptr<Attendant>> attendants;
    for (Companion* companion : {cluster.get(), checkpoint.get(), progress.get()}) {
        if (auto attendant = companion != nullptr && !round.verdict ? companion->join(round) : nullptr) {
            attendants.insert(attendants.begin(), std::move(attendant));
        }
    }
    for (const Path& path : round.start.solutions) {
        goal.adopt(path);
    }
    if (round.verdict) {
        round.start.open.clear();
    }
    Run run(round);
    Report report = run.finish([&] {
        for (const std::unique_ptr<Attendant>& attendant : attendants) {
            run.keep_company(*attendant);
        }
    });
    report.status = round.verdict.value_or(report.status);
    // Depths that only some of a checkpoint's runs recorded would mislead.
    std::vector<std::uint64_t>& depths = report.statistics.nodes_per_depth;
    if (!settings.record_depths || std::reduce(depths.begin(), depths.end()) != report.statistics.nodes) {
        depths.clear();
    }
    for (const std::unique_ptr<Attendant>& attendant : attendants) {
        report.status = attendant->finish(run, report.status);
    }
    return report;
}

/// The call is hidden from the optimiser: g++ takes all that follows a cold call for cold, and would compile the
/// user's code after a search for size.
inline Report run_to_end(Goal& goal, const Settings& settings, const std::vector<Label>& labels) {
    const volatile Conduct hidden =
        settings.companions.conduct != nullptr ? settings.companions.conduct : conduct_alone;
    return hidden(goal, settings, labels);
}

/// Only a program that calls this compiles the code for companions.
inline void accompany(Companions& companions, std::shared_ptr<Companion> Companions::* place,
                      std::shared_ptr<Companion> companion) {
    companions.*place = std::move(companion);
    companions.conduct = conduct_accompanied;
}

}  // namespace backtrack::detail
