#pragma once

// Types are erased here, at "walk this interval for a while": the scheduler and the threads know no problem.

#include <algorithm>
#include <cstdint>
#include <exception>
#include <memory>
#include <optional>

#include "backtrack/detail/schedule.hpp"
#include "backtrack/detail/settings.hpp"
#include "backtrack/detail/walk.hpp"
#include "backtrack/detail/watch.hpp"

namespace backtrack::detail {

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
            Allowance room = task.allowance;
            while (!watch.check(now)) {
                const std::uint64_t steps = forced ? settings.forced_slice : stride_;
                const bool more = advance(std::min(steps, room.nodes), room, slice);
                room = task.allowance.after(slice.tally);
                const double before = std::exchange(now, watch.seconds());
                pace(now - before);
                if (!more || forced || room.nodes == 0 || room.solutions == 0 || now >= until) {
                    break;
                }
            }
            end(slice);
        } catch (...) {
            slice.error = std::current_exception();
        }
        return slice;
    }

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

/// What a run is for.
class Goal {
public:
    virtual ~Goal() = default;

    /// Called from any thread.
    virtual std::unique_ptr<Worker> hire() = 0;

    /// Whether a single thread should do all its work in one slice.
    virtual bool prefers_one_slice() const { return false; }

    /// Receives each slice's findings, in path order and one at a time. Returns a reason to stop at once, if any.
    virtual std::optional<Status> accept(Slice& /*slice*/, Watch& /*watch*/) { return std::nullopt; }
};

/// The worker for a `Gatherer`, which has `begin(interval, slice)` and `advance(walk, steps, room, slice)`.
template <class M, bool Sorted, class Gatherer>
class alignas(128) WalkWorker final : public Worker {
public:
    [[gnu::cold]] WalkWorker(const M& model, const Settings& settings, Gatherer gatherer)
        : walk_(model, settings), gatherer_(std::move(gatherer)) {}

private:
    [[gnu::cold]] void begin(const Interval& interval, Slice& slice) override {
        walk_.seek(interval);
        gatherer_.begin(interval, slice);
    }

    bool advance(std::uint64_t steps, const Allowance& room, Slice& slice) override {
        return gatherer_.advance(walk_, steps, room, slice);
    }

    [[gnu::cold]] void end(Slice& slice) override {
        walk_.harvest(slice.tally);
        slice.rest = walk_.rest();
    }

    Walk<M, Sorted> walk_;
    Gatherer gatherer_;
};

template <class M, class Gatherer>
std::unique_ptr<Worker> make_worker(const M& model, const Settings& settings, Gatherer gatherer) {
    if constexpr (M::has(Role::ordering) || M::has(Role::shuffle)) {
        if (settings.reorders()) {
            return std::make_unique<WalkWorker<M, true, Gatherer>>(model, settings, std::move(gatherer));
        }
    }
    return std::make_unique<WalkWorker<M, false, Gatherer>>(model, settings, std::move(gatherer));
}

}  // namespace backtrack::detail
