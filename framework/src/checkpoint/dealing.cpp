#include "dealing.hpp"

#include <algorithm>
#include <array>

#include "fingerprint.hpp"

namespace backtrack::detail {

namespace {

// Shards of one search may be run by different releases, so these never change.
constexpr std::uint64_t least_per_shard = 256;
constexpr std::uint64_t wanted_per_shard = 2048;
constexpr std::uint64_t enough_in_all = 1 << 19;  ///< every shard walks the whole frontier
constexpr std::uint64_t overshoot = 16;
constexpr std::size_t deepest = 128;

class Dealer {
public:
    Dealer(Worker& scout, Watch& watch, Shard shard, std::size_t depth, std::uint64_t enough)
        : scout_(scout), watch_(watch), shard_(shard), depth_(depth), enough_(enough) {
        visit({}, {});
        hand.dealing = digest_.value();
    }

    Hand hand;
    std::uint64_t live_subtrees = 0;  ///< those that were not seen to be leaves

private:
    // NOLINTNEXTLINE(misc-no-recursion): no deeper than `deepest`
    void visit(const Path& node, Interval interval) {
        const bool opens = node.size() < depth_ && live_subtrees < enough_ && !watch_.check(watch_.seconds());
        const std::vector<std::uint64_t> ranks = opens ? scout_.children(node, Bounded::no) : Path{};
        interval.single = !ranks.empty();
        give(interval, node.size());
        ++dealt_[node.size()];
        if (ranks.empty()) {
            live_subtrees += opens ? 0 : 1;
            return;
        }
        // Each child's interval has the cut moves before it, and a last one has those after all children.
        Path child = node;
        child.push_back(0);
        for (const std::uint64_t rank : ranks) {
            Interval own{child, node.size(), rank + 1};
            child.back() = rank;
            visit(child, std::move(own));
            ++child.back();
        }
        give({child, node.size()}, node.size());
    }

    // Each depth is dealt apart, so that dead ends do not take the turns of live subtrees. Each lap starts one shard
    // further on, so that a pattern in the tree cannot always favour the same one.
    void give(const Interval& interval, std::size_t depth) {
        digest_.add(interval.next);
        if ((depth + dealt_[depth] + dealt_[depth] / shard_.count) % shard_.count == shard_.index) {
            hand.intervals.push_back(interval);
        }
    }

    Worker& scout_;
    Watch& watch_;
    Shard shard_;
    std::size_t depth_;
    std::uint64_t enough_;
    std::array<std::uint64_t, deepest + 1> dealt_{};
    Digest digest_;
};

}  // namespace

std::optional<Hand> deal(Goal& goal, Shard shard, Watch& watch) {
    const std::unique_ptr<Worker> scout = goal.hire();
    const std::uint64_t wanted =
        std::max(least_per_shard * shard.count, std::min(wanted_per_shard * shard.count, enough_in_all));
    for (std::size_t depth = 1;; ++depth) {
        Dealer dealer(*scout, watch, shard, depth, overshoot * wanted);
        if (watch.raised()) {
            return std::nullopt;
        }
        if (dealer.live_subtrees >= wanted || dealer.live_subtrees == 0 || depth == deepest) {
            return std::move(dealer.hand);
        }
    }
}

}  // namespace backtrack::detail
