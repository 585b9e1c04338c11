#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "checkpoint/checkpoint_hook.hpp"

namespace backtrack::detail {

struct ShardIntervals {
    std::vector<Interval> intervals{};  ///< in path order
    std::uint64_t hash = 0;             ///< the same for all shards that fit together
};

/// Shards of one search may be run by different releases, so only tests change these.
struct ShardSizes {
    std::uint64_t least_per_shard = 256;  ///< subtrees
    std::uint64_t wanted_per_shard = 2048;
    std::uint64_t enough_in_all = 1 << 19;  ///< every shard walks them all
    unsigned most_without_groups = 4096;    ///< shards
    unsigned least_in_group = 256;
};

/// A shard's part of the tree. The subtrees at the first depth that has enough of them go to the shards in turn, and
/// so do the nodes above them. Very many shards form groups: the tree is divided among those, and then only the own
/// group's part among its members. It does not depend on costs, threads or timing. Nothing if `stop_signal` is raised.
/// `scheme` is from 1 to `latest_shard_scheme`.
std::optional<ShardIntervals> intervals_of_shard(const Round& round, Shard shard, int scheme, StopSignal& stop_signal,
                                                 const ShardSizes& sizes = {});

}  // namespace backtrack::detail
