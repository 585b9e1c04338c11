#pragma once

#include "backtrack/detail/definition_macro.hpp"
#include "backtrack/detail/goals/open_bound.hpp"

#include <numeric>
#include <ranges>

namespace backtrack::detail {

BACKTRACK_DEFINITION std::optional<CostValue> OpenBound::find(const std::vector<Interval>* open) {
    const std::int64_t of_root = bound_by([this] { return navigator_.cuts_state(); }, worst_);
    least_ = worst_;
    const auto covers = [&](const Interval& interval) {
        return !interval.next.empty() && lower_for(interval, of_root);
    };
    // The last intervals are the nearest to the root, and so most likely have the least bound.
    const std::int64_t found =
        open != nullptr && std::ranges::all_of(*open | std::views::reverse, covers) ? least_ : of_root;
    if (found == -extreme() || found == extreme()) {
        return std::nullopt;
    }
    return oriented(sense_, value_of(found));
}

BACKTRACK_DEFINITION bool OpenBound::cannot_beat(std::int64_t index, const std::function<bool()>& is_cut) {
    // To beat 100, an integer must be 99 or less, which a bound of 99.2 rules out, but not one of 99.0000001.
    const long double cost = value_of(index);
    navigator_.set_costs({sense_, oriented(sense_, is_integer_ ? cost - 1 + rounding_slack(cost) : cost), is_integer_});
    return is_cut();
}

BACKTRACK_DEFINITION std::int64_t OpenBound::bound_by(const std::function<bool()>& is_cut, std::int64_t enough) {
    if (cannot_beat(enough, is_cut)) {
        return enough;
    }
    std::int64_t proved = -extreme();
    if (!cannot_beat(proved + 1, is_cut)) {
        return proved;
    }
    std::int64_t refuted = enough;
    for (std::int64_t middle = 0; (middle = std::midpoint(proved, refuted)) != proved;) {
        if (is_late()) {
            return -extreme();
        }
        (cannot_beat(middle, is_cut) ? proved : refuted) = middle;
    }
    return proved;
}

BACKTRACK_DEFINITION void OpenBound::lower_for_child(std::uint64_t rank) {
    const std::int64_t of_move = bound_by([&] { return navigator_.cuts_move(rank); }, least_);
    if (of_move < least_) {
        navigator_.enter(rank);
        least_ = std::max(of_move, bound_by([this] { return navigator_.cuts_state(); }, least_));
        navigator_.leave();
    }
}

BACKTRACK_DEFINITION bool OpenBound::lower_for(const Interval& interval, std::int64_t of_root) {
    for (std::size_t depth = interval.floor; depth < interval.next.size(); ++depth) {
        navigator_.set_costs({});
        const Path node(interval.next.begin(), interval.next.begin() + static_cast<std::ptrdiff_t>(depth));
        if (!navigator_.go_to(node, [this] { return is_late(); })) {
            return false;
        }
        const std::uint64_t stop = depth == interval.floor ? interval.stop : unlimited;
        std::uint64_t rank = interval.next[depth] + (depth + 1 < interval.next.size() ? 1 : 0);
        for (Children next{.has_more = true}; next.has_more && rank < stop; ++rank) {
            // A child that is cut here does not lower the bound, and one whose later siblings are cut ends the
            // loop.
            if (!cannot_beat(least_, [&] { return (next = navigator_.children(rank, 1)).ranks.empty(); })) {
                lower_for_child(rank);
            }
            if (least_ <= of_root || is_late()) {
                return false;
            }
        }
    }
    return true;
}

}  // namespace backtrack::detail
