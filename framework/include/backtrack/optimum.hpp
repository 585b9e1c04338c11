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
    std::optional<Found> solution{};  ///< empty if none was found
    std::optional<C> cost{};          ///< of that solution
    std::optional<C> bound{};         ///< it is proved that no solution is better than this; empty if nothing is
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

    /// From 0 to below 1. The search ends, as `Status::gap_limit`, once no solution can beat the best by more than this
    /// share of its cost. Which solution that is may depend on the threads. A tuple has no gap.
    double gap = 0;
};

/// Options of `first_by_restarts`, and a method of `minimize` and `maximize`.
struct Restarts {
    std::uint64_t seed = 0;
    std::uint64_t first_budget = 1000;  ///< nodes; more than the depth of a solution, to be of use
    double growth = 2;                  ///< of the budget from one restart to the next; above 1
};

// The other methods of `minimize`, `maximize` and `shortest`. docs/optimization.md says when to take which.

/// Branch and bound, or for `shortest` iterative deepening. It is the default.
struct DepthFirst {};

/// Rounds of branch and bound that may leave the ordering's first choice 0, 1, 2 and more times.
struct Discrepancies {};

/// Goes on from the open node with the best bound.
struct AStar {};

/// Goes down a layer at a time, keeping only the nodes with the best bounds, and then again with twice as many.
struct Beam {
    std::uint64_t first_width = 1;
};

/// Goes down a layer at a time, keeping every node.
struct BreadthFirst {};

/// For a memoised `count`: goes down a layer at a time, with the number of paths to each state.
struct ByLayers {};

template <class T>
concept CountMethod = std::same_as<T, DepthFirst> || std::same_as<T, ByLayers>;

template <class T>
concept OptimizeMethod = std::same_as<T, DepthFirst> || std::same_as<T, Discrepancies> || std::same_as<T, Restarts> ||
                         std::same_as<T, AStar> || std::same_as<T, Beam>;

template <class T>
concept ShortestMethod = std::same_as<T, DepthFirst> || std::same_as<T, AStar> || std::same_as<T, BreadthFirst>;

}  // namespace backtrack
