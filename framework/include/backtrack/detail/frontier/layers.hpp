#pragma once

#include <algorithm>
#include <cstdint>
#include <iterator>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "backtrack/detail/frontier/frontier.hpp"
#include "backtrack/detail/walk/frame.hpp"

namespace backtrack::detail {

/// Goes down the tree a layer at a time, and keeps the `width` nodes of each that have the best priority, ties going by
/// path. That is one round of a beam, and with no limit on the width it is breadth-first search. A layer is in path
/// order.
template <class M, class F, class Guide>
class Layers {
public:
    using Nodes = Frontier<M, F, Guide, false>;
    using Priority = typename Nodes::Priority;

    Layers(Objective<M, F>& objective, const Settings& settings)
        : frontier(objective, settings), lists_(frontier.stores.size()), records_depths_(settings.record_depths) {}

    [[gnu::cold]] void start_round(std::uint64_t width) {
        frontier.start_round();
        width_ = width;
        layer_.clear();
        expanded_ = depth_ = 0;
        is_at_root_ = true;
        layer_bound_.reset();
        dropped_.reset();
        trail_limit_ = least_trail_limit;
        for (List& list : lists_) {
            list.first = 0;
        }
    }

    /// Expands at most `most` nodes. False once the round is over.
    bool advance(std::uint64_t most, Counters& counters) {
        if (std::exchange(is_at_root_, false)) {
            frontier.store_root();
            next_layer(counters);
        } else {
            const std::size_t count =
                std::min({layer_.size() - expanded_, frontier.good_batch(), static_cast<std::size_t>(most)});
            const auto first = static_cast<std::uint32_t>(frontier.trail.size() - layer_.size() + expanded_);
            frontier.expand(std::span(layer_).subspan(expanded_, count), first, depth_);
            expanded_ += count;
            counters.nodes += count;
            Counters::add(counters.nodes_per_depth, depth_, records_depths_ ? count : 0);
            if (Objective<M, F>::counts_moves && frontier.has_new_solution()) {
                frontier.offer_solution(counters);
                return false;
            }
            if (expanded_ == layer_.size()) {
                ++depth_;
                next_layer(counters);
            }
        }
        frontier.check_memory(layer_.capacity() * (sizeof(void*) + 2 * sizeof(Item)));
        return !layer_.empty();
    }

    /// The best priority of all that this round has not searched, unless it has yet to see the root.
    std::optional<Priority> open_bound() const {
        return layer_bound_ && dropped_ && frontier.is_better(*dropped_, *layer_bound_) ? dropped_ : layer_bound_;
    }

    Nodes frontier;

private:
    using Node = typename Nodes::Node;

    /// A beam looks for duplicates only within a layer, until it is so deep that it may be going round a cycle.
    static constexpr std::uint64_t depth_that_suggests_cycle = 1024;
    static constexpr std::size_t least_trail_limit = 1 << 20;
    static constexpr std::size_t least_shared = 2048;

    struct Item {
        std::uint64_t order;
        Node* node;
        Priority priority;
    };

    /// The nodes that one store has for the next layer.
    struct alignas(128) List {
        std::size_t first = 0;  ///< in the store
        std::vector<Item> items;
        std::vector<Item> merged;
        std::uint64_t cuts = 0;
    };

    [[gnu::noinline]] void next_layer(Counters& counters) {
        frontier.offer_solution(counters);
        const std::vector<Item>& items = candidates();
        select(items, counters);
        expanded_ = 0;
        if (frontier.trail.size() > trail_limit_ && !layer_.empty()) {
            frontier.trail.keep_ancestors_of_last(layer_.size());
            trail_limit_ = least_trail_limit + 8 * std::size_t{frontier.trail.size()};
        }
        const bool keeps_nodes = frontier.has_key() && (width_ == unlimited || depth_ >= depth_that_suggests_cycle);
        frontier.team.run(lists_.size(), items.size() > least_shared, [&](std::size_t store, unsigned /*thread*/) {
            if (!keeps_nodes) {
                frontier.stores[store].restart();
            }
            lists_[store].first = frontier.stores[store].size();
        });
    }

    /// The new nodes that are not dominated and can still improve, in path order.
    const std::vector<Item>& candidates() {
        const bool worth_sharing = frontier.stores.front().size() - lists_.front().first > least_shared;
        frontier.team.run(lists_.size(), worth_sharing, [this](std::size_t place, unsigned /*thread*/) {
            List& list = lists_[place];
            NodeStore<Node>& store = frontier.stores[place];
            list.items.resize(store.size() - list.first);
            std::size_t kept = 0;
            for (std::size_t index = list.first; index < store.size(); ++index) {
                Node& node = store[index];
                const bool can_improve = frontier.can_improve(node.priority);
                list.items[kept] = {node.origin.order(), &node, node.priority};
                kept += can_improve && !node.is_dominated() ? 1 : 0;
                list.cuts += !can_improve && !node.is_dominated() ? 1 : 0;
            }
            list.items.resize(kept);
        });
        for (std::size_t gap = 1; gap < lists_.size(); gap *= 2) {
            frontier.team.run((lists_.size() + gap - 1) / (2 * gap), worth_sharing,
                              [this, gap](std::size_t pair, unsigned /*thread*/) {
                                  List& list = lists_[2 * gap * pair];
                                  merge(list.items, lists_[2 * gap * pair + gap].items, list.merged);
                                  list.items.swap(list.merged);
                              });
        }
        for (List& list : lists_) {
            frontier.count_bound_cuts(std::exchange(list.cuts, 0));
        }
        return lists_.front().items;
    }

    // Keys scatter the nodes over the lists at random, so std::merge would mispredict every other step.
    static void merge(std::span<const Item> left, std::span<const Item> right, std::vector<Item>& merged) {
        merged.resize(left.size() + right.size());
        auto out = merged.begin();
        std::size_t one = 0;
        std::size_t other = 0;
        while (one != left.size() && other != right.size()) {
            const bool takes_right = right[other].order < left[one].order;
            *out++ = *select_without_branch(takes_right, &right[other], &left[one]);
            other += takes_right ? 1 : 0;
            one += takes_right ? 0 : 1;
        }
        std::ranges::copy(right.subspan(other), std::ranges::copy(left.subspan(one), out).out);
    }

    /// Makes the best of `items` the layer, and adds it to the trail.
    void select(const std::vector<Item>& items, Counters& counters) {
        layer_.clear();
        std::optional<Priority> best;
        const auto keep = [&](const Item& item) {
            layer_.push_back(item.node);
            frontier.trail.add({static_cast<std::uint32_t>(item.order >> 32), static_cast<std::uint32_t>(item.order)});
            best = best && !frontier.is_better(item.priority, *best) ? best : item.priority;
        };
        if (items.size() <= width_) {
            std::ranges::for_each(items, keep);
        } else {
            const auto [cutoff, ties_kept] = best_dropped(items);
            std::size_t ties = 0;
            for (const Item& item : items) {
                if (frontier.is_better(item.priority, cutoff)) {
                    keep(item);
                } else if (item.priority == cutoff && ties++ <= ties_kept) {
                    if (ties <= ties_kept) {
                        keep(item);
                    } else if (!dropped_ || frontier.is_better(cutoff, *dropped_)) {
                        dropped_ = cutoff;
                        counters.dropped = frontier.trail.path(item.node->origin);
                    }
                }
            }
        }
        layer_bound_ = best;
    }

    /// The priority of the best node that is dropped, and how many nodes with that same priority are kept.
    std::pair<Priority, std::size_t> best_dropped(const std::vector<Item>& items) {
        priorities_.resize(items.size());
        std::ranges::transform(items, priorities_.begin(), &Item::priority);
        const auto edge = priorities_.begin() + static_cast<std::ptrdiff_t>(width_);
        std::nth_element(priorities_.begin(), edge, priorities_.end(),
                         [this](const Priority& one, const Priority& other) { return frontier.is_better(one, other); });
        return {*edge, static_cast<std::size_t>(std::count(priorities_.begin(), edge, *edge))};
    }

    std::vector<List> lists_;
    bool records_depths_;
    std::uint64_t width_ = unlimited;
    std::uint64_t depth_ = 0;
    std::vector<Node*> layer_;
    std::size_t expanded_ = 0;  ///< of the layer
    bool is_at_root_ = true;
    std::optional<Priority> layer_bound_;
    std::optional<Priority> dropped_;  ///< the best priority that this round had no room for
    std::vector<Priority> priorities_;
    std::size_t trail_limit_ = 0;  ///< at this size, the trail is rid of dead ends
};

}  // namespace backtrack::detail
