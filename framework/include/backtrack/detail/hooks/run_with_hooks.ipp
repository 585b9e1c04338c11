#pragma once

// A round from start to end, with its hooks.

#include <algorithm>
#include <memory>
#include <numeric>
#include <stdexcept>
#include <thread>
#include <vector>

#include "backtrack/detail/definition_macro.hpp"
#include "backtrack/detail/hooks/run_hook.hpp"
#include "backtrack/detail/parallel/start_run.hpp"

namespace backtrack::detail {

using HookSessions = std::vector<std::unique_ptr<HookSession>>;

/// Calls each session until the run has ended: on a thread of its own, or if the settings forbid that or the
/// system has none to spare, between the slices of the thread that called `Run::finish`.
class SessionPoller final : public SideWork {
public:
    SessionPoller(Run& run, const HookSessions& sessions, bool has_threads)
        : run_(run), sessions_(sessions), has_threads_(has_threads) {}

    [[gnu::cold]] void start() override {
        for (const std::unique_ptr<HookSession>& session : sessions_) {
            const auto poll = [this, &session] {
                while (!run_.wait_for_end(std::min(session->poll(run_), 3600.0))) {
                }
            };
            if (!has_threads_ || !run_.start_thread(poll)) {
                without_thread_.push_back({session.get()});
            }
        }
    }

    [[gnu::cold]] void between_slices() override {
        for (auto& [session, due] : without_thread_) {
            if (clock_.seconds() >= due) {
                const double pause = session->poll(run_);
                due = clock_.seconds() + pause;
            }
        }
    }

private:
    struct Waiting {
        HookSession* session;
        double due = 0;
    };

    Run& run_;
    const HookSessions& sessions_;
    bool has_threads_;
    std::vector<Waiting> without_thread_;
    Stopwatch clock_;
};

[[gnu::cold]] BACKTRACK_DEFINITION RunResult run_with_hooks(Round& round) {
    const Settings& settings = round.settings;
    const auto& [cluster, checkpoint, progress] = settings.hooks;
    if (settings.hooks.any() && settings.observer) {
        throw std::invalid_argument("an observer cannot go with progress, a checkpoint or a cluster");
    }
    if ((cluster || checkpoint) && round.goal.kind() == GoalKind::collect) {
        throw std::invalid_argument("a checkpoint or a cluster serves neither for_each() nor fold()");
    }
    SolutionExchange nothing_to_exchange;
    round.solutions = round.solutions != nullptr ? round.solutions : &nothing_to_exchange;

    // They finish in the opposite order, so that the cluster passes on the status that the checkpoint gives.
    HookSessions sessions;
    for (RunHook* hook : {cluster.get(), checkpoint.get(), progress.get()}) {
        if (auto session = hook != nullptr && !round.known_status ? hook->join(round) : nullptr) {
            sessions.insert(sessions.begin(), std::move(session));
        }
    }
    if (round.state != nullptr && !round.start.state.empty()) {
        round.state->restore(round.start.state);
    }
    for (const Path& path : round.start.solutions) {
        round.solutions->adopt(path);
    }
    std::vector<Interval> open_elsewhere =
        round.known_status ? std::exchange(round.start.open, {}) : std::vector<Interval>{};
    Run run(round);
    SessionPoller poller(run, sessions, !settings.polls_between_slices);
    const auto fail = [&](Discredit* discredit) {
        for (const std::unique_ptr<HookSession>& session : sessions) {
            session->fail(run, discredit);
        }
    };
    RunResult result;
    try {
        result = run.finish(&poller);
    } catch (Discredit& discredit) {
        fail(&discredit);
        throw;
    } catch (...) {
        fail(nullptr);
        throw;
    }
    if (round.known_status) {
        result.status = *round.known_status;
        result.open = std::move(open_elsewhere);
    }
    // Depths that only some of a checkpoint's runs recorded would mislead.
    std::vector<std::uint64_t>& depths = result.statistics.nodes_per_depth;
    if (settings.hooks.any() &&
        (!settings.record_depths || std::reduce(depths.begin(), depths.end()) != result.statistics.nodes)) {
        depths.clear();
    }
    for (const std::unique_ptr<HookSession>& session : sessions) {
        result.status = session->finish(run, result.status);
    }
    return result;
}

}  // namespace backtrack::detail
