#pragma once

// A model's primitives as they are once variables that equal each other, but for an offset, have become one.

#include <vector>

#include "cp/compile/aliases.hpp"
#include "cp/compile/operands.hpp"

namespace backtrack::cp::detail {

/// Its variables are those of the store, in any network of the model at the same strengths.
class MergedModel {
public:
    /// `own_model` must outlive it.
    MergedModel(const ModelData& own_model, const Strengths& strengths)
        : model(own_model), aliases_(find_aliases(model, strengths)) {}

    std::size_t size() const { return aliases_.domains.size(); }
    const Ranges& domain(Index x) const { return aliases_.domains[x]; }

    /// The domain may not be empty.
    Range bounds(Index x) const { return {domain(x).front().min, domain(x).back().max}; }
    bool is_fixed(Index x) const { return bounds(x).min == bounds(x).max; }

    View view_of(Operand operand) const { return detail::view_of(aliases_.views, operand); }

    /// 0 for a constant.
    Index variable_of(Condition condition) const { return view_of({condition.variable}).variable; }

    /// Of a linear comparison, or of a clause, as a sum that is at most 0. No variable is fixed or comes twice.
    LinearComparison sum_of(const Primitive& primitive) const {
        return detail::sum_of(primitive, aliases_.views, [&](Index x) { return bounds(x); });
    }

    const ModelData& model;

private:
    Aliases aliases_;
};

}  // namespace backtrack::cp::detail
