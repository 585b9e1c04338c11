#pragma once

// Types are erased here, at "walk this interval for a while": the scheduler and the threads know no problem.

#include <algorithm>
#include <cstdint>
#include <exception>
#include <utility>
#include <vector>

#include "backtrack/detail/schedule.hpp"
#include "backtrack/detail/settings.hpp"
#include "backtrack/detail/watch.hpp"

namespace backtrack::detail {

/// Whether pruners are told the best cost so far.
enum class Bounded { no, yes };

/// One thread's walk, with what its goal does between strides.
class Worker {
public:
    virtual ~Worker() = default;

    /// Does a slice of `task` that takes about `seconds`. After a slice with an error the worker is of no more use.
    [[gnu::cold]] Slice work(const Task& task, const Settings& settings, Watch& watch, double seconds) {
        Slice slice;
        try {
            const double called = watch.seconds();
            begin(task.interval, slice);
            double now = watch.seconds();
            // A deep path or a large accumulator makes a slice costly to start.
            const double until = now + std::max(seconds, std::min(50 * (now - called), 0.1));
            const bool forced = settings.forced_slice != 0;
            const bool single = task.interval.single;
            const Allowance allowed{single ? 1 : task.allowance.nodes, task.allowance.solutions};
            Allowance room = allowed;
            while (!watch.check(now)) {
                const std::uint64_t steps = forced ? settings.forced_slice : stride_;
                const bool more = advance(std::min(steps, room.nodes), room, slice);
                room = allowed.after(slice.tally);
                const double before = std::exchange(now, watch.seconds());
                pace(now - before);
                if (!more || forced || room.nodes == 0 || room.solutions == 0 || now >= until) {
                    break;
                }
            }
            end(slice);
            if (single && slice.tally.nodes != 0) {
                slice.rest.reset();
            } else if (slice.rest) {
                slice.rest->single = single;
            }
        } catch (...) {
            slice.error = std::current_exception();
        }
        return slice;
    }

    // These serve companions, on a worker that does no slices. The model must have a scout.

    /// The ranks of the children that the search enters, among a node's first few thousand moves.
    virtual std::vector<std::uint64_t> children(const Path& /*path*/, Bounded /*bounded*/) { return {}; }

    /// Hands the goal a solution that was found elsewhere.
    virtual void adopt(const Path& /*path*/) {}

    /// How long the node's `multiplicity` takes, if it has one.
    virtual double seconds_at(const Path& /*path*/) { return 0; }

private:
    virtual void begin(const Interval& interval, Slice& slice) = 0;

    /// Tries at most `steps` moves within `room`. False if the slice should end.
    virtual bool advance(std::uint64_t steps, const Allowance& room, Slice& slice) = 0;

    virtual void end(Slice& slice) = 0;

    // The clock is read often enough for slow nodes, and seldom enough for quick ones.
    void pace(double seconds) {
        if (seconds < 25e-6) {
            stride_ = std::min<std::uint64_t>(stride_ * 2, 4096);
        } else if (seconds > 250e-6) {
            stride_ = std::max<std::uint64_t>(stride_ / 4, 1);
        }
    }

    std::uint64_t stride_ = 1;
};

}  // namespace backtrack::detail
