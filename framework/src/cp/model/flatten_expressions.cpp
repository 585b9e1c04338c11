#include <algorithm>
#include <limits>
#include <stdexcept>

#include "flattener.hpp"
#include "functions.hpp"

namespace backtrack::cp::detail {

std::int32_t Flattener::new_variable(Range bounds) {
    if (bounds.min > bounds.max) {
        bounds = {0, 0};  // it is never defined, which its own constraint will find
    }
    if (bounds.min < -value_limit || bounds.max > value_limit) {
        throw std::invalid_argument("an expression could pass 10^18: give its variables narrower bounds");
    }
    model_.variables.push_back({{}, {bounds}, true, Declaration::Bounds::derived});
    return static_cast<std::int32_t>(model_.variables.size() - 1);
}

Range Flattener::bounds_of(Operand operand) const {
    if (operand.is_constant() || model_.variables[operand.variable].domain.empty()) {
        return {operand.offset, operand.offset};
    }
    const Ranges& domain = model_.variables[operand.variable].domain;
    return {domain.front().min + operand.offset, domain.back().max + operand.offset};
}

Range Flattener::bounds_of(const Linear& linear) const {
    constexpr Wide greatest_total = Wide{1} << 124;
    Wide least = linear.constant;
    Wide greatest = linear.constant;
    Wide total = 0;
    for (const auto& [variable, coefficient] : linear.terms) {
        const Range range = bounds_of(Operand{variable});
        const Wide one = Wide{coefficient} * range.min;
        const Wide other = Wide{coefficient} * range.max;
        least += std::min(one, other);
        greatest += std::max(one, other);
        total += std::max(magnitude(one), magnitude(other));
        if (total > greatest_total) {
            throw std::invalid_argument("a sum could pass 2^124: give its variables narrower bounds");
        }
    }
    return {clamped(least), clamped(greatest)};
}

Flattener::Linear Flattener::linear_of(const Expression& expression, Guards guards) {
    Linear linear{{}, expression.constant()};
    linear.terms.reserve(expression.summands().size());
    for (const auto& [coefficient, variable, formula] : expression.summands()) {
        Operand operand{variable.index};
        Value factor = coefficient;
        if (!formula) {
            model_.require_own(variable);
        } else if (is_function(formula->operation)) {
            operand = apply(*formula, guards);
        } else if (const Condition truth = truth_of(*formula); truth.is_constant()) {
            operand.offset = truth.value ? 1 : 0;
        } else {
            operand = {truth.variable, truth.value ? 0 : -1};
            factor = truth.value ? factor : -factor;
        }
        linear.constant = checked(linear.constant + Wide{factor} * operand.offset);
        if (!operand.is_constant() && factor != 0) {
            linear.terms.emplace_back(operand.variable, factor);
        }
    }
    return linear;
}

Operand Flattener::operand_of(const Linear& linear) {
    if (linear.terms.empty()) {
        return {-1, linear.constant};
    }
    const Range bounds = bounds_of(linear);
    if (linear.terms.size() == 1 && linear.terms[0].second == 1 && bounds.min >= -value_limit &&
        bounds.max <= value_limit) {
        return {linear.terms[0].first, linear.constant};
    }
    Linear definition = linear;
    const std::int32_t variable = new_variable(bounds);
    definition.terms.emplace_back(variable, -1);
    add_linear(Operation::is_zero, definition);
    return {variable};
}

std::vector<Operand> Flattener::operands_of(const Expressions& expressions, Guards guards) {
    std::vector<Operand> operands;
    operands.reserve(expressions.size() + 1);
    for (const Expression& each : expressions) {
        operands.push_back(operand_of(linear_of(each, guards)));
    }
    return operands;
}

std::int32_t Flattener::variable_for(const Expression& expression) {
    Linear definition = linear_of(expression, nullptr);
    const std::int32_t variable = new_variable(bounds_of(definition));
    definition.terms.emplace_back(variable, -1);
    add_linear(Operation::is_zero, definition);
    return variable;
}

/// Replaces the last argument by one that is the same where the function is defined, and harmless elsewhere.
void Flattener::make_total(Operation operation, std::vector<Operand>& arguments, Guards guards) {
    Operand& last = arguments.back();
    const Ranges not_zero = complement({{0, 0}});
    Condition defined;
    Value harmless = 1;
    if (operation == Operation::quotient || operation == Operation::remainder) {
        defined = is_within(last, not_zero);
    } else if (operation == Operation::power) {
        defined = !conjunction({!is_within(arguments[0], not_zero), is_within(last, {{-value_limit, -1}})});
    } else if (operation == Operation::element) {
        defined = is_within(last, normalized({{0, static_cast<Value>(arguments.size()) - 2}}));
        harmless = 0;
    }
    if (defined.is_always()) {
        return;
    }
    guards->push_back(defined);
    const Range bounds = bounds_of(last);
    const std::int32_t safe =
        new_variable({std::clamp(bounds.min, -value_limit, harmless), std::clamp(bounds.max, harmless, value_limit)});
    Linear same{{{safe, -1}}, last.offset};
    if (!last.is_constant()) {
        same.terms.emplace_back(last.variable, 1);
    }
    add_linear(Operation::is_zero, same, defined);
    add_linear(Operation::is_zero, {{{safe, -1}}, harmless}, !defined);
    last = {safe};
}

Operand Flattener::apply(const Formula& function, Guards guards, std::optional<Operand> result) {
    std::vector<Operand> arguments = operands_of(function.arguments, guards);
    Operation operation = function.operation;
    if (operation == Operation::nvalue) {
        result = result ? result : Operand{new_variable({0, std::ssize(arguments)})};
        add_nvalue(arguments, *result);
        return *result;
    }
    if (operation == Operation::product && arguments[0] == arguments[1]) {
        operation = Operation::power;
        arguments[1] = {-1, 2};
    }
    if (guards != nullptr) {
        make_total(operation, arguments, guards);
        if (operation == Operation::element && arguments.size() == 1) {
            return {};
        }
    }
    if (!result) {
        std::vector<Range> bounds;
        bounds.reserve(arguments.size());
        for (const Operand argument : arguments) {
            bounds.push_back(bounds_of(argument));
        }
        result = Operand{new_variable(function_bounds(operation, bounds))};
    }
    arguments.push_back(*result);
    add({operation, std::move(arguments), function.numbers});
    return *result;
}

/// Takes `function == variable + constant` as it stands, so that the function need not have bounds of its own.
bool Flattener::require_definition(const Expression& difference) {
    const std::vector<Summand>& summands = difference.summands();
    const auto is_a_function = [](const Summand& each) { return each.formula && is_function(each.formula->operation); };
    const auto function = std::ranges::find_if(summands, is_a_function);
    if (summands.size() > 2 || function == summands.end() || magnitude(function->coefficient) != 1) {
        return false;
    }
    Expression rest = -function->coefficient * difference.constant();
    if (summands.size() == 2) {
        const Summand& other = summands[function == summands.begin() ? 1 : 0];
        if (other.formula || other.coefficient != -function->coefficient) {
            return false;
        }
        rest += other.variable;
    }
    apply(*function->formula, nullptr, operand_of(linear_of(rest, nullptr)));
    return true;
}

void Flattener::add_linear(Operation operation, const Linear& linear, Condition condition, bool is_equivalent) {
    bounds_of(linear);
    std::vector<Operand> operands;
    std::vector<Value> numbers;
    operands.reserve(linear.terms.size());
    numbers.reserve(linear.terms.size() + 1);
    for (const auto& [variable, coefficient] : linear.terms) {
        operands.push_back({variable});
        numbers.push_back(coefficient);
    }
    numbers.push_back(linear.constant);
    add({operation, std::move(operands), share_once(std::move(numbers)), condition, is_equivalent});
}

}  // namespace backtrack::cp::detail
