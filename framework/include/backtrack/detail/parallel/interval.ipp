#pragma once

#include "backtrack/detail/definition_macro.hpp"
#include "backtrack/detail/parallel/interval.hpp"

namespace backtrack::detail {

BACKTRACK_DEFINITION std::size_t common_prefix(const Path& left, const Path& right) {
    return static_cast<std::size_t>(std::ranges::mismatch(left, right).in1 - left.begin());
}

BACKTRACK_DEFINITION std::vector<Interval> divide(Interval rest, const Path& start, const SplitPlan& plan) {
    const std::size_t last = rest.next.size() - 1;
    std::size_t depth = std::clamp(common_prefix(start, rest.next), rest.floor, last);
    std::uint64_t keep = 1;
    if (depth < plan.dependent_depth) {
        const std::uint64_t passed = rest.next[depth] - (depth < start.size() ? start[depth] : 0);
        keep = std::max<std::uint64_t>(passed * plan.slices, 1);
        if (depth == rest.floor) {
            keep = std::clamp<std::uint64_t>((rest.stop - rest.next[depth]) / 2, 1, keep);
        }
    } else if (depth == last) {
        if (depth == rest.floor) {
            return {std::move(rest)};
        }
        --depth;
    }

    std::vector<Interval> pieces;
    std::uint64_t rank = rest.next[depth] + keep;
    while (pieces.size() + 1 < plan.pieces && (depth > rest.floor || rank < rest.stop)) {
        Interval tail = rest.cut_off(depth, rank);
        pieces.push_back(std::exchange(rest, std::move(tail)));
        if (depth == rest.floor) {
            break;
        }
        --depth;
        rank = rest.next[depth] + 1;
    }
    pieces.push_back(std::move(rest));
    return pieces;
}

BACKTRACK_DEFINITION Interval Interval::cut_off(std::size_t depth, std::uint64_t rank) {
    Interval tail{Path(next.begin(), next.begin() + static_cast<std::ptrdiff_t>(depth)), floor, stop};
    tail.next.push_back(rank);
    floor = depth;
    stop = rank;
    return tail;
}

BACKTRACK_DEFINITION Path path_of_length(std::size_t length) {
    Path path(length + 1);
    path.pop_back();
    return path;
}

}  // namespace backtrack::detail
