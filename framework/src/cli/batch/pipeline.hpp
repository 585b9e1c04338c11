#pragma once

// Spreads the instances of a file over threads, and hands them back in input order.
//
// Each instance gets a short trial on one thread. One that does not finish in it, or prints too much, is handed back
// with no output and is searched anew when its turn comes, with all the threads and straight to the output. So is the
// newest instance, which may be the only one or the last.

#include <atomic>
#include <chrono>
#include <condition_variable>
#include <cstddef>
#include <deque>
#include <functional>
#include <mutex>
#include <optional>
#include <thread>
#include <vector>

#include "cli/verbs/handler.hpp"

namespace backtrack::cli::detail {

/// An instance or a message, waiting to be printed.
struct BatchItem {
    std::optional<Instance> instance{};
    std::size_t number = 0;
    std::optional<PendingOutput> pending{};
    std::chrono::steady_clock::duration reading_time{};  ///< it is measured only under a time limit

    /// `request`, with a time limit that began when the reading did.
    Request starting_now(Request request) const {
        if (request.time_limit) {
            request.started = std::chrono::steady_clock::now() - reading_time;
        }
        return request;
    }
};

/// All its members are called from one thread, which is also the one that items are delivered on.
class Pipeline {
public:
    /// Prints an item's pending output, or searches its instance if it has none. False drops all later items.
    using Deliver = std::function<bool(const BatchItem&)>;

    Pipeline(const Handler& handler, const Request& request, Deliver deliver);
    Pipeline(const Pipeline&) = delete;
    Pipeline& operator=(const Pipeline&) = delete;
    ~Pipeline();

    /// Delivers what is ready, and works until there is room for another item.
    void push(BatchItem item);

    /// Delivers every item.
    void drain();

private:
    using Lock = std::unique_lock<std::mutex>;

    struct Entry {
        BatchItem item;
        bool on_trial = false;
    };

    void work_down_to(std::size_t entries, Lock& lock);
    void deliver_first(Lock& lock);
    bool has_trial() const { return !closed_ && !paused_ && next_ < newest_ && held_bytes_ <= byte_limit_; }
    void hold_trial(Lock& lock);
    std::optional<PendingOutput> attempt(const BatchItem& item) const;
    void call_helper();
    void help();

    const Handler& handler_;
    Request request_;  ///< of a trial
    Deliver deliver_;
    std::size_t entry_limit_;
    std::size_t byte_limit_;
    std::chrono::milliseconds trial_time_;
    std::atomic<bool> closed_ = false;

    std::mutex mutex_;  ///< guards what follows
    std::condition_variable trial_waits_;
    std::condition_variable first_is_ready_;
    std::vector<std::thread> helpers_;
    std::size_t helper_limit_;
    std::deque<Entry> entries_;
    std::size_t first_ = 0;   ///< how many items were delivered; the next two count from the same origin
    std::size_t next_ = 0;    ///< the first item that no thread has taken
    std::size_t newest_ = 0;  ///< the last item that is an instance
    std::size_t held_bytes_ = 0;
    std::size_t idle_helpers_ = 0;
    bool reader_waits_ = false;  ///< for room or for the end, so that no more items are coming
    bool paused_ = false;        ///< one search has all the threads
};

}  // namespace backtrack::cli::detail
