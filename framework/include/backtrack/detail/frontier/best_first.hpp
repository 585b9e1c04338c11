#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <utility>
#include <vector>

#include "backtrack/detail/frontier/frontier.hpp"

namespace backtrack::detail {

/// A*. It expands the open nodes with the best priority, the deepest first, until none can improve. It takes them in
/// batches, for the threads' sake. A batch is a small share of the work so far, whatever the threads, so little is
/// expanded in vain and the result is always the same.
template <class M, class F, class Guide>
class BestFirst {
public:
    using Nodes = Frontier<M, F, Guide, true>;
    using Priority = typename Nodes::Priority;

    BestFirst(Objective<M, F>& objective, const Settings& settings)
        : frontier(objective, settings), seen_(frontier.stores.size()), records_depths_(settings.record_depths) {
        frontier.start_round();
    }

    /// Expands at most `most` nodes. False once the search is over.
    bool advance(std::uint64_t most, Counters& counters) {
        if (std::exchange(is_at_root_, false)) {
            frontier.store_root();
        } else {
            const std::uint32_t first = frontier.trail.size();
            take_batch(std::min<std::uint64_t>(most, std::clamp<std::uint64_t>(first / 64, 1, largest_batch)),
                       counters);
            if (!batch_.empty()) {
                frontier.expand(batch_, first, 0);
            }
        }
        frontier.offer_solution(counters);
        open_new_nodes();
        const bool goes_on = has_next();
        bound_ = goes_on ? std::optional(open_.front().priority) : std::nullopt;
        frontier.check_memory(open_.capacity() * sizeof(Item));
        return goes_on;
    }

    /// The best priority of all that is not searched, unless it has yet to see the root.
    std::optional<Priority> open_bound() const { return bound_; }

    [[gnu::cold]] void save(NumberPacker& out) const {
        if (is_at_root_) {
            return;
        }
        std::vector<Origin> waiting;
        for (const Item& item : open_) {
            if (!item.node->is_dominated()) {
                waiting.push_back(item.node->origin);
            }
        }
        frontier.save(std::move(waiting), out);
    }

    [[gnu::cold]] void restore(NumberUnpacker& in, const Counters& /*counters*/) {
        is_at_root_ = false;
        const auto pass_expanded = [&] {
            for (std::size_t place = 0; place < seen_.size(); ++place) {
                seen_[place] = frontier.stores[place].size();
            }
        };
        frontier.restore(
            in, [&](std::uint32_t /*number*/, const Node& /*node*/) { return frontier.has_key(); }, pass_expanded);
        open_new_nodes();
        bound_ = open_.empty() ? std::nullopt : std::optional(open_.front().priority);
    }

    Nodes frontier;

private:
    using Node = typename Nodes::Node;

    static constexpr std::uint64_t largest_batch = 4096;

    struct Item {
        Priority priority;
        std::uint32_t depth;
        std::uint64_t order;
        Node* node;
    };

    auto comes_later() const {
        return [this](const Item& one, const Item& other) {
            if (one.priority != other.priority) {
                return frontier.is_better(other.priority, one.priority);
            }
            return one.depth != other.depth ? one.depth < other.depth : one.order > other.order;
        };
    }

    void pop() {
        std::pop_heap(open_.begin(), open_.end(), comes_later());
        open_.pop_back();
    }

    bool has_next() {
        while (!open_.empty() && open_.front().node->is_dominated()) {
            pop();
        }
        return !open_.empty() && frontier.can_improve(open_.front().priority);
    }

    void take_batch(std::size_t size, Counters& counters) {
        for (batch_.clear(); batch_.size() < size && has_next(); pop()) {
            const Item& best = open_.front();
            batch_.push_back(best.node);
            frontier.trail.add(best.node->origin);
            Counters::add(counters.nodes_per_depth, best.depth, records_depths_ ? 1 : 0);
        }
        counters.nodes += batch_.size();
    }

    void open_new_nodes() {
        for (std::size_t place = 0; place < seen_.size(); ++place) {
            for (NodeStore<Node>& store = frontier.stores[place]; seen_[place] < store.size(); ++seen_[place]) {
                if (Node& node = store[seen_[place]]; !node.is_dominated()) {
                    open_.push_back({node.priority, frontier.depth_of(node), node.origin.order(), &node});
                    std::push_heap(open_.begin(), open_.end(), comes_later());
                }
            }
        }
    }

    std::vector<std::size_t> seen_;  ///< how many nodes of each store have been looked at
    bool records_depths_;
    bool is_at_root_ = true;
    std::vector<Item> open_;  ///< a heap
    std::vector<Node*> batch_;
    std::optional<Priority> bound_;
};

}  // namespace backtrack::detail
