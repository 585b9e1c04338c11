#pragma once

#include <concepts>
#include <cstddef>
#include <string_view>

#include "backtrack/problem.hpp"

namespace backtrack {

enum class EventKind {
    node,      ///< a node was entered that is no solution
    solution,  ///< a solution was entered
    cut,       ///< a pruner cut a child, or the root just entered
    too_deep,  ///< the depth limit cut a child and its later siblings
};

/// One step of a search, as an observer sees it. What it points to is valid only during the call.
template <std::copyable State, std::copyable Move>
struct Event {
    EventKind kind;
    std::size_t depth;          ///< of the node, or of the child that was cut
    const Move* move;           ///< that leads there; null for the root
    const State* state;         ///< null unless a node was entered
    std::string_view pruner{};  ///< that cut
};

template <Problem P>
using EventOf = Event<StateOf<P>, MoveOf<P>>;

}  // namespace backtrack
