#pragma once

// Types are erased here, at "walk this interval for a while": the scheduler and the threads know no problem.

#include <algorithm>
#include <cstdint>
#include <exception>
#include <memory>
#include <optional>
#include <stdexcept>
#include <vector>

#include "backtrack/detail/schedule.hpp"
#include "backtrack/detail/settings.hpp"
#include "backtrack/detail/walk.hpp"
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

/// Fingerprints hold these as numbers.
enum class Aim { count, first, minimize, maximize, collect };

/// What a run is for.
class Goal {
public:
    virtual ~Goal() = default;

    virtual Aim aim() const { return Aim::collect; }

    /// Takes a solution that was found elsewhere, as the first or as a candidate for the best.
    virtual void adopt(const Path& /*path*/) {}

    /// Of the best solution so far, where there is a cost. All three are called from any thread.
    virtual std::optional<Path> best_path() const { return std::nullopt; }
    virtual std::optional<double> best_cost() const { return std::nullopt; }
    virtual std::optional<double> cost_to_beat() const { return std::nullopt; }

    /// Called from any thread.
    virtual std::unique_ptr<Worker> hire() = 0;

    /// Whether a single thread should do all its work in one slice.
    virtual bool prefers_one_slice() const { return false; }

    /// Receives each slice's findings, in path order and one at a time. Returns a reason to stop at once, if any.
    virtual std::optional<Status> accept(Slice& /*slice*/, Watch& /*watch*/) { return std::nullopt; }
};

/// The worker for a `Gatherer`, which has `begin(interval, slice)` and `advance(walk, steps, room, slice)`. For
/// companions it may have `refresh(walk)`, which sets the costs, `adopt(walk)` and `evaluate(walk)`.
template <class M, bool Sorted, class Gatherer>
class alignas(128) WalkWorker final : public Worker {
public:
    [[gnu::cold]] WalkWorker(const M& model, const Settings& settings, Gatherer gatherer)
        : walk_(model, settings), gatherer_(std::move(gatherer)) {}

    [[gnu::cold]] std::vector<std::uint64_t> children([[maybe_unused]] const Path& path,
                                                      [[maybe_unused]] Bounded bounded) override {
        std::vector<std::uint64_t> ranks;
        if constexpr (scouts) {
            if (path.empty()) {
                walk_.seek({});
                if (walk_.run(1, unlimited).finished) {
                    return ranks;
                }
            }
            go_to(path);
            if constexpr (requires { gatherer_.refresh(walk_); }) {
                if (bounded == Bounded::yes) {
                    gatherer_.refresh(walk_);
                }
            }
            for (std::uint64_t rank = 0; rank < most_scouted_moves; ++rank) {
                const Stride stride = walk_.run(1, unlimited);
                if (stride.finished) {
                    break;
                }
                if (stride.nodes != 0) {
                    ranks.push_back(rank);
                    walk_.skip_children();
                }
            }
        }
        return ranks;
    }

    [[gnu::cold]] void adopt([[maybe_unused]] const Path& path) override {
        if constexpr (scouts && requires { gatherer_.adopt(walk_); }) {
            go_to(path);
            if (!walk_.is_at_solution()) {
                throw std::runtime_error("a solution from a checkpoint or another process is none in this search");
            }
            gatherer_.adopt(walk_);
        }
    }

    [[gnu::cold]] double seconds_at([[maybe_unused]] const Path& path) override {
        if constexpr (scouts && requires { gatherer_.evaluate(walk_); }) {
            go_to(path);
            if (const Stopwatch clock; walk_.is_at_solution()) {
                gatherer_.evaluate(walk_);
                return clock.seconds();
            }
        }
        return 0;
    }

private:
    static constexpr bool scouts = M::has(Role::scout);

    /// Shards and fingerprints depend on it, so it is part of the checkpoint format.
    static constexpr std::uint64_t most_scouted_moves = 4096;

    /// Makes a node the current one, with its children as the interval.
    void go_to(const Path& path) {
        Interval children{path, path.size()};
        children.next.push_back(0);
        walk_.seek(children);
    }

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
