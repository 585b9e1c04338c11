#pragma once

// Overloads of `Search` that are chosen only for a function of the wrong shape, to say in one sentence what it should
// be. Their return types are deduced, so that the sentence is the compiler's first error.

#include <string>

#include "backtrack/big_count.hpp"
#include "backtrack/key.hpp"
#include "backtrack/optimum.hpp"
#include "backtrack/rules.hpp"

namespace backtrack::detail {

/// A `mutable` lambda that would otherwise do.
template <class F, class... Arguments>
concept CallableOnlyIfMutable =
    (std::invocable<F&, const Arguments&...> && !std::invocable<const F&, const Arguments&...>) ||
    (std::invocable<F&, const Arguments&..., const Bounds&> &&
     !std::invocable<const F&, const Arguments&..., const Bounds&>);

template <class P>
struct Explanations {
    template <class F, class... Arguments>
    static constexpr auto refuse_mutable() {
        static_assert(!CallableOnlyIfMutable<F, Arguments...>,
                      "a rule must not be `mutable`: it keeps no history, and threads share it. To remember states, "
                      "use memoize, transpositions or dominance");
        return CallableOnlyIfMutable<F, Arguments...>;
    }

    template <class F>
        requires(!Constraint<F, P>)
    auto where(F /*constraint*/) const {
        static_assert(refuse_mutable<F, StateOf<P>, MoveOf<P>>() || Constraint<F, P>,
                      "a constraint is `bool(const State&, Move)` or `bool(const State&)`");
    }

    template <class F>
        requires(!MovePruner<F, P>)
    auto prune_move_if(const std::string& /*name*/, F /*pruner*/) const {
        static_assert(refuse_mutable<F, StateOf<P>, MoveOf<P>>() || MovePruner<F, P>,
                      "this pruner is `bool(const State&, Move)`, perhaps with `const Bounds&` last");
    }

    template <class F>
        requires(!MovePruner<F, P>)
    auto prune_rest_if(const std::string& name, F pruner) const {
        return prune_move_if(name, pruner);
    }

    template <class F>
        requires(!StatePruner<F, P>)
    auto prune_state_if(const std::string& /*name*/, F /*pruner*/) const {
        static_assert(refuse_mutable<F, StateOf<P>>() || StatePruner<F, P>,
                      "this pruner is `bool(const State&)`, perhaps with `const Bounds&` last");
    }

    template <class F>
        requires(!SymmetryWeight<F, P>)
    auto symmetry(const std::string& /*name*/, F /*weight*/, const auto&... /*depth*/) const {
        static_assert(SymmetryWeight<F, P>, "a symmetry's weight is `integer(const State&, Move)`, and 0 cuts");
    }

    template <class F>
        requires(!MoveKey<F, P>)
    auto order_by(const std::string& /*name*/, F /*key*/) const {
        static_assert(MoveKey<F, P>, "an ordering is `key(const State&, Move)`, where keys can be compared by `<`");
    }

    template <class F>
        requires(!CostFunction<F, P>)
    auto minimize(F /*cost*/, const auto&... /*rest*/) const {
        static_assert(CostFunction<F, P>,
                      "a cost is `number(const State&)`, and an integer, a float, a double, or a tuple of those");
    }

    template <class F>
        requires(!CostFunction<F, P>)
    auto maximize(F cost, const auto&... /*rest*/) const {
        return minimize(cost);
    }

    template <class F, class Second, class Third>
        requires CostFunction<F, P> &&
                 ((OptimizeMethod<Second> && CostFunction<Third, P>) || std::same_as<Third, BreadthFirst>)
    auto minimize(F /*cost*/, Second /*second*/, Third /*third*/) const {
        static_assert(OptimizeMethod<Third>,
                      "the method comes after the bound, and is DepthFirst, Discrepancies, Restarts, AStar or Beam");
    }

    template <class Number>
        requires(!CountNumber<Number>)
    auto count() const {
        static_assert(CountNumber<Number>,
                      "a count's type is made from a uint64_t, adds and multiplies, and is no built-in integer, which "
                      "would wrap");
    }

    template <class F>
        requires(!Heuristic<F, P> && !ShortestMethod<F>)
    auto shortest(F /*heuristic*/, const auto&... /*method*/) const {
        static_assert(Heuristic<F, P>,
                      "a heuristic is `integer(const State&)`, and a method is DepthFirst, AStar or BreadthFirst");
    }

    template <class K>
        requires(!StateKeyFunction<K, P>)
    auto memoize(const std::string& /*name*/, K /*key*/) const {
        static_assert(StateKeyFunction<K, P>,
                      "a key is `key(const State&)`, and returns a value, not a view, that has `==` and a hash; see "
                      "<backtrack/key.hpp>");
    }

    template <class K>
        requires(!StateKeyFunction<K, P>)
    auto transpositions(const std::string& name, K key) const {
        return memoize(name, key);
    }

    template <class K, class D>
        requires(!StateKeyFunction<K, P> || !DominanceTest<D, P>)
    auto dominance([[maybe_unused]] const std::string& name, [[maybe_unused]] K key, D /*dominates*/) const {
        static_assert(DominanceTest<D, P>, "a dominance is `bool(const State& better, const State& worse)`");
        if constexpr (!StateKeyFunction<K, P>) {
            return memoize(name, key);
        }
    }
};

}  // namespace backtrack::detail
