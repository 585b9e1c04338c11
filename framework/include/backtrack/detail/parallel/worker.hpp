#pragma once

// Types are erased here, at "walk this interval for a while": the scheduler and the threads know no problem.

#include <algorithm>
#include <cstdint>
#include <exception>
#include <utility>

#include "backtrack/detail/model/settings.hpp"
#include "backtrack/detail/parallel/slice.hpp"
#include "backtrack/detail/parallel/stop_signal.hpp"
#include "backtrack/detail/self_checks/sample_schedule.hpp"

namespace backtrack::detail {

/// One thread's share of a run. It is asked for a slice at a time.
class Worker {
public:
    virtual ~Worker() = default;

    /// Does a slice of `task` that takes about `seconds`. After a slice with an error the worker is of no more use.
    [[gnu::cold]] Slice work(const Task& task, const Settings& settings, StopSignal& stop_signal, double seconds);

private:
    // Most runs are over sooner than the timer's thread would pay. Until then the limits are looked at often.
    static constexpr double seconds_without_timer = 5e-4;
    static constexpr std::uint64_t longest_stride_without_timer = 32;

    virtual PauseRequest& pause_request() = 0;
    virtual void begin(const Task& task, Slice& slice) = 0;

    /// Tries at most `steps` moves within `room`. False if the slice should end.
    virtual bool advance(std::uint64_t steps, const Budget& room, Slice& slice) = 0;

    virtual void end(Slice& slice) = 0;

    /// Between two calls of `advance`, now and then: throws if it sees that a rule keeps history.
    virtual void check_rules() {}

    /// Sets how many moves to make before the next look at the clock: few where nodes are slow, many where they are
    /// quick.
    void pace(std::uint64_t steps, double seconds) {
        if (seconds < 25e-6) {
            stride_ = std::min<std::uint64_t>(steps * (seconds < 5e-6 ? 4 : 2), 4096);
        } else if (seconds > 250e-6) {
            stride_ = std::max<std::uint64_t>(steps / 4, 1);
        }
    }

    std::uint64_t stride_ = 1;
    SampleSchedule rule_checks_{4, 1 << 16};  ///< in steps
};

}  // namespace backtrack::detail
