#pragma once

// What a problem is: a root, the moves from a state, a way to make a move, and a test for solutions.

#include <concepts>
#include <optional>
#include <ranges>
#include <type_traits>
#include <utility>

#include "backtrack/count.hpp"

namespace backtrack {

/// The state of problem `P`: what its `root()` returns.
template <class P>
using StateOf = std::remove_cvref_t<decltype(std::declval<const P&>().root())>;

namespace detail {

template <class P>
concept HasRoot = requires(const P& problem) { problem.root(); } && std::copyable<StateOf<P>>;

/// A number is refused: it is more often a count or a bound that was returned by mistake.
template <class T>
concept Truth = std::convertible_to<T, bool> &&
                (std::same_as<std::remove_cvref_t<T>, bool> || !std::is_arithmetic_v<std::remove_cvref_t<T>>);

template <class P>
concept HasSolutionTest = requires(const P& problem, const StateOf<P>& state) {
    { problem.is_solution(state) } -> Truth;
};

template <class Move>
struct YieldArchetype {
    void operator()(Move) const {}
};

template <class P, class... DepthLeft>
concept MovesTake = requires(const P& problem, const StateOf<P>& state, DepthLeft... depth_left) {
    { problem.moves(state, depth_left...) } -> std::ranges::input_range;
};

template <class P, class... DepthLeft>
concept ForEachMoveTakes = requires(const P& problem, const StateOf<P>& state, DepthLeft... depth_left) {
    problem.for_each_move(state, depth_left..., YieldArchetype<typename P::Move>{});
};

template <class P>
concept ReadsDepthLeft = !MovesTake<P> && !ForEachMoveTakes<P> && (MovesTake<P, int> || ForEachMoveTakes<P, int>);

template <class P>
concept HasMoveRange = MovesTake<P> || (ReadsDepthLeft<P> && MovesTake<P, int>);

template <class P>
concept HasMoveGenerator = ForEachMoveTakes<P> || (ReadsDepthLeft<P> && ForEachMoveTakes<P, int>);

template <HasMoveRange P>
decltype(auto) moves_of(const P& problem, const StateOf<P>& state, [[maybe_unused]] int depth_left) {
    if constexpr (ReadsDepthLeft<P>) {
        return problem.moves(state, depth_left);
    } else {
        return problem.moves(state);
    }
}

template <class P>
using MoveRangeOf = decltype(moves_of(std::declval<const P&>(), std::declval<const StateOf<P>&>(), 0));

template <class P>
struct MoveType {};

template <HasMoveRange P>
struct MoveType<P> {
    using type = std::ranges::range_value_t<MoveRangeOf<P>>;
};

template <class P>
    requires(HasMoveGenerator<P> && !HasMoveRange<P>)
struct MoveType<P> {
    using type = typename P::Move;
};

}  // namespace detail

/// A move of problem `P`: an element of its `moves`, or its member type `Move` if it has `for_each_move`.
template <class P>
using MoveOf = typename detail::MoveType<P>::type;

namespace detail {

template <class P, class Result>
concept ChildReturns = requires(const P& problem, const StateOf<P>& state, const MoveOf<P>& move) {
    { problem.child(state, move) } -> std::same_as<Result>;
};

template <class P>
concept ChildCanFail = ChildReturns<P, std::optional<StateOf<P>>>;

template <class P>
concept HasChild = ChildReturns<P, StateOf<P>> || ChildCanFail<P>;

template <class P>
concept HasPlainApply =
    requires(const P& problem, StateOf<P>& state, const MoveOf<P>& move) { problem.apply(state, move); };

template <class P>
concept ApplyCanFail = !HasPlainApply<P> && requires(const P& problem, StateOf<P>& state, const MoveOf<P>& move) {
    { problem.try_apply(state, move) } -> std::same_as<bool>;
};

template <class P>
concept HasApply = HasPlainApply<P> || ApplyCanFail<P>;

template <class P>
concept HasUndo = requires(const P& problem, StateOf<P>& state, const MoveOf<P>& move) { problem.undo(state, move); };

// An `apply` or `undo` that takes the state by value compiles, changes a copy, and gives wrong answers. Such a member
// takes a const state. If it is a template, it does so even where its parameter is said to be `State`.
// NOLINTBEGIN(bugprone-macro-parentheses): `member` is a name
#define BACKTRACK_TAKES_A_COPY(member)                                               \
    (                                                                                \
        requires(const P& problem, const StateOf<P>& state, const MoveOf<P>& move) { \
            &P::member;                                                              \
            problem.member(state, move);                                             \
        } ||                                                                         \
        requires(const P& problem, const StateOf<P>& state, const MoveOf<P>& move) { \
            problem.member(StateOf<P>(state), move);                                 \
            problem.template member<StateOf<P>>(state, move);                        \
        })
// NOLINTEND(bugprone-macro-parentheses)

template <class P>
concept ChangesOnlyACopy = BACKTRACK_TAKES_A_COPY(apply) || BACKTRACK_TAKES_A_COPY(undo) ||
                           (ApplyCanFail<P> && BACKTRACK_TAKES_A_COPY(try_apply));

#undef BACKTRACK_TAKES_A_COPY

// A result such as "this move is illegal" would be ignored.
template <class P>
concept AppliesQuietly = ApplyCanFail<P> || requires(const P& problem, StateOf<P>& state, const MoveOf<P>& move) {
    { problem.apply(state, move) } -> std::same_as<void>;
};

template <class P>
concept Tree = HasRoot<P> && HasSolutionTest<P> && (HasMoveRange<P> != HasMoveGenerator<P>) && std::copyable<MoveOf<P>>;

}  // namespace detail

/// A problem whose `child(state, move)` returns a new state.
template <class P>
concept CopyingProblem = detail::Tree<P> && detail::HasChild<P> && !detail::HasApply<P> && !detail::HasUndo<P>;

/// A problem that changes one state with `apply(state, move)`, and restores it exactly with `undo(state, move)`.
template <class P>
concept InPlaceProblem = detail::Tree<P> && detail::HasApply<P> && detail::HasUndo<P> && !detail::HasChild<P> &&
                         detail::AppliesQuietly<P> && !detail::ChangesOnlyACopy<P>;

/// A search tree. All members are const and may be called from several threads at once.
///
///     State root();
///     bool is_solution(const State&);      // an interior node may be one
///     Range moves(const State&);           // or: using Move = ...; void for_each_move(const State&, auto&& yield);
///     State child(const State&, Move);     // or: void apply(State&, Move); void undo(State&, Move);
///
/// A move may fail: `child` then returns std::optional<State>, or `bool try_apply` takes the place of `apply`. `undo`
/// is called after a `try_apply` that failed, too. `moves` and `for_each_move` may take an `int` after the state: how
/// many moves the depth limit still allows, or INT_MAX. They may then leave out those that reach no solution within it.
///
/// The moves of a state and their order must be the same every time that it is reached by the same path. A
/// state or a move must not point into another state.
template <class P>
concept Problem = std::move_constructible<P> && (CopyingProblem<P> || InPlaceProblem<P>);

/// A problem with `Count multiplicity(const State&)`: each of its solutions stands for that many, perhaps none, which
/// it counts by other means. It may take milliseconds. Such a problem can only be counted.
template <class P>
concept ProblemWithMultiplicity = Problem<P> && requires(const P& problem, const StateOf<P>& state) {
    { problem.multiplicity(state) } -> std::convertible_to<Count>;
};

namespace detail {

/// A problem with `bool is_truncated() const` may say that its tree holds only some of its cases, such as the integers
/// up to some size. A search that exhausts such a tree proves nothing, and ends as `Status::truncated`.
template <class P>
bool is_truncated([[maybe_unused]] const P& problem) {
    if constexpr (requires { problem.is_truncated(); }) {
        return problem.is_truncated();
    } else {
        return false;
    }
}

/// Fails to compile with one sentence about the first requirement that `P` misses. The deduced return type
/// makes that the first error.
template <class P>
constexpr auto explain_why_not_a_problem() {
    if constexpr (!HasRoot<P>) {
        static_assert(HasRoot<P>, "a problem needs `State root() const`, with a copyable State");
    } else if constexpr (!HasSolutionTest<P>) {
        static_assert(HasSolutionTest<P>, "a problem needs `bool is_solution(const State&) const`");
    } else if constexpr (HasMoveRange<P> == HasMoveGenerator<P>) {
        static_assert(!HasMoveRange<P>, "a problem has `moves` or `for_each_move`, not both");
        static_assert(HasMoveRange<P>,
                      "a problem needs `moves(const State&) const` that returns a range, or else "
                      "`using Move = ...` and `for_each_move(const State&, auto&& yield) const`");
    } else if constexpr (!Tree<P>) {
        static_assert(Tree<P>, "a move must be copyable");
    } else if constexpr (HasChild<P>) {
        static_assert(CopyingProblem<P>, "a problem has `child`, or `apply` and `undo`, not both");
    } else if constexpr (HasApply<P>) {
        static_assert(HasUndo<P>, "a problem with `apply` needs `void undo(State&, Move) const`");
        static_assert(AppliesQuietly<P>,
                      "`apply` returns void: rule a move out in `moves` or with `where`, or call it `bool try_apply`");
        static_assert(!ChangesOnlyACopy<P>, "`apply` and `undo` must take the state as `State&`");
    } else {
        static_assert(HasChild<P>,
                      "a problem needs `State child(const State&, Move) const`, or else "
                      "`void apply(State&, Move) const` and `void undo(State&, Move) const`");
    }
    static_assert(std::move_constructible<P>, "a problem must be movable");
}

}  // namespace detail

}  // namespace backtrack
