#pragma once

#include <algorithm>
#include <atomic>
#include <bit>
#include <concepts>
#include <cstdint>
#include <functional>
#include <limits>
#include <mutex>
#include <optional>
#include <stdexcept>
#include <string>
#include <tuple>
#include <utility>

#include "backtrack/bounds.hpp"
#include "backtrack/detail/hooks/solution_exchange.hpp"
#include "backtrack/detail/model/settings.hpp"
#include "backtrack/detail/parallel/round.hpp"
#include "backtrack/optimum.hpp"

namespace backtrack::detail {

template <Cost C>
bool is_better(Sense sense, const C& one, const C& other) {
    return sense == Sense::minimize ? one < other : other < one;
}

/// The cost that a solution must beat, or may tie with.
template <Cost C>
struct Threshold {
    Sense sense;
    std::optional<C> cost{};
    bool admits_ties = false;

    bool admits(const C& other) const {
        return !cost || (other == *cost ? admits_ties : is_better(sense, other, *cost));
    }
};

template <Cost C>
C checked_cost(C cost) {
    if constexpr (TupleCost<C>) {
        std::apply([](auto... parts) { (checked_cost(parts), ...); }, cost);
    } else if constexpr (std::integral<C>) {
        if (!std::in_range<std::int64_t>(+cost)) {
            throw std::domain_error("a cost is beyond the range of int64_t");
        }
    } else if (__builtin_isnan(cost)) {
        throw std::domain_error("a cost is NaN");
    }
    return cost;
}

/// The value of type `C` that is nearest to `limit`, and that rules out just the same costs of that type. For an
/// integer, a limit that misses a whole number by no more than `slack` is taken for it.
template <Cost C>
C rounded_limit(Sense sense, const CostValue& limit, [[maybe_unused]] long double slack = 0) {
    if constexpr (std::integral<C>) {
        const long double whole = sense == Sense::minimize ? __builtin_ceill(limit.parts[0] - slack)
                                                           : __builtin_floorl(limit.parts[0] + slack);
        return static_cast<C>(std::clamp<long double>(whole, std::numeric_limits<C>::min(),
                                                      std::min<long double>(std::numeric_limits<C>::max(), INT64_MAX)));
    } else {
        return limit.as<C>();
    }
}

/// The best solution so far, shared by all threads and rounds. Of equally good ones in one round it keeps the first in
/// path order, so a tie is admitted only before it. That is the one that a single thread returns.
template <class Found, Cost C>
class Incumbent final : public SolutionExchange {
public:
    /// The solution at a path of the current round, with its cost.
    using Restore = std::function<std::pair<Found, C>(const Path&)>;

    [[gnu::cold]] Incumbent(Sense sense, const OptimizeOptions<Found, C>& options, const CostSettings& asked)
        : sense_(sense),
          options_(options),
          asked_(asked),
          better_than_(options.better_than),
          gap_(options.gap != 0 ? options.gap : asked.gap) {
        const bool is_share = gap_ >= 0 && gap_ < 1;
        if (!is_share || (gap_ != 0 && TupleCost<C>)) {
            throw std::invalid_argument("a gap must be from 0 to below 1, and needs a cost that is one number");
        }
        if (!better_than_ && asked.better_than) {
            if (asked.better_than->size != CostValue(C{}).size) {
                throw std::invalid_argument("the cost to beat must be " + std::to_string(CostValue(C{}).size) +
                                            " number(s), as the cost is");
            }
            better_than_ = rounded_limit<C>(sense, *asked.better_than);
        }
        if (better_than_) {
            checked_cost(*better_than_);
        }
    }

    /// No worker may be at work. The best of earlier rounds must now be beaten.
    void start_round(Restore restore) {
        restore_ = std::move(restore);
        path_.reset();
    }

    /// Changes whenever the incumbent does.
    std::uint64_t version() const { return version_.load(std::memory_order_acquire); }

    /// For the nodes from `path` on.
    Threshold<C> threshold(const Path& path) const {
        const std::lock_guard lock(mutex_);
        return unlocked_threshold(path);
    }

    /// For a search that has no use for ties.
    Threshold<C> strict_threshold() const {
        const std::lock_guard lock(mutex_);
        return {sense_, best_.cost ? best_.cost : better_than_};
    }

    /// What pruners are told under `threshold`. A gap narrows it.
    [[gnu::cold]] CostWindow window_of(const Threshold<C>& threshold) const {
        if (!threshold.cost) {
            return {};
        }
        const C limit = limit_of(*threshold.cost);
        return {sense_, limit, threshold.admits_ties && limit == *threshold.cost};
    }

    [[gnu::cold]] void offer(Found solution, C cost, Path path) {
        const std::lock_guard lock(mutex_);
        if (!unlocked_threshold(path).admits(cost)) {
            return;
        }
        if (best_.cost != cost) {
            announce(solution, cost);
        }
        best_.solution = std::move(solution);
        path_ = std::move(path);
        version_.fetch_add(1, std::memory_order_release);
    }

    /// Takes the cost of a better solution, and tells the user. It is for a caller that keeps the solution itself, on
    /// one thread at a time.
    void announce(const Found& solution, C cost) {
        if (options_.on_improvement) {
            options_.on_improvement(solution, cost);
        }
        announce(cost);
    }

    /// The same where the options do not ask for solutions.
    void announce(C cost) {
        if (asked_.on_improvement) {
            asked_.on_improvement(cost);
        }
        best_.cost = cost;
    }

    [[gnu::cold]] void adopt(const Path& path) override {
        auto [solution, cost] = restore_(path);
        offer(std::move(solution), cost, path);
    }

    [[gnu::cold]] std::optional<Path> best_path() const override {
        const std::lock_guard lock(mutex_);
        return path_;
    }

    [[gnu::cold]] std::optional<CostValue> best_cost() const override {
        const std::lock_guard lock(mutex_);
        return best_.cost ? std::optional<CostValue>(*best_.cost) : std::nullopt;
    }

    [[gnu::cold]] CostWindow window() const override { return window_of(strict_threshold()); }

    double gap() const { return gap_; }
    Sense sense() const { return sense_; }
    GoalKind goal_kind() const { return sense_ == Sense::minimize ? GoalKind::minimize : GoalKind::maximize; }

    /// Tells `round` what decides its result besides its settings.
    [[gnu::cold]] void describe(Round& round) {
        round.solutions = this;
        if (better_than_) {
            round.cost_to_beat = *better_than_;
        }
        if (gap_ != 0) {
            round.parameters.push_back(std::bit_cast<std::uint64_t>(gap_));
        }
    }

    /// No solution that pruners were allowed to cut is better than this. Empty if they were allowed none.
    std::optional<C> limit() const {
        const std::optional<C> cost = strict_threshold().cost;
        return cost ? std::optional(limit_of(*cost)) : std::nullopt;
    }

    /// The result of a search that ended with `status`. `open_bound`, where one is known, is a bound on the solutions
    /// in the work that is left, or if none is, on all.
    [[gnu::cold]] std::pair<Optimum<Found, C>, Status> conclude(Status status, const std::optional<C>& open_bound) {
        std::optional<C> bound = limit();
        if (status != Status::complete) {
            bound = !open_bound || !bound || is_better(sense_, *open_bound, *bound) ? open_bound : bound;
        } else if (best_.cost && bound != best_.cost) {
            bound = open_bound && is_better(sense_, *bound, *open_bound) ? open_bound : bound;
            bound = is_better(sense_, *bound, *best_.cost) ? bound : best_.cost;
            status = bound != best_.cost ? Status::gap_limit : status;
        }
        best_.bound = bound;
        return {std::move(best_), status};
    }

private:
    Threshold<C> unlocked_threshold(const Path& path) const {
        return best_.cost ? Threshold<C>{sense_, best_.cost, path_ && path <= *path_}
                          : Threshold<C>{sense_, better_than_};
    }

    C limit_of(const C& cost) const {
        if constexpr (ScalarCost<C>) {
            if (gap_ != 0 && cost != better_than_) {
                const auto value = static_cast<long double>(cost);
                const long double room = gap_ * __builtin_fabsl(value);
                return rounded_limit<C>(sense_, sense_ == Sense::minimize ? value - room : value + room);
            }
        }
        return cost;
    }

    Sense sense_;
    const OptimizeOptions<Found, C>& options_;
    const CostSettings& asked_;
    std::optional<C> better_than_;
    double gap_;
    Restore restore_;

    mutable std::mutex mutex_;  ///< guards what follows
    Optimum<Found, C> best_;
    std::optional<Path> path_;  ///< of the best, if this round found it
    std::atomic<std::uint64_t> version_ = 0;
};

}  // namespace backtrack::detail
