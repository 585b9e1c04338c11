#include "constraints.hpp"

#include <algorithm>
#include <stdexcept>
#include <unordered_map>

#include "backtrack/cp/globals.hpp"
#include "backtrack/problems/text/fields.hpp"

namespace backtrack::flatzinc {

namespace {

using cp::Constraint;
using cp::Expression;
using cp::Expressions;
using cp::Value;
using Arguments = std::span<const Term>;

Expression weighted_sum(Arguments a) {
    Expression total;
    for (std::size_t at = 0, terms = count_terms(a); at < terms; ++at) {
        total += a[1].items()[at].number() * a[0].items()[at].constant();
    }
    return total;
}

Constraint clause(Arguments a) {
    cp::Constraints parts = a[0].truths();
    for (const Constraint& part : a[1].truths()) {
        parts.push_back(!part);
    }
    return cp::any_of(std::move(parts));
}

Constraint element(Arguments a) { return cp::element(a[1].numbers(), a[0].number() - 1) == a[2].number(); }

Constraint extreme(Expression (*of)(Expressions), Arguments a) {
    return a[1].items().empty() ? cp::any_of({}) : of(a[1].numbers()) == a[0].number();
}

Expressions counted_from_zero(const Term& array, const Term& first) {
    Expressions numbers = array.numbers();
    for (Expression& number : numbers) {
        number -= first.constant();
    }
    return numbers;
}

Constraint table(Arguments a) {
    const std::size_t arity = a[0].items().size();
    const std::vector<Value> cells = a[1].constants();
    if (arity == 0 || cells.size() % arity != 0) {
        throw std::invalid_argument("it needs a variable, and a value for each variable in each row");
    }
    cp::Array<cp::Values> rows;
    for (const Value* row = cells.data(); row != cells.data() + cells.size(); row += arity) {
        rows.emplace_back(std::span(row, arity));
    }
    return cp::table(a[0].numbers(), rows);
}

/// The word, the numbers of states and of symbols, the transitions, the start, and the accepting states.
Constraint regular(Arguments a) {
    const Value states = a[1].constant();
    const Value symbols = a[2].constant();
    const std::vector<Value> targets = a[3].constants();
    if (states < 1 || symbols < 1 || std::ssize(targets) / symbols != states || std::ssize(targets) % symbols != 0) {
        throw std::invalid_argument("it needs a transition for each state and symbol");
    }
    cp::Automaton automaton{a[4].constant()};
    for (Value at = 0; at < std::ssize(targets); ++at) {
        if (targets[at] != 0) {
            automaton.transitions.push_back({at / symbols + 1, at % symbols + 1, targets[at]});
        }
    }
    for (const cp::Range range : a[5].set()) {
        for (Value state = std::max<Value>(range.min, 1); state <= std::min(range.max, states); ++state) {
            automaton.accepting.push_back(state);
        }
    }
    return cp::regular(a[0].numbers(), automaton);
}

struct Meaning {
    std::size_t arity;
    Constraint (*make)(Arguments);
    bool is_logic = false;  ///< its truth is best tied to a variable by two implications
};

const std::unordered_map<std::string_view, Meaning>& meanings() {
    using A = Arguments;
    constexpr Meaning equal{2, [](A a) { return a[0].number() == a[1].number(); }};
    constexpr Meaning differ{2, [](A a) { return a[0].number() != a[1].number(); }};
    constexpr Meaning sum_equal{3, [](A a) { return weighted_sum(a) == a[2].number(); }};
    constexpr Meaning sum_at_most{3, [](A a) { return weighted_sum(a) <= a[2].number(); }};
    constexpr Meaning power{3, [](A a) { return pow(a[0].number(), a[1].number()) == a[2].number(); }};
    constexpr Meaning less{2, [](A a) { return lex_less(a[0].numbers(), a[1].numbers()); }};
    constexpr Meaning less_equal{2, [](A a) { return lex_less_equal(a[0].numbers(), a[1].numbers()); }};
    static const std::unordered_map<std::string_view, Meaning> all{
        {"int_eq", equal},
        {"int_ne", differ},
        {"int_le", {2, [](A a) { return a[0].number() <= a[1].number(); }}},
        {"int_lt", {2, [](A a) { return a[0].number() < a[1].number(); }}},
        {"int_lin_eq", sum_equal},
        {"int_lin_le", sum_at_most},
        {"int_lin_ne", {3, [](A a) { return weighted_sum(a) != a[2].number(); }}},
        {"set_in", {2, [](A a) { return within(a[0].number(), a[1].set()); }}},
        {"int_abs", {2, [](A a) { return abs(a[0].number()) == a[1].number(); }}},
        {"int_plus", {3, [](A a) { return a[0].number() + a[1].number() == a[2].number(); }}},
        {"int_times", {3, [](A a) { return a[0].number() * a[1].number() == a[2].number(); }}},
        {"int_div", {3, [](A a) { return a[0].number() / a[1].number() == a[2].number(); }}},
        {"int_mod", {3, [](A a) { return a[0].number() % a[1].number() == a[2].number(); }}},
        {"int_pow", power},
        {"int_pow_fixed", power},
        {"int_min", {3, [](A a) { return cp::minimum({a[0].number(), a[1].number()}) == a[2].number(); }}},
        {"int_max", {3, [](A a) { return cp::maximum({a[0].number(), a[1].number()}) == a[2].number(); }}},
        {"array_int_minimum", {2, [](A a) { return extreme(cp::minimum, a); }}},
        {"array_int_maximum", {2, [](A a) { return extreme(cp::maximum, a); }}},
        {"array_int_element", {3, element}},
        {"array_bool_element", {3, element}},
        {"array_var_int_element", {3, element}},
        {"array_var_bool_element", {3, element}},
        {"bool2int", equal},
        {"bool_eq", equal},
        {"bool_not", differ},
        {"bool_ne", differ},
        {"bool_xor", differ},
        {"bool_le", {2, [](A a) { return implies(a[0].truth(), a[1].truth()); }, true}},
        {"bool_lt", {2, [](A a) { return !a[0].truth() && a[1].truth(); }, true}},
        {"bool_and", {2, [](A a) { return a[0].truth() && a[1].truth(); }, true}},
        {"bool_or", {2, [](A a) { return a[0].truth() || a[1].truth(); }, true}},
        {"bool_clause", {2, clause, true}},
        {"array_bool_and", {1, [](A a) { return cp::all_of(a[0].truths()); }, true}},
        {"array_bool_or", {1, [](A a) { return cp::any_of(a[0].truths()); }, true}},
        {"array_bool_xor", {1, [](A a) { return cp::odd_of(a[0].truths()); }}},
        {"bool_lin_eq", sum_equal},
        {"bool_lin_le", sum_at_most},
        {"fzn_all_different_int", {1, [](A a) { return all_different(a[0].numbers()); }}},
        {"fzn_count_eq", {3, [](A a) { return count(a[0].numbers(), a[1].number()) == a[2].number(); }}},
        {"fzn_global_cardinality",
         {3, [](A a) { return global_cardinality(a[0].numbers(), a[1].constants(), a[2].numbers()); }}},
        {"fzn_nvalue", {2, [](A a) { return nvalue(a[1].numbers()) == a[0].number(); }}},
        {"fzn_value_precede_chain_int", {2, [](A a) { return value_precede(a[1].numbers(), a[0].constants()); }}},
        {"fzn_lex_less_int", less},
        {"fzn_lex_less_bool", less},
        {"fzn_lex_lesseq_int", less_equal},
        {"fzn_lex_lesseq_bool", less_equal},
        {"fzn_cumulative",
         {4, [](A a) { return cumulative(a[0].numbers(), a[1].numbers(), a[2].numbers(), a[3].number()); }}},
        {"fzn_disjunctive", {2, [](A a) { return disjunctive(a[0].numbers(), a[1].numbers()); }}},
        {"fzn_diffn",
         {4, [](A a) { return no_overlap(a[0].numbers(), a[1].numbers(), a[2].numbers(), a[3].numbers()); }}},
        {"backtrack_table_int", {2, table}},
        {"backtrack_table_bool", {2, table}},
        {"backtrack_regular", {6, regular}},
        {"backtrack_circuit", {2, [](A a) { return circuit(counted_from_zero(a[0], a[1])); }}},
        {"backtrack_subcircuit", {2, [](A a) { return subcircuit(counted_from_zero(a[0], a[1])); }}},
        {"backtrack_inverse",
         {4, [](A a) { return inverse(counted_from_zero(a[0], a[1]), counted_from_zero(a[2], a[3])); }}},
    };
    return all;
}

/// The builtins whose last argument is their truth, though their names do not say so.
bool ends_in_its_truth(std::string_view name, std::size_t count) {
    return name == "array_bool_and" || name == "array_bool_or" || name == "bool_and" || name == "bool_or" ||
           (name == "bool_xor" && count != 2);
}

}  // namespace

std::string_view without_reification(std::string_view name) {
    return name.ends_with("_imp") || name.ends_with("_reif") ? name.substr(0, name.rfind('_')) : name;
}

Constraint reified(const Constraint& plain, const Term& truth, bool is_half, bool is_logic) {
    const Constraint is_true = truth.truth();
    if (!truth.is_variable()) {
        return truth.value != 0 ? plain : is_half ? cp::all_of({}) : !plain;
    }
    if (is_half || is_logic) {
        return is_half ? implies(is_true, plain) : implies(is_true, plain) && implies(plain, is_true);
    }
    return iff(is_true, plain);
}

void require_arity(std::string_view name, std::size_t wanted, std::size_t given) {
    if (given != wanted) {
        throw std::invalid_argument(std::string(name) + " takes " + std::to_string(wanted) + " arguments, not " +
                                    std::to_string(given));
    }
}

std::size_t count_terms(Arguments arguments) {
    const std::size_t weights = arguments[0].items().size();
    const std::size_t terms = arguments[1].items().size();
    if (weights != terms) {
        throw std::invalid_argument("it has " + std::to_string(weights) + " coefficients for " + std::to_string(terms) +
                                    " variables");
    }
    return terms;
}

Constraint constraint_for(std::string_view name, Arguments arguments) {
    const std::string_view stem = without_reification(name);
    const auto known = meanings().find(stem);
    if (known == meanings().end()) {
        throw std::invalid_argument("there is no constraint " + text::excerpt(name) +
                                    "; flatten the model with `minizinc --solver backtrack`");
    }
    const auto [arity, make, is_logic] = known->second;
    const bool has_truth = stem != name || ends_in_its_truth(name, arguments.size());
    require_arity(name, arity + (has_truth ? 1 : 0), arguments.size());
    try {
        const Constraint plain = make(arguments);
        return has_truth ? reified(plain, arguments.back(), name.ends_with("_imp"), is_logic) : plain;
    } catch (const std::invalid_argument& error) {
        throw std::invalid_argument("in " + std::string(name) + ", " + error.what());
    }
}

}  // namespace backtrack::flatzinc
