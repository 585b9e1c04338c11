#pragma once

#include <atomic>
#include <cstdint>
#include <limits>
#include <mutex>
#include <optional>
#include <stdexcept>
#include <utility>

#include "backtrack/bounds.hpp"
#include "backtrack/detail/parallel/interval.hpp"
#include "backtrack/optimum.hpp"

namespace backtrack::detail {

enum class Sense { minimize, maximize };

/// The cost that a solution must beat, or may tie with.
template <Cost C>
struct Threshold {
    Sense sense;
    std::optional<C> cost{};
    bool admits_ties = false;

    bool admits(C other) const {
        return !cost || (other == *cost ? admits_ties : (other < *cost) == (sense == Sense::minimize));
    }

    CostWindow window() const {
        CostWindow window;
        if (!cost) {
            return window;
        }
        const bool down = sense == Sense::minimize;
        const auto real = static_cast<double>(*cost);
        const double edge =
            admits_ties ? real : __builtin_nextafter(real, down ? window.least_real : window.greatest_real);
        (down ? window.greatest_real : window.least_real) = edge;

        window.flip = down ? 0 : -1;
        if constexpr (std::integral<C>) {
            const std::int64_t flipped = static_cast<std::int64_t>(*cost) ^ window.flip;
            window.worst_integer = admits_ties || flipped == INT64_MIN ? flipped : flipped - 1;
        } else if (edge > -0x1p63 && edge < 0x1p63) {
            window.worst_integer =
                static_cast<std::int64_t>(down ? __builtin_floor(edge) : __builtin_ceil(edge)) ^ window.flip;
        }
        return window;
    }
};

template <Cost C>
C checked_cost(C cost) {
    if constexpr (std::integral<C>) {
        if (!std::in_range<std::int64_t>(+cost)) {
            throw std::domain_error("a cost is beyond the range of int64_t");
        }
    } else if (__builtin_isnan(cost)) {
        throw std::domain_error("a cost is NaN");
    }
    return cost;
}

/// The best solution so far, shared by all threads. Of equally good ones it keeps the first in path order, so a tie
/// is admitted only before it. That is the one that a single thread returns.
template <class Found, Cost C>
class Incumbent {
public:
    Incumbent(Sense sense, const OptimizeOptions<Found, C>& options) : sense_(sense), options_(options) {
        if (options.better_than) {
            checked_cost(*options.better_than);
        }
    }

    /// Changes whenever the incumbent does.
    std::uint64_t version() const { return version_.load(std::memory_order_acquire); }

    /// For the nodes from `path` on.
    Threshold<C> threshold(const Path& path) const {
        const std::lock_guard lock(mutex_);
        return unlocked_threshold(path);
    }

    [[gnu::cold]] void offer(Found solution, C cost, Path path) {
        const std::lock_guard lock(mutex_);
        if (!unlocked_threshold(path).admits(cost)) {
            return;
        }
        if (options_.on_improvement && best_.cost != cost) {
            options_.on_improvement(solution, cost);
        }
        best_.solution = std::move(solution);
        best_.cost = cost;
        path_ = std::move(path);
        version_.fetch_add(1, std::memory_order_release);
    }

    [[gnu::cold]] std::optional<Path> path() const {
        const std::lock_guard lock(mutex_);
        return best_.cost ? std::optional(path_) : std::nullopt;
    }

    std::optional<C> cost() const {
        const std::lock_guard lock(mutex_);
        return best_.cost;
    }

    Sense sense() const { return sense_; }
    std::optional<C> cost_to_beat() const { return options_.better_than; }

    Optimum<Found, C> take() { return std::move(best_); }

private:
    Threshold<C> unlocked_threshold(const Path& path) const {
        return best_.cost ? Threshold<C>{sense_, best_.cost, path <= path_}
                          : Threshold<C>{sense_, options_.better_than};
    }

    Sense sense_;
    const OptimizeOptions<Found, C>& options_;
    mutable std::mutex mutex_;
    Optimum<Found, C> best_;
    Path path_;
    std::atomic<std::uint64_t> version_ = 0;
};

}  // namespace backtrack::detail
