#include "shard_partitioner.hpp"

#include <algorithm>
#include <array>

#include "backtrack/detail/hooks/tree_probe.hpp"
#include "common/fingerprint.hpp"

namespace backtrack::detail {

namespace {

// Shards of one search may be run by different releases, so these never change.
constexpr std::uint64_t least_per_shard = 256;
constexpr std::uint64_t wanted_per_shard = 2048;
constexpr std::uint64_t enough_in_all = 1 << 19;  ///< every shard walks the whole frontier
constexpr std::uint64_t overshoot = 16;
constexpr std::size_t deepest = 128;
constexpr std::uint64_t least_dealt_singly = 4096;  ///< of a node's children

/// Of all the moves past each node's first few thousand, how many are looked at. A node's moves may have no end.
constexpr std::uint64_t most_late_moves = 1 << 26;

/// Deals the subtrees at one depth, and the nodes above them.
class ShardPartitioner {
public:
    ShardPartitioner(TreeProbe& scout, StopSignal& stop_signal, Shard shard, int version, std::size_t depth, std::uint64_t wanted)
        : probe_(scout),
          stop_signal_(stop_signal),
          shard_(shard),
          depth_(depth),
          wanted_(wanted),
          late_moves_left_(version == 1 ? 0 : most_late_moves) {
        visit({}, {});
        hand.dealing = digest_.value();
    }

    ShardIntervals hand;
    std::uint64_t live_subtrees = 0;  ///< those that were not seen to be leaves

private:
    // NOLINTNEXTLINE(misc-no-recursion): no deeper than `deepest`
    void visit(const Path& node, Interval interval) {
        const bool opens =
            node.size() < depth_ && live_subtrees < overshoot * wanted_ && !stop_signal_.check(stop_signal_.seconds());
        Children children = opens ? probe_.children(node, Bounded::no) : Children{};
        if (children.ranks.empty()) {
            children = later_children(node, children);
        }
        interval.single = !children.ranks.empty();
        give(interval, node.size());
        ++dealt_[node.size()];
        if (children.ranks.empty()) {
            live_subtrees += opens ? 0 : 1;
            return;
        }
        // Each child's interval has the cut moves before it, and a last one has those after all children.
        Path child = node;
        child.push_back(0);
        std::uint64_t seen = 0;
        std::uint64_t waiting = 0;
        for (; !children.ranks.empty(); children = later_children(node, children)) {
            for (const std::uint64_t rank : children.ranks) {
                Interval own{child, node.size(), rank + 1};
                // The more children there have been, the more go into one interval, so their list stays short.
                const std::uint64_t together = 1 + seen++ / std::max(wanted_, least_dealt_singly);
                if (together == 1) {
                    child.back() = rank;
                    visit(child, std::move(own));
                } else if (++live_subtrees; ++waiting < together) {
                    continue;
                } else {
                    give(own, child.size());
                    ++dealt_[child.size()];
                }
                waiting = 0;
                child.back() = rank + 1;
            }
        }
        give({child, node.size()}, node.size());
    }

    /// The next children of a node that has thousands of moves; none at their end.
    Children later_children(const Path& node, const Children& earlier) {
        for (std::optional<std::uint64_t> first = earlier.unseen;
             first && late_moves_left_ != 0 && !stop_signal_.check(stop_signal_.seconds());) {
            Children later = probe_.children(node, Bounded::no, *first);
            late_moves_left_ -= std::min(late_moves_left_, later.unseen.value_or(*first) - *first);
            if (!later.ranks.empty()) {
                return later;
            }
            first = later.unseen;
        }
        return {};
    }

    // Each depth is dealt apart, so that dead ends do not take the turns of live subtrees. Each lap starts one shard
    // further on, so that a pattern in the tree cannot always favour the same one.
    void give(const Interval& interval, std::size_t depth) {
        digest_.add(interval.next);
        if ((depth + dealt_[depth] + dealt_[depth] / shard_.count) % shard_.count == shard_.index) {
            hand.intervals.push_back(interval);
        }
    }

    TreeProbe& probe_;
    StopSignal& stop_signal_;
    Shard shard_;
    std::size_t depth_;
    std::uint64_t wanted_;
    std::uint64_t late_moves_left_;
    std::array<std::uint64_t, deepest + 1> dealt_{};
    Digest digest_;
};

}  // namespace

std::optional<ShardIntervals> deal(Goal& goal, Shard shard, int version, StopSignal& stop_signal) {
    TreeProbe scout(goal);
    const std::uint64_t wanted =
        std::max(least_per_shard * shard.count, std::min(wanted_per_shard * shard.count, enough_in_all));
    for (std::size_t depth = 1;; ++depth) {
        ShardPartitioner partitioner(scout, stop_signal, shard, version, depth, wanted);
        if (stop_signal.raised()) {
            return std::nullopt;
        }
        if (partitioner.live_subtrees >= wanted || partitioner.live_subtrees == 0 || depth == deepest) {
            return std::move(partitioner.hand);
        }
    }
}

}  // namespace backtrack::detail
