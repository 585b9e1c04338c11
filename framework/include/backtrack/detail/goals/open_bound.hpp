// The bound that a stopped optimisation can report. Pruners only answer whether a node can beat a given cost, so the
// bound of a node is found by bisection: it is the best cost that they still say it cannot beat.
#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <functional>
#include <limits>
#include <optional>
#include <utility>
#include <vector>

#include "backtrack/detail/hooks/navigator.hpp"
#include "backtrack/detail/parallel/stop_signal.hpp"

namespace backtrack::detail {

/// For costs that are one number. Within, each is an integer that rises as the cost gets worse.
class OpenBound {
public:
    /// `limit` is the cost beyond which nothing was looked for, if there is one.
    OpenBound(Navigator& navigator, Sense sense, bool is_integer, const std::optional<CostValue>& limit)
        : navigator_(navigator),
          sense_(sense),
          is_integer_(is_integer),
          worst_(limit ? index_of(oriented(sense, *limit).parts[0]) : extreme()) {}

    /// A cost that no solution in the intervals beats, if the pruners give one. `open` is null for the whole tree.
    [[gnu::cold]] std::optional<CostValue> find(const std::vector<Interval>* open);

private:
    static constexpr double most_seconds = 0.2;

    std::int64_t extreme() const { return is_integer_ ? INT64_MAX : index_of(std::numeric_limits<double>::max()); }

    std::int64_t index_of(long double cost) const {
        if (is_integer_) {
            return static_cast<std::int64_t>(std::clamp<long double>(cost, -INT64_MAX, INT64_MAX));
        }
        const auto magnitude = std::bit_cast<std::int64_t>(
            std::min(__builtin_fabs(static_cast<double>(cost)), std::numeric_limits<double>::max()));
        return cost < 0 ? -magnitude : magnitude;
    }

    long double value_of(std::int64_t index) const {
        if (is_integer_) {
            return static_cast<long double>(index);
        }
        return index < 0 ? -std::bit_cast<double>(-index) : std::bit_cast<double>(index);
    }

    /// Whether `is_cut()` when only costs better than `index` are looked for.
    bool cannot_beat(std::int64_t index, const std::function<bool()>& is_cut);

    /// The bound that `is_cut` gives, or `enough` if that is less. Out of time, it settles for a weaker one.
    std::int64_t bound_by(const std::function<bool()>& is_cut, std::int64_t enough);

    /// For a child of the current node, which was the last to be listed.
    void lower_for_child(std::uint64_t rank);

    /// False if it took too long, or came down to `of_root`, which holds anyway.
    bool lower_for(const Interval& interval, std::int64_t of_root);

    bool is_late() const { return clock_.seconds() > most_seconds; }

    Navigator& navigator_;
    Sense sense_;
    bool is_integer_;
    std::int64_t worst_;
    std::int64_t least_ = 0;
    Stopwatch clock_;
};

}  // namespace backtrack::detail
