#pragma once

#include <algorithm>
#include <condition_variable>
#include <exception>
#include <limits>
#include <memory>
#include <mutex>
#include <optional>
#include <stdexcept>
#include <thread>
#include <utility>
#include <vector>

#include "backtrack/detail/labels.hpp"
#include "backtrack/detail/schedule.hpp"
#include "backtrack/detail/settings.hpp"
#include "backtrack/detail/watch.hpp"
#include "backtrack/detail/worker.hpp"
#include "backtrack/outcome.hpp"

namespace backtrack::detail {

/// How a run ended.
struct Report {
    Status status = Status::complete;
    Statistics statistics;
    Tally tally;
};

/// One pass over a tree: the schedule, and the threads that serve it. Code that runs once a slice is marked cold,
/// which saves users compile time.
class Run {
public:
    [[gnu::cold]] Run(Goal& goal, const Settings& settings, const std::vector<Label>& labels)
        : goal_(goal),
          settings_(settings),
          labels_(labels),
          watch_(settings),
          schedule_({settings.node_limit, settings.solution_limit}, settings.threads, linked_depth()) {
        if (settings.observer && settings.threads > 1) {
            throw std::invalid_argument("an observer sees the search in order, so it needs one thread");
        }
    }

    /// Works on the calling thread, and calls in the others if one slice was not enough. Rethrows what user code
    /// threw.
    [[gnu::cold]] Report finish() {
        std::vector<std::thread> helpers;
        if (step() && settings_.threads > 1) {
            helpers.reserve(settings_.threads - 1);
            try {
                while (helpers.size() + 1 < settings_.threads) {
                    helpers.emplace_back([this] {
                        std::unique_ptr<Worker> worker;
                        while (serve(worker)) {
                        }
                    });
                }
            } catch (const std::exception&) {  // NOLINT(bugprone-empty-catch): fewer threads give the same result
            }
        }
        while (serve(own_worker_)) {
        }
        for (std::thread& helper : helpers) {
            helper.join();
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

    [[gnu::cold]] Report report() const {
        Report report{schedule_.status(), {}, schedule_.total()};
        if (!schedule_.over()) {
            report.status = watch_.raised() ? watch_.reason() : Status::interrupted;
        } else if (report.status == Status::complete && report.tally.next_depth != unlimited) {
            report.status = Status::depth_limit;
        }
        report.statistics = {report.tally.nodes, {}, report.tally.nodes_per_depth, 1, watch_.seconds()};
        report.tally.cuts.resize(labels_.size());
        for (std::size_t part = 0; part < labels_.size(); ++part) {
            if (is_pruner(labels_[part].role)) {
                report.statistics.cuts.push_back({labels_[part].name, report.tally.cuts[part]});
            }
        }
        return report;
    }

private:
    using Lock = std::unique_lock<std::mutex>;

    /// Waits for a task, does it, and commits what is ready. False once the run has ended.
    [[gnu::cold]] bool serve(std::unique_ptr<Worker>& worker) {
        Lock lock(mutex_);
        try {
            std::optional<Task> task;
            while (!ended() && !(task = schedule_.take())) {
                changed_.wait(lock);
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
            error_ = error_ ? error_ : std::current_exception();
            schedule_.stop(Status::interrupted);
        }
        if (schedule_.over()) {
            watch_.raise(Status::interrupted);
        }
        changed_.notify_all();
        return !ended();
    }

    Slice work(std::unique_ptr<Worker>& worker, const Task& task) {
        if (!worker) {
            worker = goal_.hire();
        }
        Slice slice = worker->work(task, settings_, watch_, slice_seconds());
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
            const std::optional<Status> stop = goal_.accept(*slice, watch_);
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

    bool ended() const { return schedule_.over() || watch_.raised(); }

    void rethrow() const {
        if (error_) {
            std::rethrow_exception(error_);
        }
    }

    // Long enough that the threads seldom meet at the lock, and short enough that none waits long for work.
    double slice_seconds() const {
        return settings_.threads == 1 && goal_.prefers_one_slice() ? std::numeric_limits<double>::infinity()
                                                                   : std::max(1e-3, 1e-4 * settings_.threads);
    }

    [[gnu::cold]] std::uint64_t linked_depth() const {
        const std::uint64_t rest_pruners = parts_where(labels_, [](Role role) { return role == Role::rest_pruner; });
        const bool cuts_rest = (rest_pruners & ~settings_.switched_off) != 0 && !settings_.reorders();
        return cuts_rest || settings_.discrepancy_limit != unlimited ? 0 : settings_.depth_limit;
    }

    Goal& goal_;
    const Settings& settings_;
    const std::vector<Label>& labels_;
    Watch watch_;
    std::unique_ptr<Worker> own_worker_;

    std::mutex mutex_;  ///< guards what follows
    std::condition_variable changed_;
    Schedule schedule_;
    bool committing_ = false;
    std::exception_ptr error_;
};

/// The call is hidden from the optimiser: g++ takes all that follows a cold call for cold, and would compile the
/// user's code after a search for size.
inline Report run_to_end(Goal& goal, const Settings& settings, const std::vector<Label>& labels) {
    Report (*const volatile hidden)(Goal&, const Settings&, const std::vector<Label>&) =
        [](Goal& aim, const Settings& limits, const std::vector<Label>& names) {
            return Run(aim, limits, names).finish();
        };
    return hidden(goal, settings, labels);
}

}  // namespace backtrack::detail
