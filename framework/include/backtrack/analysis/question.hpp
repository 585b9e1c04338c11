#pragma once

// The goal that an analysis is about.

#include <concepts>

#include "backtrack/optimum.hpp"
#include "backtrack/search.hpp"

namespace backtrack::analysis {

namespace detail {
enum class Kind { count, first, minimize, maximize, shortest };
}

struct Counting {
    static constexpr detail::Kind kind = detail::Kind::count;
    auto ask(const AnySearch auto& search) const { return search.count(); }
};

struct First {
    static constexpr detail::Kind kind = detail::Kind::first;
    auto ask(const AnySearch auto& search) const { return search.first(); }
};

/// The search's own pruners are its heuristics.
struct Shortest {
    static constexpr detail::Kind kind = detail::Kind::shortest;
    auto ask(const AnySearch auto& search) const { return search.shortest(); }
};

/// The search's own pruners are its bounds.
template <std::copy_constructible F>
struct Minimizing {
    static constexpr detail::Kind kind = detail::Kind::minimize;
    F cost;
    auto ask(const AnySearch auto& search) const { return search.minimize(cost); }
};

template <std::copy_constructible F>
struct Maximizing {
    static constexpr detail::Kind kind = detail::Kind::maximize;
    F cost;
    auto ask(const AnySearch auto& search) const { return search.maximize(cost); }
};

template <class F>
Minimizing(F) -> Minimizing<F>;

template <class F>
Maximizing(F) -> Maximizing<F>;

/// One of the above.
template <class Q>
concept Question = std::copy_constructible<Q> && std::same_as<decltype(Q::kind), const detail::Kind>;

}  // namespace backtrack::analysis
