#pragma once

#include <cstddef>
#include <cstdint>

#include "backtrack/count.hpp"
#include "backtrack/detail/model/cursor.hpp"
#include "backtrack/detail/model/model.hpp"
#include "backtrack/detail/model/move_sorter.hpp"
#include "backtrack/detail/slot.hpp"
#include "backtrack/detail/walk/subtree_hook.hpp"

namespace backtrack::detail {

/// What only a sorted walk knows of a node.
struct SortedNode {
    Lineage lineage;
    bool entered_child = false;
};

/// One level of the walk's stack. Frames never move, because a range of moves may refer to the state beside it.
template <class M, bool Sorted, class Hook>
struct Frame : Hook::Node {
    static constexpr bool hooked = !std::same_as<Hook, NoSubtreeHook>;
    static constexpr bool in_place = InPlaceProblem<typename M::Problem>;
    static constexpr bool weighted = M::has(Role::symmetry);

    using Weight = MemberIf<weighted, Count, 1>;

    Frame* parent = nullptr;
    Frame* deeper = nullptr;  ///< null until it is needed, and always at the depth limit

    /// Where copied states go on once this frame is done: the nearest ancestor that has moves left, or null. With
    /// nothing to undo, they need not visit those between.
    Frame* back = nullptr;

    Slot<typename M::Move> move;  ///< that led here; next to the state, g++ would pack both into a slow vector store
    std::size_t depth = 0;
    [[no_unique_address]] MemberIf<!in_place, Slot<typename M::State>> state;
    Cursor<typename M::Problem, Sorted> cursor;
    [[no_unique_address]] Weight weight;  ///< of the whole path; with a hook, of the last move alone
    [[no_unique_address]] MemberIf<Sorted, SortedNode, 2> order;

    /// This walk entered the node, and has skipped nothing below it so far. Other workers have no part of it.
    [[no_unique_address]] MemberIf<hooked, bool, 3> whole{};
};

/// `condition ? yes : no`, which compilers would turn into a branch that is often mispredicted.
template <class T>
T* select_without_branch(bool condition, T* yes, T* no) {
    const std::uintptr_t mask = -static_cast<std::uintptr_t>(condition);
    // NOLINTNEXTLINE(performance-no-int-to-ptr)
    return reinterpret_cast<T*>((reinterpret_cast<std::uintptr_t>(yes) & mask) |
                                (reinterpret_cast<std::uintptr_t>(no) & ~mask));
}

}  // namespace backtrack::detail
