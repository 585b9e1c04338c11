#include <array>
#include <deque>
#include <mutex>
#include <stdexcept>
#include <system_error>
#include <thread>

#include "backtrack/detail/batches/batch_worker.hpp"
#include "backtrack/detail/discredit.hpp"
#include "backtrack/detail/parallel/stop_signal.hpp"
#include "common/fingerprint.hpp"
#include "link.hpp"

namespace backtrack::detail {

namespace {

std::string text_of(const std::exception_ptr& error) {
    try {
        std::rethrow_exception(error);
    } catch (const std::exception& known) {
        return known.what();
    } catch (...) {
        return "an unknown exception";
    }
}

/// Puts an exception into the message that tells the leader of it.
void report(const std::exception_ptr& error, Message& ask) {
    ask.error = text_of(error);
    try {
        std::rethrow_exception(error);
    } catch (const Discredit&) {
        ask.discredits = true;
    } catch (...) {  // NOLINT(bugprone-empty-catch): its text is all that matters
    }
}

/// Each thread asks for a task, and takes whichever of its kind comes next.
class Follower {
public:
    Follower(Link& link, Round& round, std::uint64_t number)
        : link_(link), round_(round), number_(number), fingerprint_(fingerprint(round)) {}

    Message run() {
        std::vector<std::unique_ptr<BatchWorker>> batch_workers;
        std::vector<std::thread> helpers;
        try {
            batch_workers = BatchWorker::open_all(round_.goal, round_.settings);
            for (const std::unique_ptr<BatchWorker>& worker : batch_workers) {
                helpers.emplace_back([this, &worker] { serve(worker.get()); });
            }
        } catch (...) {
            Message ask{.kind = Message::Kind::ask, .task = {.is_for_batch = true}};
            report(std::current_exception(), ask);
            exchange(std::move(ask));
        }
        try {
            while (helpers.size() + 1 < round_.settings.threads + batch_workers.size()) {
                helpers.emplace_back([this] { serve(nullptr); });
            }
        } catch (const std::system_error&) {  // NOLINT(bugprone-empty-catch): fewer threads give the same result
        }
        serve(nullptr);
        for (std::thread& helper : helpers) {
            helper.join();
        }
        return std::move(end_).value();
    }

private:
    /// `batch_worker` is null on a thread that counts by itself.
    void serve(BatchWorker* batch_worker) {
        try {
            std::unique_ptr<Worker> worker;
            Message ask{.kind = Message::Kind::ask, .task = {.is_for_batch = batch_worker != nullptr}};
            while (const std::optional<Message> task = exchange(std::move(ask))) {
                ask = work(*task, worker, batch_worker);
            }
        } catch (...) {
            const std::lock_guard lock(mutex_);
            end({.kind = Message::Kind::over, .error = text_of(std::current_exception())});
        }
    }

    Message work(const Message& task, std::unique_ptr<Worker>& worker, BatchWorker* batch_worker) {
        Slice slice;
        try {
            if (task.solution) {
                round_.solutions->adopt(*task.solution);
            }
            if (batch_worker != nullptr) {
                slice = batch_worker->work(task.task, round_.settings, stop_signal_);
            } else {
                worker = worker ? std::move(worker) : round_.goal.make_worker();
                slice = worker->work(task.task, round_.settings, stop_signal_, task.seconds);
            }
        } catch (...) {
            slice.error = std::current_exception();
        }
        Message ask{.kind = Message::Kind::ask,
                    .texts = {std::move(slice.texts)},
                    .task = {.ticket = task.task.ticket, .is_for_batch = task.task.is_for_batch},
                    .counters = std::move(slice.counters),
                    .rest = std::move(slice.rest),
                    .solution = std::move(slice.found)};
        if (slice.error) {
            report(slice.error, ask);
            worker.reset();
        }
        return ask;
    }

    /// The next task, or nothing once the round is over.
    std::optional<Message> exchange(Message ask) {
        std::unique_lock lock(mutex_);
        if (!end_ && !link_.has_left(0)) {
            ask.round = number_;
            ask.fingerprint = fingerprint_;
            if (std::optional<Path> best = round_.solutions->best_path(); ask.task.ticket != 0 && best != told_best_) {
                ask.solution = told_best_ = std::move(best);
            }
            link_.send(0, ask);
        }
        std::deque<Message>& own_tasks = tasks_of_kind(ask.task);
        for (Backoff backoff; !end_;) {
            if (!own_tasks.empty()) {
                Message task = std::move(own_tasks.front());
                own_tasks.pop_front();
                return task;
            }
            if (link_.has_left(0)) {
                end({.kind = Message::Kind::over, .error = "rank 0 has ended"});
            } else if (auto received = link_.receive(); !received) {
                lock.unlock();
                backoff.wait();
                lock.lock();
            } else if (Message& message = received->second; message.kind == Message::Kind::task) {
                tasks_of_kind(message.task).push_back(std::move(message));
            } else if (message.kind == Message::Kind::over) {
                end(std::move(message));
            }
        }
        return std::nullopt;
    }

    std::deque<Message>& tasks_of_kind(const Task& task) { return tasks_[task.is_for_batch ? 1 : 0]; }

    void end(Message over) {
        if (!end_) {
            end_ = std::move(over);
        }
        stop_signal_.raise(Status::interrupted);
    }

    Link& link_;
    Round& round_;
    std::uint64_t number_;
    std::uint64_t fingerprint_;
    /// Only the leader's limits apply. It has a `stop` all the same, so that slices end in time where nodes turn slow.
    const Settings no_limits_ = [] {
        Settings settings;
        settings.stop = [] { return false; };
        return settings;
    }();
    StopSignal stop_signal_{no_limits_};

    std::mutex mutex_;                          ///< guards the link, and what follows
    std::array<std::deque<Message>, 2> tasks_;  ///< that no thread has taken yet: for threads, and for batches
    std::optional<Path> told_best_;
    std::optional<Message> end_;
};

}  // namespace

void follow(Link& link, Round& round, std::uint64_t number) {
    Message over = Follower(link, round, number).run();
    if (over.error) {
        throw std::runtime_error(*over.error);
    }
    round.known_status = over.status;
    round.start.counters = std::move(over.counters);
    round.start.open = std::move(over.open);
    if (!over.texts.empty()) {
        round.start.state = std::move(over.texts.front());
    }
    if (over.solution) {
        round.start.solutions = {std::move(*over.solution)};
    }
}

}  // namespace backtrack::detail
