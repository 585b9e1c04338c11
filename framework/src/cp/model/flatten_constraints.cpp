#include <algorithm>

#include "flattener.hpp"

namespace backtrack::cp::detail {

namespace {

const Formula& part_of(const Formula& formula, std::size_t place) { return *formula.parts[place].formula(); }

bool is_literal(const Formula& formula) {
    return formula.operation == Operation::variable ||
           (formula.operation == Operation::negation && is_literal(part_of(formula, 0)));
}

bool holds_global(const Formula& formula) {
    return is_global(formula.operation) ||
           std::ranges::any_of(formula.parts, [](const Constraint& part) { return holds_global(*part.formula()); });
}

bool is_linear(const Expression& expression) {
    return std::ranges::none_of(expression.summands(), [](const Summand& each) { return each.formula != nullptr; });
}

Condition having(Condition condition, bool value) { return value ? condition : !condition; }

}  // namespace

void Flattener::add(Primitive primitive) {
    primitive.group = group_;
    primitive.strength = strength_;
    model_.primitives.push_back(std::move(primitive));
}

SharedNumbers Flattener::share_once(std::vector<Value> numbers) {
    constexpr std::size_t longest = 8;
    constexpr std::size_t most_lists = 1024;
    auto& known = model_.short_numbers;
    if (const auto found = numbers.size() <= longest ? known.find(numbers) : known.end(); found != known.end()) {
        return found->second;
    }
    const SharedNumbers shared = share(std::move(numbers));
    return shared->size() <= longest && known.size() < most_lists ? known[*shared] = shared : shared;
}

Condition Flattener::new_condition() {
    model_.variables.push_back({{}, {{0, 1}}, true});
    return {static_cast<std::int32_t>(model_.variables.size() - 1)};
}

void Flattener::add_clause(const std::vector<Condition>& parts) {
    std::vector<Operand> operands;
    std::vector<Value> values;
    operands.reserve(parts.size());
    values.reserve(parts.size());
    for (const Condition part : parts) {
        if (part.is_always()) {
            return;
        }
        if (!part.is_constant()) {
            operands.push_back({part.variable});
            values.push_back(part.value ? 1 : 0);
        }
    }
    add({Operation::any_of, std::move(operands), share_once(std::move(values))});
}

void Flattener::add_parity(const std::vector<Condition>& parts, bool is_odd) {
    std::vector<Operand> operands;
    for (const Condition part : parts) {
        is_odd = is_odd != (part.is_constant() == part.value);
        if (!part.is_constant()) {
            operands.push_back({part.variable});
        }
    }
    if (operands.size() == 2) {
        add_linear(Operation::is_zero,
                   {{{operands[0].variable, 1}, {operands[1].variable, is_odd ? 1 : -1}}, is_odd ? -1 : 0});
    } else {
        add({Operation::odd_of, std::move(operands), share({is_odd ? 1 : 0})});
    }
}

Condition Flattener::conjunction(const std::vector<Condition>& parts) {
    std::vector<Condition> open;
    for (const Condition part : parts) {
        if (!part.is_constant()) {
            open.push_back(part);
        } else if (!part.value) {
            return part;
        }
    }
    if (open.size() <= 1) {
        return open.empty() ? Condition{} : open[0];
    }
    const Condition all = new_condition();
    for (Condition& part : open) {
        add_clause({!all, part});
        part = !part;
    }
    open.push_back(all);
    add_clause(open);
    return all;
}

Condition Flattener::is_within(Operand operand, const Ranges& ranges) {
    const Ranges bounds{bounds_of(operand)};
    if (const Ranges common = intersection(bounds, ranges); common.empty() || common == bounds) {
        return {-1, !common.empty()};
    }
    const Condition truth = new_condition();
    add({Operation::member, {operand}, ends_of(ranges), truth, true});
    return truth;
}

void Flattener::add_comparison(const Formula& formula, Guards guards, Condition condition, bool is_equivalent) {
    const Linear linear = linear_of(formula.arguments[0], guards);
    if (formula.operation == Operation::member) {
        add({Operation::member, {operand_of(linear)}, formula.numbers, condition, is_equivalent});
    } else {
        add_linear(formula.operation, linear, condition, is_equivalent);
    }
}

/// A condition that holds exactly if `formula` does.
Condition Flattener::truth_of(const Formula& formula) {
    std::vector<Condition> parts;
    parts.reserve(formula.parts.size() + 1);
    for (const Constraint& part : formula.parts) {
        parts.push_back(having(truth_of(*part.formula()), formula.operation != Operation::any_of));
    }
    switch (formula.operation) {
        case Operation::variable:
            return {linear_of(formula.arguments[0], nullptr).terms[0].first};
        case Operation::negation:
            return !parts[0];
        case Operation::all_of:
            return conjunction(parts);
        case Operation::any_of:
            return !conjunction(parts);
        default:
            break;
    }
    const Condition truth = new_condition();
    if (is_comparison(formula.operation)) {
        add_comparison(formula, &parts, truth, true);
        parts.push_back(truth);
        return conjunction(parts);
    }
    if (is_global(formula.operation)) {
        require_global(formula, true, truth);
        require_global(formula, false, !truth);
    } else {
        parts.push_back(truth);
        add_parity(parts, formula.operation == Operation::iff);
    }
    return truth;
}

/// A condition that can hold exactly where `formula` has the value `wanted`.
Condition Flattener::implying(const Formula& formula, bool wanted) {
    if (!holds_global(formula)) {
        return having(truth_of(formula), wanted);
    }
    const Condition condition = new_condition();
    require(formula, wanted, condition);
    return condition;
}

/// At least one part of `formula` has the value `wanted`.
void Flattener::require_one(const Formula& formula, bool wanted, Condition condition) {
    if (condition.is_always() && formula.parts.size() == 2) {
        for (const std::size_t side : {0, 1}) {
            if (is_literal(part_of(formula, side))) {
                return require(part_of(formula, 1 - side), wanted, having(truth_of(part_of(formula, side)), !wanted));
            }
        }
    }
    std::vector<Condition> clause{!condition};
    for (const Constraint& part : formula.parts) {
        clause.push_back(implying(*part.formula(), wanted));
    }
    add_clause(clause);
}

void Flattener::require_comparison(const Formula& formula, bool wanted, Condition condition) {
    const bool must_hold = wanted && condition.is_always();
    if (must_hold && formula.operation == Operation::is_zero && require_definition(formula.arguments[0])) {
        return;
    }
    if (must_hold || (wanted && is_linear(formula.arguments[0]))) {
        add_comparison(formula, nullptr, condition, false);
    } else {
        add_clause({!condition, having(truth_of(formula), wanted)});
    }
}

void Flattener::require(const Formula& formula, bool wanted, Condition condition) {
    const Operation operation = formula.operation;
    if (operation == Operation::negation) {
        require(part_of(formula, 0), !wanted, condition);
    } else if (operation == (wanted ? Operation::all_of : Operation::any_of)) {
        for (const Constraint& part : formula.parts) {
            require(*part.formula(), wanted, condition);
        }
    } else if (operation == Operation::all_of || operation == Operation::any_of) {
        require_one(formula, wanted, condition);
    } else if (is_comparison(operation)) {
        require_comparison(formula, wanted, condition);
    } else if (is_global(operation)) {
        require_global(formula, wanted, condition);
    } else if (operation == Operation::variable || !condition.is_always()) {
        add_clause({!condition, having(truth_of(formula), wanted)});
    } else if (operation == Operation::iff && is_literal(part_of(formula, 0)) &&
               is_comparison(part_of(formula, 1).operation) && is_linear(part_of(formula, 1).arguments[0])) {
        add_comparison(part_of(formula, 1), nullptr, having(truth_of(part_of(formula, 0)), wanted), true);
    } else {
        std::vector<Condition> parts;
        parts.reserve(formula.parts.size());
        for (const Constraint& part : formula.parts) {
            parts.push_back(truth_of(*part.formula()));
        }
        add_parity(parts, wanted == (operation == Operation::odd_of));
    }
}

void Flattener::require_global(const Formula& formula, bool wanted, Condition condition) {
    const Operation operation = formula.operation;
    std::vector<Condition> guards;
    std::vector<Operand> operands = operands_of(formula.arguments, wanted && condition.is_always() ? nullptr : &guards);
    if (wanted) {
        for (const Condition guard : guards) {
            add_clause({!condition, guard});
        }
    } else {
        guards.push_back(condition);
        condition = conjunction(guards);
    }
    if (operation == Operation::bin_packing) {
        require(*bin_packing_of(operands, *formula.numbers).formula(), wanted, condition);
    } else if (operation == Operation::value_precede) {
        require(*value_precede_of(operands, *formula.numbers).formula(), wanted, condition);
    } else if (!wanted && operation != Operation::predicate) {
        require(*violation_of(formula, operands).formula(), true, condition);
    } else if (operation == Operation::regular) {
        add_regular(operands, *formula.numbers, condition);
    } else {
        add({operation, std::move(operands),
             operation == Operation::predicate ? share({wanted ? 1 : 0}) : formula.numbers, condition, false,
             formula.user});
    }
}

}  // namespace backtrack::cp::detail
