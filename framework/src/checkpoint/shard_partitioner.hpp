#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "backtrack/checkpoint/checkpoint.hpp"

namespace backtrack::detail {

struct ShardIntervals {
    std::vector<Interval> intervals;  ///< in path order
    std::uint64_t dealing = 0;        ///< a hash of all the shards' intervals
};

/// A shard's part of the tree. The subtrees at the first depth that has enough of them are dealt in turn, and so
/// are the nodes above them. It does not depend on costs, threads or timing. Nothing if `stop_signal` is raised.
/// `version` is from 1 to `latest_dealing`.
std::optional<ShardIntervals> deal(const Round& round, Shard shard, int version, StopSignal& stop_signal);

}  // namespace backtrack::detail
