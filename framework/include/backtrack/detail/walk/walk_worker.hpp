#pragma once

#include <cstdint>
#include <memory>
#include <stdexcept>
#include <utility>
#include <vector>

#include "backtrack/detail/walk/walk.hpp"
#include "backtrack/detail/parallel/worker.hpp"

namespace backtrack::detail {

/// The worker for a `Collector`, which has `begin(interval, slice)` and `advance(walk, steps, room, slice)`. For
/// hooks it may have `refresh(walk)`, which sets the costs, `adopt(walk)` and `evaluate(walk)`.
template <class M, bool Sorted, class Collector>
class alignas(128) WalkWorker final : public Worker {
public:
    [[gnu::cold]] WalkWorker(const M& model, const Settings& settings, Collector collector)
        : walk_(model, settings), collector_(std::move(collector)) {}

    [[gnu::cold]] Children children([[maybe_unused]] const Path& path, [[maybe_unused]] Bounded bounded,
                                    [[maybe_unused]] std::uint64_t first) override {
        Children found;
        if constexpr (scouts) {
            if (path.empty() && first == 0) {
                walk_.seek({});
                if (walk_.run(1, unlimited).finished) {
                    return found;
                }
            }
            go_to(path, first);
            if constexpr (requires { collector_.refresh(walk_); }) {
                if (bounded == Bounded::yes) {
                    collector_.refresh(walk_);
                }
            }
            for (std::uint64_t rank = first; rank < first + most_scouted_moves; ++rank) {
                const StepResult result = walk_.run(1, unlimited);
                if (result.finished) {
                    return found;
                }
                if (result.nodes != 0) {
                    found.ranks.push_back(rank);
                    walk_.skip_children();
                }
            }
            found.unseen = first + most_scouted_moves;
        }
        return found;
    }

    [[gnu::cold]] void adopt([[maybe_unused]] const Path& path) override {
        if constexpr (scouts && requires { collector_.adopt(walk_); }) {
            go_to(path);
            if (!walk_.is_at_solution()) {
                throw std::runtime_error("a solution from a checkpoint or another process is none in this search");
            }
            collector_.adopt(walk_);
        }
    }

    [[gnu::cold]] double seconds_at([[maybe_unused]] const Path& path) override {
        if constexpr (scouts && requires { collector_.evaluate(walk_); }) {
            go_to(path);
            if (const Stopwatch clock; walk_.is_at_solution()) {
                collector_.evaluate(walk_);
                return clock.seconds();
            }
        }
        return 0;
    }

private:
    static constexpr bool scouts = M::has(Role::scout);

    /// Shards and fingerprints depend on it, so it is part of the checkpoint format.
    static constexpr std::uint64_t most_scouted_moves = 4096;

    /// Makes a node the current one, with its children from rank `first` on as the interval.
    void go_to(const Path& path, std::uint64_t first = 0) {
        Interval children{path, path.size()};
        children.next.push_back(first);
        walk_.seek(children);
    }

    PauseRequest& pause_request() override { return walk_.pause_request; }

    [[gnu::cold]] void begin(const Interval& interval, Slice& slice) override {
        walk_.seek(interval);
        collector_.begin(interval, slice);
    }

    bool advance(std::uint64_t steps, const Budget& room, Slice& slice) override {
        return collector_.advance(walk_, steps, room, slice);
    }

    [[gnu::cold]] void end(Slice& slice) override {
        walk_.flush_counters(slice.counters);
        slice.rest = walk_.rest();
    }

    Walk<M, Sorted> walk_;
    Collector collector_;
};

template <class M, class Collector>
std::unique_ptr<Worker> make_worker(const M& model, const Settings& settings, Collector collector) {
    if constexpr (M::has(Role::ordering) || M::has(Role::shuffle)) {
        if (settings.reorders()) {
            return std::make_unique<WalkWorker<M, true, Collector>>(model, settings, std::move(collector));
        }
    }
    return std::make_unique<WalkWorker<M, false, Collector>>(model, settings, std::move(collector));
}

}  // namespace backtrack::detail
