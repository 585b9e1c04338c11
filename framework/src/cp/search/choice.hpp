#pragma once

// Which variable of a stage is branched on, and how.

#include "cp/store/domain.hpp"
#include "stages.hpp"

namespace backtrack::cp::detail {

/// In a longer stage, `domain_over_weight` looks only at the first few open variables, in the order of their weights.
inline constexpr std::size_t longest_weighed_stage = 4096;

/// The first of `candidates` must be open.
const Candidate& choose_variable(const Store& store, const Views& views, const Stage& stage,
                                 std::span<const Candidate> candidates);

/// `x` is open, and `random` is any number. `is_second` is whether the last move was a decision's opposite.
Decision choose_value(IntVar name, const Domain& x, ValueChoice choice, std::uint64_t random, bool is_second);

/// What a user's brancher decides. Throws std::logic_error if that is true or false already.
std::optional<Decision> ask(const Brancher& brancher, Store& store, const Views& views);

/// Where `x` could not lose the value of `decision`, a decision that splits it there instead.
inline Decision enforceable(Decision decision, const Domain& x) {
    if (!x.can_have_holes() && decision.relation <= Relation::not_equal && decision.value != x.min() &&
        decision.value != x.max()) {
        decision.relation = Relation::at_most;
    }
    return decision;
}

}  // namespace backtrack::cp::detail
