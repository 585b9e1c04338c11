#pragma once

#include <algorithm>
#include <chrono>
#include <condition_variable>
#include <exception>
#include <functional>
#include <limits>
#include <memory>
#include <mutex>
#include <optional>
#include <stdexcept>
#include <thread>
#include <utility>
#include <vector>

#include "backtrack/detail/hooks/run_hook.hpp"
#include "backtrack/detail/model/labels.hpp"
#include "backtrack/detail/parallel/schedule.hpp"
#include "backtrack/detail/model/settings.hpp"
#include "backtrack/detail/parallel/stop_signal.hpp"
#include "backtrack/detail/parallel/worker.hpp"
#include "backtrack/outcome.hpp"

namespace backtrack::detail {

/// How a run ended.
struct RunResult {
    Status status = Status::complete;
    Statistics statistics;
    Counters counters;
};

/// One pass over a tree: the schedule, and the threads that serve it. Code that runs once a slice is marked cold,
/// which saves users compile time.
class Run {
public:
    [[gnu::cold]] explicit Run(const Round& round)
        : goal_(round.goal),
          settings_(round.settings),
          labels_(round.labels),
          remote_workers_(round.remote_workers),
          stop_signal_(settings_, round.clock),
          schedule_({settings_.node_limit, settings_.solution_limit}, settings_.threads + remote_workers_,
                    linked_depth(), goal_.goal_kind() == GoalKind::first || goal_.goal_kind() == GoalKind::collect, round.start) {
        if (settings_.observer && settings_.threads > 1) {
            throw std::invalid_argument("an observer sees the search in order, so it needs one thread");
        }
    }

    /// Works on the calling thread. If one slice was not enough, it calls `start_others`, and starts the other workers'
    /// threads. Rethrows what user code threw.
    [[gnu::cold]] RunResult finish(const std::function<void()>& start_others) {
        if (step()) {
            guard(start_others);
            const auto work = [this] {
                std::unique_ptr<Worker> worker;
                while (serve(worker)) {
                }
            };
            // Fewer threads give the same result.
            for (unsigned thread = 1; thread < settings_.threads && start_thread(work); ++thread) {
            }
        }
        while (serve(own_worker_)) {
            for (const std::function<void()>& chore : chores_) {
                guard(chore);
            }
        }
        for (std::thread& thread : threads_) {
            thread.join();
        }
        rethrow();
        return report();
    }

    /// Does one slice on the calling thread, when no other is at work. False once the run has ended.
    bool step() {
        const bool more = serve(own_worker_);
        rethrow();
        return more;
    }

    [[gnu::cold]] RunResult report() const {
        RunResult report{schedule_.status(), {}, schedule_.total()};
        if (!schedule_.over()) {
            report.status = stop_signal_.raised() ? stop_signal_.reason() : Status::interrupted;
        } else if (report.status == Status::complete && report.counters.next_depth != unlimited) {
            report.status = Status::depth_limit;
        }
        report.statistics = {report.counters.nodes, {}, report.counters.nodes_per_depth, 1, stop_signal_.seconds()};
        report.counters.cuts.resize(labels_.size());
        for (std::size_t part = 0; part < labels_.size(); ++part) {
            if (is_pruner(labels_[part].role)) {
                report.statistics.cuts.push_back({labels_[part].name, report.counters.cuts[part]});
            }
        }
        return report;
    }

    // For sessions.

    /// Calls `session` until the run has ended: on a thread of its own, or if the system has none to spare, between
    /// the slices of the thread that called `finish`.
    [[gnu::cold]] void keep_company(HookSession& session) {
        const auto poll = [this, &session] {
            for (bool over = false; !over;) {
                const std::chrono::duration<double> pause(std::min(session.poll(*this), 3600.0));
                Lock lock(mutex_);
                over = ended_.wait_for(lock, pause, [this] { return ended(); });
            }
        };
        if (!start_thread([this, poll] { guard(poll); })) {
            chores_.emplace_back([this, &session, due = 0.0]() mutable {
                if (stop_signal_.seconds() >= due) {
                    due = session.poll(*this);
                    due += stop_signal_.seconds();
                }
            });
        }
    }

    bool has_ended() {
        const Lock lock(mutex_);
        return ended();
    }

    /// Nothing once user code has thrown.
    [[gnu::cold]] std::optional<Snapshot> snapshot() {
        Lock lock(mutex_);
        std::optional<Snapshot> snapshot = schedule_.snapshot();
        lock.unlock();
        // It is read later than the intervals, so it is at least as good as any in the work that is done.
        if (std::optional<Path> best = goal_.best_path(); best && snapshot) {
            snapshot->solutions.push_back(std::move(*best));
        }
        return snapshot;
    }

    /// A task for a worker elsewhere, if one waits.
    [[gnu::cold]] std::optional<Task> lend() {
        const Lock lock(mutex_);
        return ended() ? std::nullopt : schedule_.take();
    }

    [[gnu::cold]] void take_back(std::uint64_t ticket, Slice slice) {
        Lock lock(mutex_);
        schedule_.finish(ticket, std::move(slice));
        commit(lock);
        announce();
    }

private:
    using Lock = std::unique_lock<std::mutex>;

    [[gnu::cold]] bool start_thread(const std::function<void()>& body) {
        try {
            threads_.emplace_back(body);
            return true;
        } catch (const std::exception&) {
            return false;
        }
    }

    /// An exception ends the run, and is rethrown by `finish`.
    template <class Action>
    void guard(const Action& action) {
        try {
            action();
        } catch (...) {
            const Lock lock(mutex_);
            fail();
            announce();
        }
    }

    void fail() {
        error_ = error_ ? error_ : std::current_exception();
        schedule_.stop(Status::interrupted);
    }

    void announce() {
        if (schedule_.over()) {
            stop_signal_.raise(Status::interrupted);
        }
        changed_.notify_all();
        if (ended()) {
            ended_.notify_all();
        }
    }

    /// Waits for a task, does it, and commits what is ready. False once the run has ended.
    [[gnu::cold]] bool serve(std::unique_ptr<Worker>& worker) {
        Lock lock(mutex_);
        try {
            std::optional<Task> task;
            while (!ended() && !(task = schedule_.take())) {
                if (!wait(lock)) {
                    return !ended();
                }
            }
            if (task) {
                lock.unlock();
                Slice slice = work(worker, *task);
                lock.lock();
                schedule_.finish(task->ticket, std::move(slice));
                commit(lock);
            }
        } catch (...) {
            if (!lock.owns_lock()) {
                lock.lock();
            }
            fail();
        }
        announce();
        return !ended();
    }

    /// While all the work is elsewhere, nobody else here looks at the limits or does the chores, so the wait is short
    /// and returns false.
    bool wait(Lock& lock) {
        if (remote_workers_ == 0) {
            changed_.wait(lock);
            return true;
        }
        changed_.wait_for(lock, std::chrono::milliseconds(20));
        if (stop_signal_.check(stop_signal_.seconds())) {
            announce();
        }
        return false;
    }

    Slice work(std::unique_ptr<Worker>& worker, const Task& task) {
        if (!worker) {
            worker = goal_.make_worker();
        }
        const bool whole = settings_.threads == 1 && goal_.prefers_one_slice() && !settings_.hooks.progress;
        Slice slice = worker->work(
            task, settings_, stop_signal_,
            whole ? std::numeric_limits<double>::infinity() : slice_seconds(task, settings_.threads, remote_workers_));
        if (slice.error) {
            worker.reset();
        }
        return slice;
    }

    // The goal is called without the lock, so that a slow visitor does not hold up the search.
    [[gnu::cold]] void commit(Lock& lock) {
        while (!committing_) {
            std::optional<Slice> slice = schedule_.commit();
            if (!slice) {
                return;
            }
            committing_ = true;
            changed_.notify_all();
            lock.unlock();
            const std::optional<Status> stop = goal_.accept(*slice, stop_signal_);
            if (slice->error && !stop) {
                std::rethrow_exception(slice->error);
            }
            slice.reset();
            lock.lock();
            committing_ = false;
            if (stop) {
                schedule_.stop(*stop);
            }
        }
    }

    bool ended() const { return schedule_.over() || stop_signal_.raised(); }

    void rethrow() const {
        if (error_) {
            std::rethrow_exception(error_);
        }
    }

    [[gnu::cold]] std::uint64_t linked_depth() const {
        const std::uint64_t rest_pruners = parts_where(labels_, [](Role role) { return role == Role::rest_pruner; });
        const bool cuts_rest = (rest_pruners & ~settings_.switched_off) != 0 && !settings_.reorders();
        return cuts_rest || settings_.discrepancy_limit != unlimited ? 0 : settings_.depth_limit;
    }

    Goal& goal_;
    const Settings& settings_;
    const std::vector<Label>& labels_;
    std::size_t remote_workers_;
    StopSignal stop_signal_;
    std::unique_ptr<Worker> own_worker_;
    std::vector<std::thread> threads_;
    std::vector<std::function<void()>> chores_;

    std::mutex mutex_;  ///< guards what follows
    std::condition_variable changed_;
    std::condition_variable ended_;
    Schedule schedule_;
    bool committing_ = false;
    std::exception_ptr error_;
};

}  // namespace backtrack::detail
