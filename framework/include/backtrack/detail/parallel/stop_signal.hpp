#pragma once

#include <atomic>
#include <chrono>
#include <limits>
#include <memory>
#include <optional>

#include "backtrack/detail/model/settings.hpp"
#include "backtrack/detail/walk/pause_request.hpp"
#include "backtrack/outcome.hpp"

namespace backtrack::detail {

class PauseTimer;

class Stopwatch {
public:
    double seconds() const { return seconds_at(std::chrono::steady_clock::now()); }

    /// What `seconds` gives at that time.
    double seconds_at(std::chrono::steady_clock::time_point time) const {
        return std::chrono::duration<double>(time - start_).count();
    }

private:
    std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
};

/// Tells the workers of a run when to stop: at the time limit, on cancellation, or because the run is over.
class StopSignal {
public:
    explicit StopSignal(const Settings& settings, Stopwatch clock = {});
    ~StopSignal();

    double seconds() const { return clock_.seconds(); }

    /// Whether the search has a time limit or can be cancelled.
    bool armed() const { return settings_.stop || time_limit_ != std::numeric_limits<double>::infinity(); }

    /// The limit that has been hit, `now` seconds into the run.
    std::optional<Status> limit_hit(double now) const {
        if (now >= time_limit_) {
            return Status::time_limit;
        }
        if (settings_.stop && settings_.stop()) {
            return Status::interrupted;
        }
        return std::nullopt;
    }

    /// Raises a limit that has been hit. True if the workers should stop.
    bool check(double now) {
        if (const std::optional<Status> limit = limit_hit(now)) {
            raise(*limit);
        }
        return raised();
    }

    /// The first reason given is kept.
    void raise(Status reason) {
        Status none = Status::complete;
        reason_.compare_exchange_strong(none, reason, std::memory_order_relaxed);
    }

    bool raised() const { return reason() != Status::complete; }
    Status reason() const { return reason_.load(std::memory_order_relaxed); }

    PauseTimer& timer() { return *timer_; }

private:
    const Settings& settings_;
    Stopwatch clock_;
    double time_limit_;  ///< on that clock
    std::atomic<Status> reason_ = Status::complete;
    std::unique_ptr<PauseTimer> timer_;
};

}  // namespace backtrack::detail
