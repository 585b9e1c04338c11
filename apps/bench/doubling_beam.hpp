#pragma once

// A beam search for tours with time windows as one would write it by hand, with no use of the framework.

#include <algorithm>
#include <bit>
#include <chrono>
#include <concepts>
#include <cstdint>
#include <limits>
#include <utility>
#include <vector>

namespace backtrack::bench::hand_written {

inline constexpr std::int64_t no_tour = std::numeric_limits<std::int64_t>::max();

/// `expand(state, best, yield)` gives the children whose bound is below `best`. States have `unvisited`, `place`,
/// `time`, `travel` and the bound `least_travel`.
template <class R>
concept TourRules = requires(const R& rules, const typename R::State& state) {
    { rules.root() } -> std::same_as<typename R::State>;
    { rules.hash(state) } -> std::same_as<std::uint64_t>;
    rules.expand(state, no_tour, [](const typename R::State&) {});
};

/// One layer of the beam: the states that no other with the same places both beats in time and in travel.
template <TourRules Rules>
class BeamLayer {
public:
    struct Node {
        typename Rules::State state;
        std::uint32_t parent;
        bool dominated;
    };

    void clear(std::size_t expected) {
        nodes.clear();
        slots_.assign(std::bit_ceil(4 * expected + 16), {});
    }

    void add(const Rules& rules, const typename Rules::State& state, std::uint32_t parent) {
        const auto hash = static_cast<std::uint32_t>(rules.hash(state) >> 32);
        const std::size_t mask = slots_.size() - 1;
        Node* replaced = nullptr;
        std::size_t slot = hash & mask;
        for (; slots_[slot].node != 0; slot = (slot + 1) & mask) {
            Node& old = nodes[slots_[slot].node - 1];
            if (slots_[slot].hash != hash || old.state.place != state.place || old.state.unvisited != state.unvisited) {
                continue;
            }
            if (old.state.time <= state.time && old.state.travel <= state.travel) {
                return;
            }
            if (state.time <= old.state.time && state.travel <= old.state.travel) {
                old.dominated = true;
                replaced = &old;
            }
        }
        if (replaced != nullptr) {
            *replaced = {state, parent, false};
            return;
        }
        nodes.push_back({state, parent, false});
        slots_[slot] = {hash, static_cast<std::uint32_t>(nodes.size())};
        if (2 * nodes.size() > slots_.size()) {
            grow();
        }
    }

    std::vector<Node> nodes;

private:
    struct Slot {
        std::uint32_t hash = 0;
        std::uint32_t node = 0;  ///< from 1
    };

    void grow() {
        std::vector<Slot> larger(2 * slots_.size());
        for (const Slot& each : slots_) {
            if (each.node != 0) {
                std::size_t slot = each.hash & (larger.size() - 1);
                while (larger[slot].node != 0) {
                    slot = (slot + 1) & (larger.size() - 1);
                }
                larger[slot] = each;
            }
        }
        slots_.swap(larger);
    }

    std::vector<Slot> slots_;
};

struct BeamResult {
    std::int64_t travel = no_tour;
    std::vector<int> tour;  ///< without the depot
    bool proved = false;
};

/// Doubles the width until no state that was dropped could have led to a better tour, or until `deadline`.
template <TourRules Rules>
BeamResult doubling_beam(const Rules& rules, int size, std::chrono::steady_clock::time_point deadline) {
    struct Link {
        std::uint32_t parent;
        int place;
    };
    BeamResult best;
    BeamLayer<Rules> next;
    std::vector<typename Rules::State> layer;
    std::vector<Link> links;
    std::vector<std::pair<std::int64_t, std::int64_t>> ranks;
    for (std::size_t width = 1; !best.proved; width *= 2) {
        std::int64_t least_dropped = no_tour;
        layer.assign(1, rules.root());
        links.assign(1, {});
        for (int depth = 1; depth < size && !layer.empty(); ++depth) {
            if (width >= 1024 && std::chrono::steady_clock::now() > deadline) {
                return best;
            }
            next.clear(layer.size());
            auto parent = static_cast<std::uint32_t>(links.size() - layer.size());
            for (const auto& state : layer) {
                rules.expand(state, best.travel, [&](const auto& child) { next.add(rules, child, parent); });
                ++parent;
            }
            std::pair cutoff{no_tour, no_tour};
            if (next.nodes.size() > width) {
                ranks.clear();
                for (const auto& node : next.nodes) {
                    ranks.emplace_back(node.dominated ? no_tour : node.state.least_travel, node.state.time);
                }
                std::ranges::nth_element(ranks, ranks.begin() + static_cast<std::ptrdiff_t>(width));
                cutoff = ranks[width];
                least_dropped = std::min(least_dropped, cutoff.first);
            }
            layer.clear();
            for (const auto& [state, from, dominated] : next.nodes) {
                if (!dominated && std::pair<std::int64_t, std::int64_t>(state.least_travel, state.time) <= cutoff) {
                    layer.push_back(state);
                    links.push_back({from, state.place});
                }
            }
        }
        for (std::size_t index = 0; index < layer.size(); ++index) {
            if (layer[index].travel < best.travel) {
                best.travel = layer[index].travel;
                best.tour.clear();
                for (std::size_t link = links.size() - layer.size() + index; link != 0; link = links[link].parent) {
                    best.tour.insert(best.tour.begin(), links[link].place);
                }
            }
        }
        best.proved = least_dropped >= best.travel;
    }
    return best;
}

}  // namespace backtrack::bench::hand_written
