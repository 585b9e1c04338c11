#pragma once

// Constraints on whole arrays, and a user's own. They throw std::invalid_argument for arrays whose sizes do not fit.
// Like any constraint, each may be negated, stand under `||`, `implies` and `iff`, or count as 1 or 0 in a sum.

#include <functional>
#include <span>
#include <vector>

#include "backtrack/cp/domains.hpp"
#include "backtrack/cp/expression.hpp"

namespace backtrack::cp {

Constraint all_different(Expressions array);

/// The same for `array[i] + offsets[i]`.
Constraint all_different(Expressions array, const Expressions& offsets);

/// `array` is one of `rows`.
Constraint table(Expressions array, const Array<Values>& rows);

/// A deterministic finite automaton. Its states are any numbers.
struct Automaton {
    struct Transition {
        Value from;
        Value symbol;
        Value to;
    };

    Value start = 0;
    std::vector<Transition> transitions{};
    std::vector<Value> accepting{};
};

/// `automaton` accepts `word`.
Constraint regular(Expressions word, const Automaton& automaton);

/// `forward[i] == j` exactly if `backward[j] == i`, counted from 0.
Constraint inverse(Expressions forward, const Expressions& backward);

/// Going from `i` to `next[i]`, counted from 0, is one cycle through all places. No place follows itself.
Constraint circuit(Expressions next);

/// The same for the places with `next[i] != i`. The others are left out of the cycle, and all may be.
Constraint subcircuit(Expressions next);

/// Item `i` weighs `weights[i]` and is in the bin `bins[i]`, counted from 0. `loads[b]` is the weight in bin `b`, so
/// its greatest value is that bin's capacity. It throws for a weight below 0.
Constraint bin_packing(Expressions bins, Values weights, const Expressions& loads);

/// Each of `values` but the first occurs in `array` only at places after one that has the value before it. Other values
/// are free. Where `values` can be swapped for each other, as colours can, this keeps one solution of each class.
Constraint value_precede(Expressions array, Values values);

/// How many different values `array` has.
Expression nvalue(Expressions array);

/// `values[i]` occurs `counts[i]` times in `array`. Other values are free.
Constraint global_cardinality(Expressions array, Values values, const Expressions& counts);

/// In dictionary order, in which a prefix comes first.
Constraint lex_less(Expressions left, Expressions right);
Constraint lex_less_equal(Expressions left, Expressions right);

/// The tasks that run at any one time use at most `capacity`. Durations, uses and the capacity are 0 or more.
Constraint cumulative(Expressions starts, const Expressions& durations, const Expressions& uses,
                      const Expression& capacity);

/// No two tasks run at once. Durations are 0 or more, and a task of duration 0 may be anywhere.
Constraint disjunctive(Expressions starts, const Expressions& durations);

/// Of any two rectangles, one ends along x or along y before the other starts, or just as it starts.
Constraint no_overlap(Expressions x, const Expressions& y, const Expressions& widths, const Expressions& heights);

// The functions below are called from several threads at once, and keep no history.

/// `holds` is true of the values of `array`. It is asked once at most one of them is open.
Constraint predicate(Expressions array, std::function<bool(std::span<const Value>)> holds);

/// `propagate` is called whenever one of `variables` has lost a value, by its own doing too. It removes values of those
/// variables that are in no solution, and returns false if there is none. Once all are fixed, it must return whether
/// the constraint holds.
Constraint propagator(const Variables& variables, std::function<bool(Domains&)> propagate);

}  // namespace backtrack::cp
