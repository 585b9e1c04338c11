#pragma once

#include "backtrack/detail/definition_macro.hpp"
#include "backtrack/detail/parallel/pause_timer.hpp"
#include "backtrack/detail/parallel/worker.hpp"

namespace backtrack::detail {

BACKTRACK_DEFINITION Slice Worker::work(const Task& task, const Settings& settings, StopSignal& stop_signal,
                                        double seconds) {
    Slice slice;
    bool subscribed = false;
    try {
        const double called = stop_signal.seconds();
        begin(task, slice);
        double now = stop_signal.seconds();
        // A deep path or a large accumulator makes a slice costly to start, and it must then be longer to pay.
        const double until = now + std::max(seconds, std::min(50 * (now - called), 0.1));
        const bool forced = settings.forced_slice != 0;
        const bool single = task.interval.single;
        const Budget allowed{single ? 1 : task.budget.nodes, task.budget.solutions};
        Budget room = allowed;
        std::uint64_t longest = stop_signal.armed() ? longest_stride_without_timer : unlimited;
        while (!stop_signal.check(now)) {
            if (longest != unlimited && !subscribed && now > seconds_without_timer) {
                subscribed = true;
                longest = stop_signal.timer().subscribe(pause_request()) ? unlimited : longest;
            }
            const std::uint64_t steps =
                forced ? settings.forced_slice : std::min({stride_, longest, rule_checks_.left()});
            const bool more = advance(std::min(steps, room.nodes), room, slice);
            room = allowed.after(slice.counters);
            if (rule_checks_.passes(steps)) {
                rule_checks_.take([this] { check_rules(); });
            }
            const double before = std::exchange(now, stop_signal.seconds());
            pace(steps, now - before);
            // A look for one more node ends only with its answer, or the cuts of a stopped run would depend on the
            // clock.
            const bool is_time_up = now >= until && allowed.nodes != 1;
            if (!more || forced || room.nodes == 0 || room.solutions == 0 || is_time_up) {
                break;
            }
        }
        end(slice);
        if (slice.stop) {
            stop_signal.raise(*slice.stop);
        }
        if (single && slice.counters.nodes != 0) {
            slice.rest.reset();
        } else if (slice.rest) {
            slice.rest->single = single;
        }
    } catch (...) {
        slice.error = std::current_exception();
    }
    if (subscribed) {
        stop_signal.timer().unsubscribe(pause_request());
    }
    return slice;
}

}  // namespace backtrack::detail
