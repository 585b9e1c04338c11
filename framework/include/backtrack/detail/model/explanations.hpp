#pragma once

// Overloads of `Search` that are chosen only for a function of the wrong shape, to say in one sentence what it should
// be. Their return types are deduced, so that the sentence is the compiler's first error.

#include <string>

#include "backtrack/optimum.hpp"
#include "backtrack/rules.hpp"

namespace backtrack::detail {

template <class P>
struct Explanations {
    template <class F>
        requires(!Constraint<F, P>)
    auto where(F /*constraint*/) const {
        static_assert(Constraint<F, P>, "a constraint is `bool(const State&, Move)` or `bool(const State&)`");
    }

    template <class F>
        requires(!MovePruner<F, P>)
    auto prune_move_if(const std::string& /*name*/, F /*pruner*/) const {
        static_assert(MovePruner<F, P>, "this pruner is `bool(const State&, Move)`, perhaps with `const Bounds&` last");
    }

    template <class F>
        requires(!MovePruner<F, P>)
    auto prune_rest_if(const std::string& name, F pruner) const {
        return prune_move_if(name, pruner);
    }

    template <class F>
        requires(!StatePruner<F, P>)
    auto prune_state_if(const std::string& /*name*/, F /*pruner*/) const {
        static_assert(StatePruner<F, P>, "this pruner is `bool(const State&)`, perhaps with `const Bounds&` last");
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
        static_assert(CostFunction<F, P>, "a cost is `number(const State&)`, and an integer, a float or a double");
    }

    template <class F>
        requires(!CostFunction<F, P>)
    auto maximize(F cost, const auto&... /*rest*/) const {
        return minimize(cost);
    }

    template <class F>
        requires(!Heuristic<F, P>)
    auto shortest(F /*heuristic*/) const {
        static_assert(Heuristic<F, P>, "a heuristic is `integer(const State&)`");
    }
};

}  // namespace backtrack::detail
