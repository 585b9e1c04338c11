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

#include "backtrack/detail/batches/batch_worker.hpp"
#include "backtrack/detail/model/labels.hpp"
#include "backtrack/detail/model/settings.hpp"
#include "backtrack/detail/parallel/round.hpp"
#include "backtrack/detail/parallel/schedule.hpp"
#include "backtrack/detail/parallel/stop_signal.hpp"
#include "backtrack/detail/parallel/worker.hpp"
#include "backtrack/outcome.hpp"

namespace backtrack::detail {

/// What a run does besides its slices, once it has proved longer than one.
class SideWork {
public:
    virtual ~SideWork() = default;

    virtual void start() = 0;

    /// On the thread that called `Run::finish`.
    virtual void between_slices() = 0;
};

/// A round while it runs: the schedule, and the threads that take tasks from it. Code that runs once a slice is marked
/// cold, which saves users compile time.
class Run {
public:
    [[gnu::cold]] explicit Run(const Round& round)
        : goal_(round.goal),
          settings_(round.settings),
          labels_(round.labels),
          is_truncated_(round.is_truncated),
          remote_workers_(round.remote_workers),
          stop_signal_(settings_, round.clock),
          batch_workers_(round.known_status ? BatchWorkers() : BatchWorker::open_all(goal_, settings_)),
          schedule_({settings_.node_limit, settings_.solution_limit},
                    settings_.threads + batch_workers_.size() + remote_workers_, dependent_depth(),
                    goal_.kind() == GoalKind::first || goal_.kind() >= GoalKind::list, round.start) {
        if (settings_.observer && settings_.threads + batch_workers_.size() > 1) {
            throw std::invalid_argument("an observer sees the search in order, so it needs one thread");
        }
    }

    /// Works on the calling thread, and if one slice was not enough, on the others too. Rethrows what user code threw.
    [[gnu::cold]] RunResult finish(SideWork* side_work = nullptr) {
        if (step()) {
            if (side_work != nullptr) {
                guard([&] { side_work->start(); });
            }
            for (const std::unique_ptr<BatchWorker>& worker : batch_workers_) {
                const auto work_in_batches = [this, &worker] {
                    while (serve(*worker)) {
                    }
                };
                if (!start_thread(work_in_batches)) {
                    guard([] { throw DeviceError("the system has no thread to spare for an accelerator"); });
                }
            }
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
            if (side_work != nullptr) {
                guard([&] { side_work->between_slices(); });
            }
        }
        for (std::thread& thread : threads_) {
            thread.join();
        }
        rethrow();
        return result();
    }

    /// Does one slice on the calling thread, when no other is at work. False once the run has ended.
    bool step() {
        const bool more = serve(own_worker_);
        rethrow();
        return more;
    }

    [[gnu::cold]] RunResult result() const {
        RunResult outcome(schedule_.status());
        outcome.counters = schedule_.total();
        if (!schedule_.over()) {
            outcome.status = stop_signal_.raised() ? stop_signal_.reason() : Status::interrupted;
        } else if (outcome.status == Status::complete && outcome.counters.next_depth != unlimited &&
                   (settings_.wanted_depth == unlimited || settings_.depth_limit < settings_.wanted_depth)) {
            outcome.status = Status::depth_limit;
        } else if (outcome.status == Status::complete && is_truncated_) {
            outcome.status = Status::truncated;
        }
        outcome.statistics = {outcome.counters.nodes, {}, outcome.counters.nodes_per_depth, 1, stop_signal_.seconds()};
        outcome.statistics.accelerated = outcome.counters.accelerated;
        outcome.counters.cuts.resize(labels_.size());
        for (std::size_t rule = 0; rule < labels_.size(); ++rule) {
            if (is_pruner(labels_[rule].role)) {
                outcome.statistics.cuts.push_back({labels_[rule].name, outcome.counters.cuts[rule]});
            }
        }
        if (outcome.status != Status::complete &&
            (goal_.kind() == GoalKind::minimize || goal_.kind() == GoalKind::maximize)) {
            outcome.open = schedule_.snapshot().open;
        }
        return outcome;
    }

    // For side work, from any thread.

    /// Starts a thread that `finish` waits for. An exception in it ends the run. False if the system has none to spare.
    /// Only `SideWork::start` may call it.
    [[gnu::cold]] bool start_thread(const std::function<void()>& body) {
        try {
            threads_.emplace_back([this, body] { guard(body); });
            return true;
        } catch (const std::exception&) {
            return false;
        }
    }

    /// Whether the run has ended, after waiting up to `seconds` for that.
    bool wait_for_end(double seconds) {
        Lock lock(mutex_);
        return ended_.wait_for(lock, std::chrono::duration<double>(seconds), [this] { return ended(); });
    }

    bool has_ended() {
        const Lock lock(mutex_);
        return ended();
    }

    [[gnu::cold]] Snapshot snapshot() {
        const Lock lock(mutex_);
        return schedule_.snapshot();
    }

    /// A snapshot, and what `save()` returns at the same moment, at which no worker here is in a slice.
    [[gnu::cold]] Snapshot snapshot_at_rest(const std::function<std::string()>& save) {
        Lock lock(mutex_);
        ++waiting_for_rest_;
        changed_.wait(lock, [this] { return at_work_ == 0; });
        --waiting_for_rest_;
        changed_.notify_all();
        Snapshot snapshot = schedule_.snapshot();
        snapshot.state = save();
        return snapshot;
    }

    /// A task for a worker elsewhere, if one waits.
    [[gnu::cold]] std::optional<Task> lend(bool is_for_batch) {
        const Lock lock(mutex_);
        return ended() ? std::nullopt : schedule_.take(is_for_batch);
    }

    [[gnu::cold]] void take_back(std::uint64_t ticket, Slice slice) {
        Lock lock(mutex_);
        schedule_.finish(ticket, std::move(slice));
        commit(lock);
        announce();
    }

private:
    using Lock = std::unique_lock<std::mutex>;
    using BatchWorkers = std::vector<std::unique_ptr<BatchWorker>>;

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
    template <class AnyWorker>
    [[gnu::cold]] bool serve(AnyWorker& worker) {
        Lock lock(mutex_);
        std::optional<Task> task;
        try {
            while (!ended() &&
                   (waiting_for_rest_ != 0 || !(task = schedule_.take(std::same_as<AnyWorker, BatchWorker>)))) {
                if (!wait(lock)) {
                    return !ended();
                }
            }
            if (task) {
                ++at_work_;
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
        at_work_ -= task ? 1 : 0;
        announce();
        return !ended();
    }

    /// While all the work is elsewhere, nobody else here looks at the limits or does the side work, so the wait is
    /// short and returns false.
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

    Slice work(BatchWorker& worker, const Task& task) { return worker.work(task, settings_, stop_signal_); }

    Slice work(std::unique_ptr<Worker>& worker, const Task& task) {
        if (!worker) {
            worker = goal_.make_worker();
        }
        const bool whole = settings_.threads == 1 && (settings_.in_one_slice || goal_.prefers_one_slice()) &&
                           !settings_.hooks.progress;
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

    /// See SplitPlan.
    [[gnu::cold]] std::uint64_t dependent_depth() const {
        const bool cuts_rest =
            !(rules_with(labels_, Role::rest_pruner) - settings_.switched_off).empty() && !settings_.reorders();
        return cuts_rest || settings_.discrepancy_limit != unlimited ? 0 : settings_.depth_limit;
    }

    Goal& goal_;
    const Settings& settings_;
    const std::vector<Label>& labels_;
    bool is_truncated_;
    std::size_t remote_workers_;
    StopSignal stop_signal_;
    BatchWorkers batch_workers_;
    std::unique_ptr<Worker> own_worker_;
    std::vector<std::thread> threads_;

    std::mutex mutex_;  ///< guards what follows
    std::condition_variable changed_;
    std::condition_variable ended_;
    Schedule schedule_;
    bool committing_ = false;
    std::size_t at_work_ = 0;  ///< threads that are in a slice, or commit one
    std::size_t waiting_for_rest_ = 0;
    std::exception_ptr error_;
};

}  // namespace backtrack::detail
