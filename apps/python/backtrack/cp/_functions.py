"""Functions of expressions, and constraints on whole arrays. Nothing holds until it is given to `Model.post`."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any, SupportsIndex

from .. import _core
from .._core import BoolVar, Constraint, Domains, Expression
from .._problem import checked

Number = Expression | SupportsIndex
Truth = Constraint | BoolVar | bool

#: Any iterable, such as a list, a generator or a NumPy array. One with several dimensions is taken row by row.
Array = Iterable[Any]


def sum(terms: Array) -> Expression:
    """The sum of an array. Python's own `sum` serves too."""
    return _core.sum(terms)


def minimum(operands: Array) -> Expression:
    """The least of an array, which must not be empty."""
    return _core.minimum(operands)


def maximum(operands: Array) -> Expression:
    """The greatest of an array, which must not be empty."""
    return _core.maximum(operands)


def element(array: Array, index: Number) -> Expression:
    """`array[index]`, counted from 0. Where the index is negative or too large, the nearest comparison is false."""
    return _core.element(array, index)


def count(array: Array, value: Number) -> Expression:
    """How many of `array` equal `value`."""
    return _core.count(array, value)


def nvalue(array: Array) -> Expression:
    """How many different values `array` has."""
    return _core.nvalue(array)


def member(x: Number, values: Array) -> Constraint:
    """`x` is one of `values`, which are integers."""
    return _core.member(x, values)


def within(x: Number, ranges: Iterable[tuple[int, int]]) -> Constraint:
    """`x` is within one of `ranges`. Each is `(min, max)`, and includes both."""
    return _core.within(x, ranges)


def all_of(parts: Array) -> Constraint:
    """Every part holds."""
    return _core.all_of(parts)


def any_of(parts: Array) -> Constraint:
    """At least one part holds."""
    return _core.any_of(parts)


def odd_of(parts: Array) -> Constraint:
    """An odd number of the parts hold."""
    return _core.odd_of(parts)


def implies(condition: Truth, consequence: Truth) -> Constraint:
    """If `condition` holds, so does `consequence`."""
    return _core.implies(condition, consequence)


def iff(left: Truth, right: Truth) -> Constraint:
    """Both hold, or neither does."""
    return _core.iff(left, right)


def all_different(array: Array, offsets: Array | None = None) -> Constraint:
    """No two of `array[i]`, or of `array[i] + offsets[i]`, are equal."""
    if offsets is None:
        return _core.all_different(array)
    return _core.all_different_with(array, offsets)


def table(array: Array, rows: Iterable[Array]) -> Constraint:
    """`array` equals one of `rows`, which are integers."""
    return _core.table(array, rows)


@dataclass(frozen=True)
class Automaton:
    """A deterministic finite automaton. Its states are any integers, and a transition is `(from, symbol, to)`."""

    start: int
    transitions: Iterable[Sequence[int]]
    accepting: Iterable[int]

    def __post_init__(self) -> None:
        # A generator could be read only once.
        object.__setattr__(self, "transitions", tuple(self.transitions))
        object.__setattr__(self, "accepting", tuple(self.accepting))


def regular(word: Array, automaton: Automaton) -> Constraint:
    """`automaton` accepts `word`."""
    return _core.regular(word, automaton)


def inverse(forward: Array, backward: Array) -> Constraint:
    """`forward[i] == j` exactly where `backward[j] == i`, counted from 0."""
    return _core.inverse(forward, backward)


def circuit(next: Array) -> Constraint:
    """Going from `i` to `next[i]`, counted from 0, is one cycle through all places."""
    return _core.circuit(next)


def subcircuit(next: Array) -> Constraint:
    """As `circuit`, for the places with `next[i] != i`. The others are left out of the cycle, and all may be."""
    return _core.subcircuit(next)


def bin_packing(bins: Array, weights: Array, loads: Array) -> Constraint:
    """Item `i` weighs `weights[i]`, an integer, and is in the bin `bins[i]`. `loads[b]` is the weight in bin `b`.

    To give a bin a capacity, make its load a variable with that as its greatest value.
    """
    return _core.bin_packing(bins, weights, loads)


def value_precede(array: Array, values: Array) -> Constraint:
    """Each of `values` but the first occurs in `array` only after the one before it has occurred."""
    return _core.value_precede(array, values)


def global_cardinality(array: Array, values: Array, counts: Array) -> Constraint:
    """`values[i]` occurs `counts[i]` times in `array`. Other values are free."""
    return _core.global_cardinality(array, values, counts)


def lex_less(left: Array, right: Array) -> Constraint:
    """`left` comes before `right` in dictionary order."""
    return _core.lex_less(left, right)


def lex_less_equal(left: Array, right: Array) -> Constraint:
    """`left` comes before `right` in dictionary order, or equals it."""
    return _core.lex_less_equal(left, right)


def cumulative(starts: Array, durations: Array, uses: Array, capacity: Number) -> Constraint:
    """The tasks that run at any one time use at most `capacity`."""
    return _core.cumulative(starts, durations, uses, capacity)


def disjunctive(starts: Array, durations: Array) -> Constraint:
    """No two tasks run at once."""
    return _core.disjunctive(starts, durations)


def no_overlap(x: Array, y: Array, widths: Array, heights: Array) -> Constraint:
    """No two of the rectangles overlap. For tasks on one machine, see `disjunctive`."""
    return _core.no_overlap(x, y, widths, heights)


def predicate(array: Array, holds: Callable[[list[int]], bool]) -> Constraint:
    """`holds(values)` is true of the values of `array`. It is asked once at most one of them is open."""
    return _core.predicate(array, checked(holds, "a predicate", "values"))


def propagator(variables: Array, propagate: Callable[[Domains], bool]) -> Constraint:
    """Your own constraint: `propagate(domains)` is called whenever one of `variables` has lost a value.

    It removes values that are in no solution, and returns False if there is none. Once all are fixed, it must return
    whether the constraint holds. It keeps no history.
    """
    return _core.propagator(variables, checked(propagate, "a propagator", "domains"))
