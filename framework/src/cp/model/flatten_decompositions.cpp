// `bin_packing`, `value_precede` and `nvalue` as sums and clauses over the facts that a variable has a value. Those
// propagate about as well as a propagator of their own would, and give a search that learns short reasons.

#include <algorithm>

#include "flattener.hpp"

namespace backtrack::cp::detail {

Expression Flattener::expression_of(Operand operand) {
    return operand.is_constant() ? Expression(operand.offset) : IntVar{operand.variable} + Expression(operand.offset);
}

Constraint Flattener::constraint_of(Condition condition) {
    if (condition.is_constant()) {
        return condition.value;
    }
    const Constraint variable = BoolVar{{condition.variable}};
    return condition.value ? variable : !variable;
}

bool Flattener::may_equal(Operand operand, Value value) const {
    if (operand.is_constant()) {
        return operand.offset == value;
    }
    const Declaration& variable = model_.variables[operand.variable];
    return variable.bounds != Declaration::Bounds::given || contains(variable.domain, value - operand.offset);
}

/// A condition that holds exactly if `operand` has `value`.
Condition Flattener::equals(Operand operand, Value value) {
    if (const bool is_possible = may_equal(operand, value); !is_possible || operand.is_constant()) {
        return {-1, is_possible};
    }
    const auto [known, is_new] = equalities_.try_emplace({operand.variable, value - operand.offset});
    if (is_new) {
        known->second = new_condition();
        add_linear(Operation::is_zero, {{{operand.variable, 1}}, checked(Wide{operand.offset} - value)}, known->second,
                   true);
    }
    return known->second;
}

Constraint Flattener::bin_packing_of(std::span<const Operand> operands, const std::vector<Value>& weights) {
    const std::span<const Operand> bins = operands.first(weights.size());
    const std::span<const Operand> loads = operands.subspan(weights.size());
    Constraints parts;
    Expression unplaced;
    for (std::size_t item = 0; item < bins.size(); ++item) {
        parts.push_back(within(expression_of(bins[item]), {{0, std::ssize(loads) - 1}}));
        unplaced += weights[item];
    }
    for (Value bin = 0; bin < std::ssize(loads); ++bin) {
        Expression content;
        for (std::size_t item = 0; item < bins.size(); ++item) {
            if (weights[item] != 0 && may_equal(bins[item], bin)) {
                content += weights[item] * Expression(constraint_of(equals(bins[item], bin)));
            }
        }
        parts.push_back(std::move(content) == expression_of(loads[bin]));
        unplaced -= expression_of(loads[bin]);
    }
    // It follows from the others, but only this shows at once that too few bins are left.
    parts.push_back(std::move(unplaced) == 0);
    return all_of(std::move(parts));
}

Constraint Flattener::value_precede_of(std::span<const Operand> array, const std::vector<Value>& values) {
    Constraints parts;
    for (std::size_t later = 1; later < values.size(); ++later) {
        Condition has_occurred{-1, false};  // the value before it, at an earlier place
        for (const Operand each : array) {
            parts.push_back(implies(constraint_of(equals(each, values[later])), constraint_of(has_occurred)));
            has_occurred = !conjunction({!has_occurred, !equals(each, values[later - 1])});
        }
    }
    return all_of(std::move(parts));
}

/// All that `array` may have, unless it is cheaper to compare each two of its variables.
std::optional<Ranges> Flattener::few_values_of(std::span<const Operand> array) const {
    constexpr Value always_few = 64;  // for each variable
    Ranges values;
    Wide choices = 0;
    for (const Operand each : array) {
        if (!each.is_constant() && model_.variables[each.variable].bounds != Declaration::Bounds::given) {
            return std::nullopt;
        }
        for (const Range range :
             shifted(each.is_constant() ? Ranges{{0, 0}} : model_.variables[each.variable].domain, each.offset)) {
            values.push_back(range);
            choices += range.max - range.min + 1;
        }
    }
    const bool are_few = choices <= Wide{std::ssize(array)} * std::max(std::ssize(array), always_few);
    return are_few ? std::optional(normalized(std::move(values))) : std::nullopt;
}

void Flattener::add_nvalue(std::span<const Operand> array, Operand result) {
    Expression different;
    if (const std::optional<Ranges> values = few_values_of(array)) {
        Expression repeats;
        for (const Range range : *values) {
            for (Value value = range.min; value <= range.max; ++value) {
                std::vector<Condition> lacking;
                Expression occurrences;
                for (const Operand each : array) {
                    if (may_equal(each, value)) {
                        occurrences += constraint_of(!lacking.emplace_back(!equals(each, value)));
                    }
                }
                const Expression occurs = constraint_of(!conjunction(lacking));
                const IntVar surplus{new_variable({0, std::ssize(lacking) - 1})};
                require(*(std::move(occurrences) == occurs + surplus).formula());
                different += occurs;
                repeats += surplus;
            }
        }
        // It follows from the others, but only this shows that each repeat leaves one value fewer.
        require(*(repeats + expression_of(result) == std::ssize(array)).formula());
    } else {
        for (std::size_t at = 0; at < array.size(); ++at) {
            Constraints is_first;
            for (const Operand earlier : array.first(at)) {
                is_first.push_back(expression_of(earlier) != expression_of(array[at]));
            }
            different += all_of(std::move(is_first));
        }
    }
    require(
        *(std::move(different) == expression_of(result) && expression_of(result) >= (array.empty() ? 0 : 1)).formula());
}

}  // namespace backtrack::cp::detail
