#include "decimals.hpp"

#include <algorithm>
#include <array>
#include <map>
#include <stdexcept>

#include "backtrack/input_error.hpp"
#include "backtrack/problems/text/fields.hpp"
#include "constraints.hpp"

namespace backtrack::flatzinc {

namespace {

using cp::Value;

struct Signature {
    std::size_t arity;
    std::optional<std::size_t> result{};  ///< its place, unless it is a comparison
};

const std::map<std::string_view, Signature>& float_signatures() {
    static const std::map<std::string_view, Signature> all{{"float_eq", {2}},
                                                           {"float_ne", {2}},
                                                           {"float_le", {2}},
                                                           {"float_lt", {2}},
                                                           {"float_lin_eq", {3}},
                                                           {"float_lin_ne", {3}},
                                                           {"float_lin_le", {3}},
                                                           {"float_lin_lt", {3}},
                                                           {"float_in", {3}},
                                                           {"int2float", {2, 1}},
                                                           {"float_abs", {2, 1}},
                                                           {"float_plus", {3, 2}},
                                                           {"float_times", {3, 2}},
                                                           {"float_div", {3, 2}},
                                                           {"float_min", {3, 2}},
                                                           {"float_max", {3, 2}},
                                                           {"array_float_element", {3, 2}},
                                                           {"array_var_float_element", {3, 2}},
                                                           {"array_float_minimum", {2, 0}},
                                                           {"array_float_maximum", {2, 0}}};
    return all;
}

Signature signature_of(const Statement& statement) {
    const std::string_view stem = without_reification(statement.name);
    const auto known = float_signatures().find(stem);
    if (known == float_signatures().end()) {
        throw std::invalid_argument(text::excerpt(statement.name) +
                                    " is on floats, which are supported only as decimal multiples of integers");
    }
    require_arity(statement.name, known->second.arity + (stem != statement.name ? 1 : 0), statement.arguments.size());
    return known->second;
}

/// Of one that is not 0.
Fraction reciprocal(Fraction of) {
    return {of.numerator < 0 ? -of.denominator : of.denominator, std::abs(of.numerator)};
}

/// Calls `work`, and gives what it throws the line of `statement`.
template <class Work>
void at_line_of(const Statement& statement, const Work& work) {
    try {
        work();
    } catch (const std::invalid_argument& error) {
        throw InputError(statement.line, error.what());
    }
}

}  // namespace

Term Decimals::declare(std::string name, std::size_t line, bool is_introduced) {
    variables_.push_back({std::move(name), line, is_introduced});
    return {Term::Kind::float_variable, std::ssize(variables_) - 1};
}

void Decimals::rename(const Term& term, const std::string& name) {
    if (term.kind == Term::Kind::float_variable && std::exchange(variables_[term.value].is_introduced, false)) {
        variables_[term.value].name = name;
    }
}

void Decimals::keep_within(const Term& term, const Term& range, std::size_t line) {
    add({line, "float_in", {term, range.parts->items.at(0), range.parts->items.at(1)}});
}

Decimals::Sum Decimals::sum_in(std::string_view name, std::span<const Term> arguments) {
    if (!name.starts_with("float_lin")) {
        return {{{1}, arguments[0]}, {{-1}, arguments[1]}};
    }
    Sum sum{{{-1}, arguments[2]}};
    for (std::size_t at = 0, terms = count_terms(arguments); at < terms; ++at) {
        sum.emplace_back(fraction_of(arguments[0].items()[at]), arguments[1].items()[at]);
    }
    return sum;
}

Decimals::Scaled Decimals::times(const Scaled& left, const Scaled& right) {
    return {left.numerator * right.numerator, product_of(left.denominator, right.denominator)};
}

/// Gives their common denominator, and adds each one's numerator over that to `numerators`.
Value Decimals::scale_alike(std::span<const Scaled> parts, cp::Expressions& numerators) {
    Value denominator = 1;
    for (const Scaled& part : parts) {
        denominator = common_multiple(denominator, part.denominator);
    }
    for (const Scaled& part : parts) {
        numerators.push_back(part.numerator * (denominator / part.denominator));
    }
    return denominator;
}

Decimals::Scaled Decimals::value_of(const Term& term) const {
    if (term.kind == Term::Kind::float_variable) {
        const Decided& decided = *variables_[term.value].decided;
        return {decided.numerator, decided.denominator};
    }
    const Fraction fraction = fraction_of(term);
    return {fraction.numerator, fraction.denominator};
}

Decimals::Scaled Decimals::value_of(const Sum& sum) const {
    std::vector<Scaled> terms;
    for (const auto& [weight, term] : sum) {
        terms.push_back(times({weight.numerator, weight.denominator}, value_of(term)));
    }
    cp::Expressions numerators;
    const Value denominator = scale_alike(terms, numerators);
    return {cp::sum(numerators), denominator};
}

Decimals::Scaled Decimals::result_of(std::string_view function, std::span<const Term> arguments) const {
    if (function == "int2float") {
        return {arguments[0].number()};
    }
    if (function == "float_abs") {
        const Scaled operand = value_of(arguments[0]);
        return {abs(operand.numerator), operand.denominator};
    }
    if (function == "float_times") {
        return times(value_of(arguments[0]), value_of(arguments[1]));
    }
    if (function == "float_div") {
        const Fraction by = arguments[1].kind == Term::Kind::float_variable ? Fraction{} : fraction_of(arguments[1]);
        if (by.numerator == 0) {
            throw std::invalid_argument(
                "`/` needs a constant other than 0 on its right, since floats are not supported; `div` takes "
                "variables");
        }
        return times(value_of(arguments[0]), {reciprocal(by).numerator, reciprocal(by).denominator});
    }
    std::vector<Scaled> operands;
    for (const Term& each : function.starts_with("array") ? std::span(arguments[1].items()) : arguments.first(2)) {
        operands.push_back(value_of(each));
    }
    cp::Expressions numerators;
    const Value denominator = scale_alike(operands, numerators);
    if (function.ends_with("element")) {
        return {cp::element(std::move(numerators), arguments[0].number() - 1), denominator};
    }
    if (function == "float_plus") {
        return {cp::sum(numerators), denominator};
    }
    const bool is_minimum = function.find("min") != std::string_view::npos;
    return {(is_minimum ? cp::minimum : cp::maximum)(std::move(numerators)), denominator};
}

/// All its variables are decided.
cp::Constraint Decimals::constraint_for(const Statement& statement) const {
    const std::string_view name = without_reification(statement.name);
    const std::span<const Term> arguments = statement.arguments;
    const auto plain = [&]() -> cp::Constraint {
        if (const std::optional<std::size_t> result = signature_of(statement).result) {
            cp::Expressions sides;
            scale_alike(std::array{result_of(name, arguments), value_of(arguments[*result])}, sides);
            return sides[0] == sides[1];
        }
        if (name == "float_in") {
            const Scaled value = value_of(arguments[0]);
            return within(value.numerator, {numerators_between(arguments[1], arguments[2], value.denominator)});
        }
        const cp::Expression sum = value_of(sum_in(name, arguments)).numerator;
        return name.ends_with("eq")   ? sum == 0
               : name.ends_with("ne") ? sum != 0
               : name.ends_with("le") ? sum <= 0
                                      : sum < 0;
    };
    return name == statement.name ? plain()
                                  : reified(plain(), arguments.back(), statement.name.ends_with("_imp"), false);
}

/// Once for each place at which it stands.
std::vector<Value> Decimals::open_variables_in(const Statement& statement) const {
    std::vector<Value> open;
    for (const Term& argument : statement.arguments) {
        for (const Term& term :
             argument.kind == Term::Kind::array ? std::span(argument.items()) : std::span(&argument, 1)) {
            if (is_open(term)) {
                open.push_back(term.value);
            }
        }
    }
    return open;
}

/// The value that `statement` gives `variable`, which stands once in it, and is the only one that is open.
std::optional<Decimals::Scaled> Decimals::solve_for(Value variable, const Statement& statement) const {
    const auto is_it = [&](const Term& term) { return is_open(term) && term.value == variable; };
    const std::optional<std::size_t> result = signature_of(statement).result;
    if (result && without_reification(statement.name) == statement.name && is_it(statement.arguments[*result])) {
        return result_of(statement.name, statement.arguments);
    }
    if (!statement.name.ends_with("_eq")) {
        return std::nullopt;
    }
    Sum sum = sum_in(statement.name, statement.arguments);
    const auto own = std::ranges::find_if(sum, is_it, &Sum::value_type::second);
    if (own == sum.end() || own->first.numerator == 0) {
        return std::nullopt;
    }
    const Fraction inverse = reciprocal(own->first);
    sum.erase(own);
    return times(value_of(sum), {-inverse.numerator, inverse.denominator});
}

/// Removes the statements that it uses up.
void Decimals::decide_variables(cp::Model& model) {
    std::vector<std::vector<std::size_t>> uses(variables_.size());
    std::vector<std::size_t> open_counts(statements_.size());
    std::vector<std::size_t> ready;
    for (std::size_t at = 0; at < statements_.size(); ++at) {
        for (const Value variable : open_variables_in(statements_[at])) {
            uses[variable].push_back(at);
            ++open_counts[at];
        }
        if (open_counts[at] == 1) {
            ready.push_back(at);
        }
    }
    for (std::size_t next = 0; next < ready.size(); ++next) {
        Statement& statement = statements_[ready[next]];
        const std::vector<Value> open = open_variables_in(statement);
        at_line_of(statement, [&] {
            const bool is_known = float_signatures().contains(statement.name);
            const std::optional<Scaled> value =
                is_known && !open.empty() ? solve_for(open[0], statement) : std::nullopt;
            if (!value) {
                return;
            }
            Variable& variable = variables_[open[0]];
            variable.decided = {model.define(variable.name, value->numerator), value->denominator};
            if (variable.is_introduced) {
                model.hide(variable.decided->numerator);
            }
            statement.name.clear();
            std::ranges::copy_if(uses[open[0]], std::back_inserter(ready),
                                 [&](std::size_t use) { return --open_counts[use] == 1; });
        });
    }
    std::erase_if(statements_, [](const Statement& each) { return each.name.empty(); });
}

void Decimals::finish(cp::Model& model, const Post& post) {
    decide_variables(model);
    const auto refuse_open_variables = [&](bool are_introduced) {
        for (const Variable& variable : variables_) {
            if (!variable.decided && variable.is_introduced == are_introduced) {
                throw InputError(variable.line,
                                 text::excerpt(variable.name) + " is a float variable, and floats are not supported");
            }
        }
    };
    // The cause that the model's author will know comes first.
    refuse_open_variables(false);
    for (const Statement& statement : statements_) {
        at_line_of(statement, [&] { signature_of(statement); });
    }
    refuse_open_variables(true);
    for (const Statement& statement : statements_) {
        at_line_of(statement, [&] { post(statement, constraint_for(statement)); });
    }
}

Decimals::Decided Decimals::variable_for(const Term& term, cp::Model& model) const {
    if (term.kind == Term::Kind::float_variable) {
        return *variables_[term.value].decided;
    }
    const Fraction fraction = fraction_of(term);
    const cp::IntVar numerator = model.integer({}, fraction.numerator, fraction.numerator);
    model.hide(numerator);
    return {numerator, fraction.denominator};
}

}  // namespace backtrack::flatzinc
