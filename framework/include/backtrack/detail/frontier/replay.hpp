#pragma once

#include <cstdint>
#include <optional>
#include <utility>
#include <vector>

#include "backtrack/detail/frontier/trail.hpp"
#include "backtrack/detail/model/expander.hpp"

namespace backtrack::detail {

/// Makes the nodes of a saved trail again, and calls `visit(number, state, depth)` for each, in order. A state is kept
/// only until its last child is made.
template <class M, class Visit>
[[gnu::cold]] void replay(const M& model, const Settings& settings, const std::vector<Origin>& origins,
                          const Visit& visit) {
    struct Parent {
        typename M::State state;
        NodeContext context;
    };
    std::vector<std::uint32_t> children(origins.size());
    for (std::size_t node = 1; node < origins.size(); ++node) {
        ++children[origins[node].parent];
    }
    std::vector<std::uint32_t> place_of(origins.size());
    std::vector<std::uint32_t> free_places;
    BlockArray<std::optional<Parent>> parents;
    const auto reach = [&](std::uint32_t node, const typename M::State& state, const NodeContext& context) {
        visit(node, state, context.depth);
        if (children[node] == 0) {
            return;
        }
        if (free_places.empty()) {
            free_places.push_back(static_cast<std::uint32_t>(parents.size()));
            parents.push_back(std::nullopt);
        }
        parents[place_of[node] = free_places.back()].emplace(Parent{state, context});
        free_places.pop_back();
    };
    Expander<M> expander(model, settings);
    if (!origins.empty()) {
        reach(0, model.problem->root(), expander.root());
    }
    for (std::uint32_t node = 1; node < origins.size(); ++node) {
        const auto [above, rank] = origins[node];
        std::optional<Parent>& parent = parents[place_of[above]];
        bool exists = false;
        const auto use = [&](const typename Expander<M>::Child& child) {
            exists = true;
            reach(node, child.state, child.context);
        };
        expander.children(parent->state, parent->context, use, rank, 1);
        if (!exists) {
            throw_unstable_moves();
        }
        if (--children[above] == 0) {
            parent.reset();
            free_places.push_back(place_of[above]);
        }
    }
}

}  // namespace backtrack::detail
