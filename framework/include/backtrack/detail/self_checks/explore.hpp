#pragma once

#include <cstdint>
#include <utility>

#include "backtrack/detail/model/expander.hpp"
#include "backtrack/detail/stable_stack.hpp"

namespace backtrack::detail {

/// Shows `visit(state, depth, weight)` some of the nodes below one, and goes on below those for which it returns true.
/// The weight is that of the moves from `start`. Returns whether it saw them all within `most` nodes. These may be
/// nodes that the search never reaches, so an exception from the user's code only makes it give up.
template <class M, class Visit>
[[gnu::cold]] bool explore(Expander<M>& expander, const typename M::State& start, std::uint64_t depth,
                           std::uint64_t most, const Visit& visit) try {
    struct Open {
        typename M::State state;
        std::uint64_t depth;
        Count weight;
    };
    StableStack<Open> open;
    open.push(Open{start, depth, 1});
    while (open.size() != 0) {
        Open node = std::move(open.back());
        open.pop();
        const auto see = [&](const typename Expander<M>::Child& child) {
            most -= most != 0 ? 1 : 0;
            if (const Count weight = node.weight * child.weight; visit(child.state, node.depth + 1, weight)) {
                open.push(Open{child.state, node.depth + 1, weight});
            }
        };
        if (most == 0 || !expander.children(node.state, {node.depth}, see, 0, most)) {
            return false;
        }
    }
    return true;
} catch (...) {
    return false;
}

}  // namespace backtrack::detail
