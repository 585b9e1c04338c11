#pragma once

#include <cstddef>
#include <cstdint>
#include <ranges>
#include <vector>

#include "backtrack/problem.hpp"

namespace backtrack {

/// A solution: the moves from the root, and the state that they lead to.
template <std::copyable State, std::copyable Move>
struct Solution {
    std::vector<Move> moves;
    State state;
};

template <Problem P>
using SolutionOf = Solution<StateOf<P>, MoveOf<P>>;

namespace detail {

/// Reads one move of the current path from a walk of any type.
template <class Move>
struct MoveLookup {
    const void* walk;
    const Move& (*at)(const void* walk, std::size_t index);

    const Move& operator()(std::size_t index) const { return at(walk, index); }
};

}  // namespace detail

/// A solution as `fold` sees it: nothing is copied, and it is valid only during the call.
template <std::copyable State, std::copyable Move>
struct SolutionView {
    /// A sized random-access range. (Over size_t, its iterators would not suit the older algorithms.)
    std::ranges::transform_view<std::ranges::iota_view<std::uint32_t, std::uint32_t>, detail::MoveLookup<Move>> moves;
    const State& state;
};

template <Problem P>
using SolutionViewOf = SolutionView<StateOf<P>, MoveOf<P>>;

}  // namespace backtrack
