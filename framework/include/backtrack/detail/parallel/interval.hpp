#pragma once

// Unfinished work is an interval of paths. A path is the rank of each move from the root, given before pruning, so
// depth-first order is the lexicographic order of paths.

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <utility>
#include <vector>

#include "backtrack/bounds.hpp"

namespace backtrack::detail {

using Path = std::vector<std::uint64_t>;

/// Of zeros, with room for one more rank.
Path path_of_length(std::size_t length);

std::size_t common_prefix(const Path& left, const Path& right);

/// The nodes from `next` on, up to the child with rank `stop` of `next`'s ancestor at depth `floor`. The ancestors
/// of `next` belong to earlier intervals; `next` itself may be cut, or lie past the last move. The default
/// interval is the whole tree, and is the only one that holds the root.
struct Interval {
    Path next;
    std::size_t floor = 0;
    std::uint64_t stop = unlimited;
    bool single = false;  ///< it ends with the first node that it enters; other intervals hold that node's children

    bool operator==(const Interval&) const = default;

    /// Whether `path`, which does not come before `next`, is in the interval.
    bool reaches(const Path& path) const {
        return common_prefix(next, path) >= floor && path.size() > floor && path[floor] < stop;
    }

    /// Ends this interval before child `rank` of the ancestor at `depth`, and returns what came after.
    Interval cut_off(std::size_t depth, std::uint64_t rank);
};

/// How to divide what is left of an interval after a slice of work on it.
struct SplitPlan {
    std::size_t pieces = 2;    ///< at most
    std::uint64_t slices = 1;  ///< the first piece should take about this many slices

    /// From this depth on, one move may end its later siblings' turn, as under `prune_rest_if` or at the depth
    /// limit. There a cut is made only right after a child that was entered.
    std::uint64_t dependent_depth = unlimited;
};

/// Divides `rest`, which a slice reached from `start`, into consecutive pieces. The depth at which the two paths
/// part shows which subtrees are worth a slice, so the first cut is made there, and further ones above it.
[[gnu::cold]] std::vector<Interval> divide(Interval rest, const Path& start, const SplitPlan& plan);

}  // namespace backtrack::detail
