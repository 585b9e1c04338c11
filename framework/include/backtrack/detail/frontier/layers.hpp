#pragma once

#include <algorithm>
#include <cstdint>
#include <numeric>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "backtrack/detail/frontier/frontier.hpp"
#include "backtrack/detail/frontier/layer_candidates.hpp"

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
        : frontier(objective, settings),
          candidates_(frontier.team, frontier.stores.size(), objective.incumbent.sense()),
          first_new_(frontier.stores.size()),
          cuts_(frontier.stores.size()),
          records_depths_(settings.record_depths) {}

    [[gnu::cold]] void start_round(std::uint64_t width) {
        frontier.start_round();
        width_ = width;
        layer_.clear();
        restored_layer_.truncate(0);
        expanded_ = depth_ = 0;
        is_at_root_ = true;
        layer_bound_.reset();
        dropped_.reset();
        trail_limit_ = least_trail_limit;
        std::ranges::fill(first_new_, 0);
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

    [[gnu::cold]] void save(NumberPacker& out) {
        if (is_at_root_) {
            return;
        }
        for (const std::uint64_t number : {depth_, std::uint64_t{layer_.size()}, std::uint64_t{expanded_}}) {
            out.add(number);
        }
        std::vector<Origin> waiting;
        for (std::size_t place = 0; place < first_new_.size(); ++place) {
            NodeStore<Node>& store = frontier.stores[place];
            for (std::size_t index = first_new_[place]; index < store.size(); ++index) {
                if (!store[index].is_dominated()) {
                    waiting.push_back(store[index].origin);
                }
            }
        }
        frontier.save(std::move(waiting), out);
    }

    /// After `start_round`. `counters` are those that were saved with it.
    [[gnu::cold]] void restore(NumberUnpacker& in, const Counters& counters) {
        is_at_root_ = false;
        depth_ = in.take<std::uint64_t>();
        const auto size = in.take<std::size_t>();
        expanded_ = in.take<std::size_t>();
        const auto see = [&](std::uint32_t number, const Node& node) {
            if (number + size >= frontier.trail.size()) {
                layer_.push_back(&restored_layer_.push_back(Node(node)));
                layer_bound_ =
                    layer_bound_ && frontier.is_better(*layer_bound_, node.priority) ? layer_bound_ : node.priority;
            }
            return keeps_nodes();
        };
        frontier.restore(in, see, [&] {
            for (std::size_t place = 0; place < first_new_.size(); ++place) {
                first_new_[place] = frontier.stores[place].size();
            }
        });
        require_sound(layer_.size() == size && expanded_ < size);
        dropped_ = counters.dropped ? std::optional(frontier.priority_at(*counters.dropped)) : std::nullopt;
    }

    Nodes frontier;

private:
    using Node = typename Nodes::Node;

    /// A beam looks for duplicates only within a layer, until it is so deep that it may be going round a cycle.
    static constexpr std::uint64_t depth_that_suggests_cycle = 1024;
    static constexpr std::size_t least_trail_limit = 1 << 20;

    using Candidates = LayerCandidates<Node, Priority>;
    using Item = typename Candidates::Item;

    bool keeps_nodes() const {
        return frontier.has_key() && (width_ == unlimited || depth_ >= depth_that_suggests_cycle);
    }

    [[gnu::noinline]] void next_layer(Counters& counters) {
        frontier.offer_solution(counters);
        const bool worth_sharing = frontier.stores.front().size() - first_new_.front() > Candidates::least_shared / 2;
        frontier.team.run(first_new_.size(), worth_sharing, [&](std::size_t store, unsigned /*thread*/) {
            list_candidates(store);
            if (!keeps_nodes()) {
                frontier.stores[store].restart();
            }
            first_new_[store] = frontier.stores[store].size();
        });
        frontier.count_bound_cuts(std::reduce(cuts_.begin(), cuts_.end()));
        select(counters);
        expanded_ = 0;
        restored_layer_.truncate(0);
        // The nodes that are kept are saved as the trail.
        if (frontier.trail.size() > trail_limit_ && !layer_.empty() && !keeps_nodes()) {
            frontier.trail.keep_ancestors_of_last(layer_.size());
            trail_limit_ = least_trail_limit + 8 * std::size_t{frontier.trail.size()};
        }
    }

    /// The new nodes of one store that are not dominated and can still improve.
    void list_candidates(std::size_t place) {
        NodeStore<Node>& store = frontier.stores[place];
        std::vector<Item>& items = candidates_.list(place);
        items.resize(store.size() - first_new_[place]);
        std::size_t kept = 0;
        std::size_t live = 0;
        for (std::size_t index = first_new_[place], end = store.size(); index < end; ++index) {
            Node& node = store[index];
            const std::size_t is_live = node.is_dominated() ? 0 : 1;
            items[kept] = {node.origin.order(), &node, node.priority};
            kept += is_live & (frontier.can_improve(node.priority) ? 1 : 0);
            live += is_live;
        }
        items.resize(kept);
        cuts_[place] = live - kept;
    }

    /// Makes the best candidates the layer, and adds it to the trail.
    void select(Counters& counters) {
        const bool is_narrowed = candidates_.size() > width_;
        const auto cutoff = is_narrowed ? candidates_.narrow_to(width_) : typename Candidates::Cutoff{};
        const std::vector<Item>& items = candidates_.in_path_order();
        layer_.clear();
        Priority best = items.empty() ? Priority{} : items.front().priority;
        std::size_t ties = 0;
        for (const Item& item : items) {
            const Origin origin{static_cast<std::uint32_t>(item.order >> 32), static_cast<std::uint32_t>(item.order)};
            if (!is_narrowed || item.priority != cutoff.priority || ties++ < cutoff.ties_kept) {
                layer_.push_back(item.node);
                frontier.trail.add(origin);
                best = frontier.is_better(item.priority, best) ? item.priority : best;
            } else if (!dropped_ || frontier.is_better(item.priority, *dropped_)) {
                dropped_ = item.priority;
                counters.dropped = frontier.trail.path(origin);
            }
        }
        layer_bound_ = items.empty() ? std::nullopt : std::optional(best);
    }

    Candidates candidates_;
    std::vector<std::size_t> first_new_;  ///< of each store, the first node of the next layer
    std::vector<std::uint64_t> cuts_;     ///< by the bound, among each store's last candidates
    bool records_depths_;
    std::uint64_t width_ = unlimited;
    std::uint64_t depth_ = 0;
    std::vector<Node*> layer_;
    BlockArray<Node> restored_layer_;  ///< what `layer_` points to, if it came from a checkpoint
    std::size_t expanded_ = 0;         ///< of the layer
    bool is_at_root_ = true;
    std::optional<Priority> layer_bound_;
    std::optional<Priority> dropped_;  ///< the best priority that this round had no room for
    std::size_t trail_limit_ = 0;      ///< at this size, the trail is rid of dead ends
};

}  // namespace backtrack::detail
