// A guide computes the priority of a frontier's node, which is a bound on the cost of every solution at or below it.
// Each thread has its own. `table` is the role of the rule by which the frontier knows a state again.
#pragma once

#include <algorithm>
#include <cstdint>

#include "backtrack/detail/goals/incumbent.hpp"
#include "backtrack/detail/model/bound_rule.hpp"
#include "backtrack/detail/model/rule_evaluator.hpp"

namespace backtrack::detail {

/// For `minimize` and `maximize`: the bound that they were given.
template <HasBound M>
class BoundGuide {
    using Bound = std::remove_cvref_t<decltype(bound_of(std::declval<const M&>()))>;

public:
    using Priority = ResultOf<Bound, typename M::State>;
    static constexpr Role table = Role::dominance;

    BoundGuide(const M& model, const Settings& /*settings*/) : bound_(bound_of(model)) {}

    Priority operator()(const typename M::State& state, std::uint64_t /*depth*/) const {
        if constexpr (std::integral<Priority>) {
            return bound_(state);
        } else {
            return checked_cost<Priority>(bound_(state));
        }
    }

private:
    const Bound& bound_;
};

/// For breadth-first search: the depth.
template <class M>
struct DepthGuide {
    using Priority = std::uint32_t;
    static constexpr Role table = Role::transpositions;

    DepthGuide(const M& /*model*/, const Settings& /*settings*/) {}

    Priority operator()(const typename M::State& /*state*/, std::uint64_t depth) const {
        return static_cast<Priority>(depth);
    }
};

/// For A* under `shortest`: the least depth limit that the pruners of states ask for, when they are allowed no more
/// moves.
template <class M>
class HeuristicGuide {
public:
    using Priority = std::uint32_t;
    static constexpr Role table = Role::transpositions;

    HeuristicGuide(const M& model, const Settings& settings) : rules_(model, settings) {}

    Priority operator()(const typename M::State& state, std::uint64_t depth) {
        rules_.bound_state.depth_limit = depth;
        rules_.bound_state.next_depth = unlimited;
        const bool is_too_far = rules_.rejects(state, depth) && rules_.bound_state.next_depth != unlimited;
        return static_cast<Priority>(
            std::min<std::uint64_t>(is_too_far ? rules_.bound_state.next_depth : depth, UINT32_MAX));
    }

private:
    RuleEvaluator<M> rules_;
};

}  // namespace backtrack::detail
