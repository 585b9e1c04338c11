#include "shard_partitioner.hpp"

#include <algorithm>
#include <array>

#include "common/fingerprint.hpp"
#include "common/tree_reader.hpp"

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
    ShardPartitioner(TreeReader& tree, StopSignal& stop_signal, Shard shard, int version, std::size_t depth,
                     std::uint64_t wanted)
        : tree_(tree),
          stop_signal_(stop_signal),
          shard_(shard),
          depth_(depth),
          wanted_(wanted),
          late_moves_left_(version == 1 ? 0 : most_late_moves) {
        visit({}, {});
        own.dealing = digest_.value();
    }

    ShardIntervals own;
    std::uint64_t live_subtrees = 0;  ///< those that were not seen to be leaves

private:
    // NOLINTNEXTLINE(misc-no-recursion): no deeper than `deepest`
    void visit(const Path& node, Interval interval) {
        const bool opens =
            node.size() < depth_ && live_subtrees < overshoot * wanted_ && !stop_signal_.check(stop_signal_.seconds());
        std::optional<std::uint64_t> next_page = 0;
        std::vector<std::uint64_t> children = opens ? next_children(node, next_page) : std::vector<std::uint64_t>{};
        interval.single = !children.empty();
        give(interval, node.size());
        ++dealt_[node.size()];
        if (children.empty()) {
            live_subtrees += opens ? 0 : 1;
            return;
        }
        // Each child's interval has the cut moves before it, and a last one has those after all children.
        Path child = node;
        child.push_back(0);
        std::uint64_t seen = 0;
        std::uint64_t waiting = 0;
        for (; !children.empty(); children = next_children(node, next_page)) {
            for (const std::uint64_t rank : children) {
                Interval of_child{child, node.size(), rank + 1};
                // The more children there have been, the more go into one interval, so their list stays short.
                const std::uint64_t together = 1 + seen++ / std::max(wanted_, least_dealt_singly);
                if (together == 1) {
                    child.back() = rank;
                    visit(child, std::move(of_child));
                } else if (++live_subtrees; ++waiting < together) {
                    continue;
                } else {
                    give(of_child, child.size());
                    ++dealt_[child.size()];
                }
                waiting = 0;
                child.back() = rank + 1;
            }
        }
        give({child, node.size()}, node.size());
    }

    /// The ranks of the children in the first page of moves that has any, from rank `first` on; none at their end.
    /// `first` moves on past that page.
    std::vector<std::uint64_t> next_children(const Path& node, std::optional<std::uint64_t>& first) {
        while (first && (*first == 0 || (late_moves_left_ != 0 && !stop_signal_.check(stop_signal_.seconds())))) {
            Children page = tree_.children(node, *first);
            late_moves_left_ -= *first != 0 && page.has_more ? std::min(late_moves_left_, Navigator::page) : 0;
            first = page.has_more ? std::optional(*first + Navigator::page) : std::nullopt;
            if (!page.ranks.empty()) {
                return std::move(page.ranks);
            }
        }
        return {};
    }

    // Each depth is dealt apart, so that dead ends do not take the turns of live subtrees. Each lap starts one shard
    // further on, so that a pattern in the tree cannot always favour the same one.
    void give(const Interval& interval, std::size_t depth) {
        digest_.add(interval.next);
        if ((depth + dealt_[depth] + dealt_[depth] / shard_.count) % shard_.count == shard_.index) {
            own.intervals.push_back(interval);
        }
    }

    TreeReader& tree_;
    StopSignal& stop_signal_;
    Shard shard_;
    std::size_t depth_;
    std::uint64_t wanted_;
    std::uint64_t late_moves_left_;
    std::array<std::uint64_t, deepest + 1> dealt_{};
    Digest digest_;
};

}  // namespace

std::optional<ShardIntervals> deal(const Round& round, Shard shard, int version, StopSignal& stop_signal) {
    TreeReader tree(round);
    const std::uint64_t wanted =
        std::max(least_per_shard * shard.count, std::min(wanted_per_shard * shard.count, enough_in_all));
    for (std::size_t depth = 1;; ++depth) {
        ShardPartitioner partitioner(tree, stop_signal, shard, version, depth, wanted);
        if (stop_signal.raised()) {
            return std::nullopt;
        }
        if (partitioner.live_subtrees >= wanted || partitioner.live_subtrees == 0 || depth == deepest) {
            return std::move(partitioner.own);
        }
    }
}

}  // namespace backtrack::detail
