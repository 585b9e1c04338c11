#include "backtrack/cp/globals.hpp"

#include <algorithm>
#include <stdexcept>
#include <string>
#include <utility>

#include "formula.hpp"

namespace backtrack::cp {

using detail::make_constraint;
using detail::Operation;
using detail::share;

namespace {

void require_one_size(Operation operation, std::size_t one, std::size_t other) {
    if (one != other) {
        throw std::invalid_argument(std::string(default_name(operation)) + " needs arrays of one size, not of " +
                                    std::to_string(one) + " and " + std::to_string(other));
    }
}

/// The arguments of a constraint on several arrays of one size.
Expressions concatenated(Operation operation, Expressions first, std::initializer_list<const Expressions*> others) {
    const std::size_t size = first.size();
    for (const Expressions* other : others) {
        require_one_size(operation, size, other->size());
        first.insert(first.end(), other->begin(), other->end());
    }
    return first;
}

Constraint lex_of(Expressions left, Expressions right, bool is_strict) {
    const bool must_differ = left.size() > right.size() || (left.size() == right.size() && is_strict);
    const std::size_t size = std::min(left.size(), right.size());
    // The longer array's end decides nothing, but it must be defined.
    Expression end;
    for (const Expression& each : std::span(left.size() > size ? left : right).subspan(size)) {
        end += each * 0;
    }
    left.resize(size);
    right.resize(size);
    Constraint ordered = make_constraint(
        {Operation::lex, concatenated(Operation::lex, std::move(left), {&right}), {}, share({must_differ ? 1 : 0})});
    const auto is_variable = [](const detail::Summand& each) { return each.formula == nullptr; };
    return std::ranges::all_of(end.summands(), is_variable) ? ordered : ordered && end == 0;
}

}  // namespace

Constraint all_different(Expressions array) { return make_constraint({Operation::all_different, std::move(array)}); }

Constraint all_different(Expressions array, const Expressions& offsets) {
    require_one_size(Operation::all_different, array.size(), offsets.size());
    for (std::size_t at = 0; at < array.size(); ++at) {
        array[at] += offsets[at];
    }
    return all_different(std::move(array));
}

Constraint table(Expressions array, const Array<Values>& rows) {
    std::vector<Value> cells;
    for (const Values& row : rows) {
        require_one_size(Operation::table, array.size(), row.size());
        for (const Value value : row) {
            cells.push_back(detail::checked(value));
        }
    }
    if (array.empty() || rows.empty()) {
        return rows.empty() ? any_of({}) : all_of({});
    }
    return make_constraint({Operation::table, std::move(array), {}, share(std::move(cells))});
}

Constraint regular(Expressions word, const Automaton& automaton) {
    std::vector<Value> numbers{automaton.start, static_cast<Value>(automaton.accepting.size())};
    numbers.insert(numbers.end(), automaton.accepting.begin(), automaton.accepting.end());
    for (const auto& [from, symbol, to] : automaton.transitions) {
        numbers.insert(numbers.end(), {from, symbol, to});
    }
    std::ranges::for_each(numbers, detail::checked);
    return make_constraint({Operation::regular, std::move(word), {}, share(std::move(numbers))});
}

Constraint inverse(Expressions forward, const Expressions& backward) {
    return make_constraint({Operation::inverse, concatenated(Operation::inverse, std::move(forward), {&backward})});
}

Constraint circuit(Expressions next) { return make_constraint({Operation::circuit, std::move(next)}); }

Constraint subcircuit(Expressions next) { return make_constraint({Operation::subcircuit, std::move(next)}); }

Constraint bin_packing(Expressions bins, Values weights, const Expressions& loads) {
    require_one_size(Operation::bin_packing, bins.size(), weights.size());
    detail::Wide total = 0;
    for (const Value weight : weights) {
        if (weight < 0) {
            throw std::invalid_argument("bin_packing needs weights of 0 or more, not " + std::to_string(weight));
        }
        total += weight;
    }
    detail::checked(total);
    bins.insert(bins.end(), loads.begin(), loads.end());
    return make_constraint({Operation::bin_packing, std::move(bins), {}, share(std::move(weights))});
}

Constraint value_precede(Expressions array, Values values) {
    std::ranges::for_each(values, detail::checked);
    return make_constraint({Operation::value_precede, std::move(array), {}, share(std::move(values))});
}

Expression nvalue(Expressions array) { return make_constraint({Operation::nvalue, std::move(array)}); }

Constraint global_cardinality(Expressions array, Values values, const Expressions& counts) {
    require_one_size(Operation::cardinality, values.size(), counts.size());
    std::ranges::for_each(values, detail::checked);
    array.insert(array.end(), counts.begin(), counts.end());
    return make_constraint({Operation::cardinality, std::move(array), {}, share(std::move(values))});
}

Constraint lex_less(Expressions left, Expressions right) { return lex_of(std::move(left), std::move(right), true); }

Constraint lex_less_equal(Expressions left, Expressions right) {
    return lex_of(std::move(left), std::move(right), false);
}

Constraint cumulative(Expressions starts, const Expressions& durations, const Expressions& uses,
                      const Expression& capacity) {
    Expressions arguments = concatenated(Operation::cumulative, std::move(starts), {&durations, &uses});
    arguments.push_back(capacity);
    return make_constraint({Operation::cumulative, std::move(arguments)});
}

Constraint disjunctive(Expressions starts, const Expressions& durations) {
    return make_constraint(
        {Operation::disjunctive, concatenated(Operation::disjunctive, std::move(starts), {&durations})});
}

Constraint no_overlap(Expressions x, const Expressions& y, const Expressions& widths, const Expressions& heights) {
    return make_constraint(
        {Operation::no_overlap, concatenated(Operation::no_overlap, std::move(x), {&y, &widths, &heights})});
}

Constraint predicate(Expressions array, std::function<bool(std::span<const Value>)> holds) {
    return make_constraint(
        {.operation = Operation::predicate,
         .arguments = std::move(array),
         .user = std::make_shared<const detail::UserFunction>(detail::UserFunction{.holds = std::move(holds)})});
}

Constraint propagator(const Variables& variables, std::function<bool(Domains&)> propagate) {
    return make_constraint({.operation = Operation::propagator,
                            .arguments = variables,
                            .user = std::make_shared<const detail::UserFunction>(
                                detail::UserFunction{.propagate = std::move(propagate)})});
}

}  // namespace backtrack::cp
