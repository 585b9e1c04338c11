#pragma once

// From the operands of a primitive to the variables of a store. `views` are by variable of the model.

#include <algorithm>
#include <utility>

#include "cp/model/model_data.hpp"
#include "cp/propagators/propagators.hpp"

namespace backtrack::cp::detail {

inline View view_of(const Views& views, Operand operand) {
    const View view = operand.is_constant() ? View{} : views[operand.variable];
    return {view.variable, view.offset + operand.offset};
}

inline Views views_of(const Views& views, const Primitive& primitive) {
    Views found;
    found.reserve(primitive.operands.size());
    for (const Operand operand : primitive.operands) {
        found.push_back(view_of(views, operand));
    }
    return found;
}

/// `plus` less `sum`.
inline LinearComparison negated(LinearComparison sum, Wide plus = 0) {
    std::ranges::for_each(sum.terms, [](Term& term) { term.coefficient = -term.coefficient; });
    sum.constant = plus - sum.constant;
    return sum;
}

/// Whether it is a linear comparison or a clause.
inline bool is_sum(const Primitive& primitive) {
    return primitive.operation == Operation::any_of ||
           (is_comparison(primitive.operation) && primitive.operation != Operation::member);
}

/// It needs `is_sum`; a clause becomes a sum that is at most 0. No variable comes twice, or is fixed by `bounds_of`.
LinearComparison sum_of(const Primitive& primitive, const Views& views, const auto& bounds_of) {
    const bool is_clause = primitive.operation == Operation::any_of;
    const std::vector<Value>& numbers = *primitive.numbers;
    LinearComparison sum{
        is_clause ? Operation::is_not_positive : primitive.operation, {}, is_clause ? 1 : numbers.back()};
    sum.terms.reserve(primitive.operands.size());
    for (std::size_t at = 0; at < primitive.operands.size(); ++at) {
        const View view = view_of(views, primitive.operands[at]);
        const Value coefficient = is_clause ? 1 - 2 * numbers[at] : numbers[at];
        sum.constant -= is_clause ? 1 - numbers[at] : 0;
        if (const Range bounds = bounds_of(view.variable); bounds.min == bounds.max) {
            sum.constant += Wide{coefficient} * (bounds.min + view.offset);
        } else {
            sum.add(coefficient, view);
        }
    }
    std::ranges::sort(sum.terms, {}, &Term::variable);
    for (std::size_t at = 1; at < sum.terms.size(); ++at) {
        if (sum.terms[at].variable == sum.terms[at - 1].variable) {
            sum.terms[at].coefficient += std::exchange(sum.terms[at - 1].coefficient, 0);
        }
    }
    std::erase_if(sum.terms, [](const Term& term) { return term.coefficient == 0; });
    return sum;
}

}  // namespace backtrack::cp::detail
