#pragma once

// What a user has written: the tree behind a `Constraint`, or behind a part of an `Expression` that is not linear.

#include <functional>
#include <memory>
#include <span>
#include <string_view>
#include <vector>

#include "backtrack/cp/domains.hpp"
#include "backtrack/cp/expression.hpp"
#include "ranges.hpp"

namespace backtrack::cp::detail {

/// Each comment gives the arguments, and after a semicolon the numbers. A `Primitive` has the same, and for a function
/// its result as one more argument. No primitive is an `nvalue`, a `regular`, a `bin_packing` or a `value_precede`:
/// those are flattened into others.
enum class Operation {
    // Functions
    product,
    quotient,
    remainder,
    power,
    absolute,
    minimum,
    maximum,
    element,  ///< the array, the index
    count,    ///< the array; the value
    // Comparisons
    is_zero,
    is_not_zero,
    is_not_positive,
    member,  ///< one; the ends of each range
    // Logic
    variable,
    negation,
    all_of,
    any_of,
    odd_of,
    iff,
    // Globals
    predicate,
    all_different,
    table,        ///< the array; the rows
    regular,      ///< the word; the start, the number of accepting states, those states, the transitions
    inverse,      ///< both arrays
    circuit,      ///< the array
    cardinality,  ///< the array, the counts; the values
    lex,          ///< both arrays, of one length; whether they must differ
    cumulative,   ///< the starts, the durations, the uses, the capacity
    disjunctive,  ///< the starts, the durations
    no_overlap,   ///< x, y, the widths, the heights
    propagator,
    subcircuit,     ///< the array
    bin_packing,    ///< the bins, the loads; the weights
    value_precede,  ///< the array; the values
    // A function. It is here since checkpoints depend on the numbers of the others.
    nvalue,  ///< the array
};

constexpr bool is_function(Operation operation) {
    return operation <= Operation::count || operation == Operation::nvalue;
}
constexpr bool is_comparison(Operation operation) { return !is_function(operation) && operation <= Operation::member; }
constexpr bool is_global(Operation operation) { return !is_function(operation) && operation >= Operation::predicate; }

/// The name of a constraint that was posted without one.
std::string_view default_name(Operation operation);

struct UserFunction {
    std::function<bool(std::span<const Value>)> holds{};
    std::function<bool(Domains&)> propagate{};
};

using SharedNumbers = std::shared_ptr<const std::vector<Value>>;

struct Formula {
    Operation operation;
    Expressions arguments{};
    std::vector<Constraint> parts{};  ///< of logic
    SharedNumbers numbers{};
    std::shared_ptr<const UserFunction> user{};
};

SharedNumbers share(std::vector<Value> numbers);
Constraint make_constraint(Formula formula);

/// Between `Ranges` and the numbers of `member`.
SharedNumbers ends_of(const Ranges& ranges);
Ranges ranges_from_ends(const std::vector<Value>& ends);

}  // namespace backtrack::cp::detail
