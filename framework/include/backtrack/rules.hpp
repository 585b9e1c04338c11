#pragma once

// The functions that a search accepts besides the problem. All are called as const, from several threads at once,
// and keep no history.

#include <concepts>
#include <type_traits>

#include "backtrack/bounds.hpp"
#include "backtrack/problem.hpp"

namespace backtrack {

namespace detail {

template <class F, class... Arguments>
concept Test = std::copy_constructible<F> && requires(const F& test, const Arguments&... arguments) {
    { test(arguments...) } -> Truth;
};

template <class F, class... Arguments>
using ResultOf = std::remove_cvref_t<std::invoke_result_t<const F&, const Arguments&...>>;

// A function that returns the new value, as std::plus does, would leave the accumulator unchanged.
template <class F, class T, class Argument>
concept Updates = std::is_void_v<std::invoke_result_t<const F&, T&, Argument>>;

// So would one that takes it by value. The braces keep a generic parameter from being deduced. A plain `auto` takes
// a temporary, as `auto&&` does, but unlike that it takes a const value too where it is said to be `T`.
template <class F, class T, class Argument>
concept UpdatesACopy = requires(const F& update, const T& value) { update({value}, std::declval<Argument>()); } ||
                       requires(const F& update, const T& value) {
                           update(T(value), std::declval<Argument>());
                           update.template operator()<T>(value, std::declval<Argument>());
                       };

}  // namespace detail

/// `bool(state, move)` or `bool(state)`; true allows.
template <class F, class P>
concept Constraint = detail::Test<F, StateOf<P>, MoveOf<P>> || detail::Test<F, StateOf<P>>;

/// `bool(state, move)` or `bool(state, move, Bounds)`; true cuts.
template <class F, class P>
concept MovePruner = detail::Test<F, StateOf<P>, MoveOf<P>> || detail::Test<F, StateOf<P>, MoveOf<P>, Bounds>;

/// `bool(state)` or `bool(state, Bounds)`; true cuts.
template <class F, class P>
concept StatePruner = detail::Test<F, StateOf<P>> || detail::Test<F, StateOf<P>, Bounds>;

/// The same two with a `std::size_t` first, for one function that stands for several pruners.
template <class F, class P>
concept IndexedMovePruner =
    detail::Test<F, std::size_t, StateOf<P>, MoveOf<P>> || detail::Test<F, std::size_t, StateOf<P>, MoveOf<P>, Bounds>;
template <class F, class P>
concept IndexedStatePruner =
    detail::Test<F, std::size_t, StateOf<P>> || detail::Test<F, std::size_t, StateOf<P>, Bounds>;

/// `integer(state, move)`: how many subtrees, itself included, the one below the move stands for; 0 cuts it.
template <class F, class P>
concept SymmetryWeight = std::copy_constructible<F> && std::integral<detail::ResultOf<F, StateOf<P>, MoveOf<P>>> &&
                         !std::same_as<detail::ResultOf<F, StateOf<P>, MoveOf<P>>, bool>;

/// `key(state, move)`, where the key is a value of any totally ordered type; the least is tried first.
template <class F, class P>
concept MoveKey = std::copy_constructible<F> && std::totally_ordered<detail::ResultOf<F, StateOf<P>, MoveOf<P>>>;

}  // namespace backtrack
