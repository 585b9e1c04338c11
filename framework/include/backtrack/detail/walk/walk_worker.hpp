#pragma once

#include <cstdint>
#include <memory>
#include <utility>

#include "backtrack/detail/owners.hpp"
#include "backtrack/detail/parallel/worker.hpp"
#include "backtrack/detail/walk/walk.hpp"

namespace backtrack::detail {

/// A walk, with a `Collector` that drives it and does with its solutions what the goal wants. That has:
///
///     void begin(const Interval&, Slice&);                      // a slice starts
///     bool advance(Walk&, uint64_t steps, const Budget&, Slice&);   // as Worker::advance
template <class M, bool Sorted, class Collector, class Hook = NoSubtreeHook>
class alignas(128) WalkWorker final : public Worker {
public:
    [[gnu::cold]] WalkWorker(const M& model, const Settings& settings, Collector collector, Hook hook = {})
        : walk_(model, settings, std::move(hook)), collector_(std::move(collector)) {}

private:
    PauseRequest& pause_request() override { return walk_.pause_request; }

    [[gnu::cold]] void begin(const Task& task, Slice& slice) override {
        [[maybe_unused]] const auto guard = walk_.hook.guard();
        walk_.hook.begin(task);
        walk_.seek(task.interval);
        collector_.begin(task.interval, slice);
    }

    bool advance(std::uint64_t steps, const Budget& room, Slice& slice) override {
        [[maybe_unused]] const auto guard = walk_.hook.guard();
        return collector_.advance(walk_, steps, room, slice);
    }

    [[gnu::cold]] void check_rules() override { walk_.check_rules(); }

    [[gnu::cold]] void end(Slice& slice) override {
        [[maybe_unused]] const auto guard = walk_.hook.guard();
        walk_.flush_counters(slice.counters);
        slice.rest = walk_.rest();
        walk_.hook.end(slice);
    }

    Walk<M, Sorted, Hook> walk_;
    Collector collector_;
};

/// A worker whose walk sorts moves if the settings need that.
template <class M, class Collector, class Hook = NoSubtreeHook>
std::unique_ptr<Worker> make_walk_worker(const M& model, const Settings& settings, Collector collector,
                                         Hook hook = {}) {
    if constexpr (M::can_sort) {
        if (settings.reorders()) {
            return make_unique_as<Worker, WalkWorker<M, true, Collector, Hook>>(model, settings, std::move(collector),
                                                                                std::move(hook));
        }
    }
    return make_unique_as<Worker, WalkWorker<M, false, Collector, Hook>>(model, settings, std::move(collector),
                                                                         std::move(hook));
}

}  // namespace backtrack::detail
