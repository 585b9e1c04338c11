#pragma once

// What the optimising goals take and return.

#include <concepts>
#include <cstdint>
#include <functional>
#include <optional>

#include "backtrack/bounds.hpp"
#include "backtrack/problem.hpp"
#include "backtrack/rules.hpp"
#include "backtrack/solution.hpp"

namespace backtrack {

/// The best solution found. It is proved optimal, or proved not to exist, only if its outcome is complete.
template <std::copyable Found, Cost C>
struct Optimum {
    std::optional<Found> solution{};
    std::optional<C> cost{};   ///< of that solution
    std::optional<C> bound{};  ///< it is proved that no solution is better than this
};

/// `cost(state)`, or a bound on the cost of every solution at or below the state.
template <class F, class P>
concept CostFunction = std::copy_constructible<F> && Cost<detail::ResultOf<F, StateOf<P>>>;

/// `integer(state)`: at most the number of moves from the state to its nearest solution.
template <class F, class P>
concept Heuristic = CostFunction<F, P> && std::integral<detail::ResultOf<F, StateOf<P>>>;

/// Options of `minimize` and `maximize`.
template <std::copyable Found, Cost C>
struct OptimizeOptions {
    /// A starting bound: only solutions that are strictly better are looked for.
    std::optional<C> better_than{};

    /// Called with each solution that beats all before it, one at a time and from any thread.
    std::function<void(const Found&, C)> on_improvement{};
};

/// Options of `first_by_restarts`.
struct Restarts {
    std::uint64_t seed = 0;
    std::uint64_t first_budget = 1000;  ///< nodes; more than the depth of a solution, to be of use
    double growth = 2;                  ///< of the budget from one restart to the next; above 1
};

}  // namespace backtrack
