#pragma once

// For each kind of constraint, the function that adds its propagators. Indices count from 0, and the constraints are
// as <backtrack/cp/globals.hpp> describes them.

#include <map>
#include <memory>
#include <vector>

#include "cp/model/formula.hpp"
#include "cp/store/builder.hpp"

namespace backtrack::cp::detail {

// clauses.cpp

/// It only notes the implication, in both directions, for `post_implications`.
void imply(Builder& builder, Literal from, Literal to);

/// One propagator for all the implications from one variable in one group, of those after the first `count`.
void post_implications(Builder& builder, std::size_t count = 0);
void post_clause(Builder& builder, std::vector<Literal> literals);
void post_parity(Builder& builder, std::vector<Literal> literals, bool is_odd);

// comparisons.cpp

void post_member(Builder& builder, View x, const Ranges& ranges, Reification when = {});
void post_equal(Builder& builder, View x, View y, Reification when = {});
void post_at_most(Builder& builder, View x, View y, Reification when = {});

// value_flags.cpp

/// The propagators for those that `post_member` has only noted.
void post_value_flags(Builder& builder);

// linear.cpp

struct Term {
    Wide coefficient;
    Index variable;
};

/// The sum of `terms` and `constant`, compared with zero.
struct LinearComparison {
    Operation operation;
    std::vector<Term> terms{};
    Wide constant = 0;

    void add(Wide coefficient, View view) {
        terms.push_back({coefficient, view.variable});
        constant += coefficient * view.offset;
    }
};

void post_linear(Builder& builder, LinearComparison comparison, Reification when = {});

/// `start + length <= other`, if `condition` holds.
void post_ends_before(Builder& builder, View start, View length, View other, Literal condition);

/// The same with a new condition, which it returns. It needs `builder.takes_clauses()`.
Literal ends_before(Builder& builder, View start, View length, View other);

// arithmetic.cpp

/// Any function but `element` and `count`. Its result is the last of `views`.
void post_arithmetic(Builder& builder, Operation operation, Views views);

// extremes.cpp

/// The same for `minimum` and `maximum`, always on the bounds.
void post_extreme(Builder& builder, Operation operation, Views views);

// element.cpp

void post_element(Builder& builder, Views array, View index, View result);

// table.cpp

struct Supports;

/// Lets tables with the same rows and arity share what is built from them.
using SupportCache = std::map<std::pair<const std::vector<Value>*, std::size_t>, std::shared_ptr<const Supports>>;

/// `rows` lie one after the other.
void post_table(Builder& builder, const Views& views, const std::vector<Value>& rows, SupportCache* cache = nullptr);

/// Posts as a table that the last of `views` is a function of the others, unless they have over `most` combinations.
bool post_as_table(Builder& builder, const Views& views, std::uint64_t most,
                   const std::function<std::optional<Value>(std::span<const Value>)>& function);

// all_different.cpp, inverse.cpp, circuit.cpp, counting.cpp and lex.cpp

void post_all_different(Builder& builder, const Views& views);
void post_inverse(Builder& builder, const Views& forward, const Views& backward);
void post_circuit(Builder& builder, const Views& next);
void post_subcircuit(Builder& builder, const Views& next);
void post_count(Builder& builder, const Views& array, Value value, View result);
void post_cardinality(Builder& builder, const Views& array, const std::vector<Value>& values, const Views& counts);
void post_lex(Builder& builder, Views left, Views right, bool is_strict);

// cumulative.cpp, disjunctive.cpp and no_overlap.cpp

void post_cumulative(Builder& builder, const Views& starts, const Views& durations, const Views& uses, View capacity);
void post_disjunctive(Builder& builder, const Views& starts, const Views& durations);
void post_no_overlap(Builder& builder, const Views& x, const Views& y, const Views& widths, const Views& heights);

// user_functions.cpp

void post_predicate(Builder& builder, const Views& views, std::shared_ptr<const UserFunction> user, bool wanted);
void post_user_propagator(Builder& builder, const Views& views, std::shared_ptr<const UserFunction> user);

// gate.cpp

/// Replaces the propagators after the first `count` by one that runs them only once `condition` is true and at most
/// `most_open` of `awaited` are open. `scope` is all the variables of their constraint.
void post_gate(Builder& builder, std::size_t count, Literal condition, const Views& scope, Views awaited,
               std::size_t most_open);

}  // namespace backtrack::cp::detail
