// The bound that a stopped optimisation can report. Pruners only answer whether a node can beat a given cost, so the
// bound of a node is found by bisection: it is the best cost that they still say it cannot beat.
#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <functional>
#include <limits>
#include <numeric>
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
    [[gnu::cold]] std::optional<CostValue> find(const std::vector<Interval>* open) {
        least_ = worst_;
        lower_until([this] { return !navigator_.admits_root(); });
        const std::int64_t of_root = std::exchange(least_, worst_);
        const auto covers = [&](const Interval& interval) {
            return !interval.next.empty() && lower_for(interval, of_root);
        };
        // The last intervals are the nearest to the root, and so most likely have the least bound.
        const std::int64_t found =
            open != nullptr && std::all_of(open->rbegin(), open->rend(), covers) ? least_ : of_root;
        if (found == -extreme() || found == extreme()) {
            return std::nullopt;
        }
        return oriented(sense_, value_of(found));
    }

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
    bool cannot_beat(std::int64_t index, const std::function<bool()>& is_cut) {
        // To beat 100, an integer must be 99 or less, which a bound of 99.2 rules out, but not one of 99.0000001.
        const long double cost = value_of(index);
        navigator_.set_costs(
            {sense_, oriented(sense_, is_integer_ ? cost - 1 + rounding_slack(cost) : cost), is_integer_});
        return is_cut();
    }

    void lower_until(const std::function<bool()>& is_cut) {
        if (cannot_beat(least_, is_cut)) {
            return;
        }
        std::int64_t refuted = least_;
        least_ = -extreme();
        if (!cannot_beat(least_ + 1, is_cut)) {
            return;
        }
        for (std::int64_t middle = 0; (middle = std::midpoint(least_, refuted)) != least_;) {
            (cannot_beat(middle, is_cut) ? least_ : refuted) = middle;
        }
    }

    /// False if it took too long, or came down to `of_root`, which holds anyway.
    bool lower_for(const Interval& interval, std::int64_t of_root) {
        for (std::size_t depth = interval.floor; depth < interval.next.size(); ++depth) {
            navigator_.set_costs({});
            if (!navigator_.go_to(
                    {interval.next.begin(), interval.next.begin() + static_cast<std::ptrdiff_t>(depth)})) {
                return false;
            }
            const std::uint64_t stop = depth == interval.floor ? interval.stop : unlimited;
            std::uint64_t rank = interval.next[depth] + (depth + 1 < interval.next.size() ? 1 : 0);
            for (bool has_more = true; has_more && rank < stop; rank += moves_at_once) {
                const std::uint64_t most = std::min(moves_at_once, stop - rank);
                navigator_.set_costs({});
                const Children children = navigator_.children(rank, most);
                has_more = children.has_more;
                for (const std::uint64_t child : children.ranks) {
                    lower_until([&] { return navigator_.children(child, 1).ranks.empty(); });
                    if (least_ <= of_root || clock_.seconds() > most_seconds) {
                        return false;
                    }
                }
                if (clock_.seconds() > most_seconds) {
                    return false;
                }
            }
        }
        return true;
    }

    static constexpr std::uint64_t moves_at_once = 64;

    Navigator& navigator_;
    Sense sense_;
    bool is_integer_;
    std::int64_t worst_;
    std::int64_t least_ = 0;
    Stopwatch clock_;
};

}  // namespace backtrack::detail
