"""Models of variables and constraints.

    model = cp.Model()
    x, y = model.integers("x", 2, 0, 9)
    model.post((x + y == 12) & (x < y))
    backtrack.search(model).count()
    cp.solve(model).value.solution[x]

Expressions take `+ - * // % **` and `abs`, with Python's rounding. Constraints take `& | ^ ~`.
"""

from .._core import (
    BoolVar,
    Constraint,
    Domains,
    Expression,
    IntVar,
    Relation,
    RestartKind,
    Strength,
    ValueChoice,
    VariableChoice,
    searched_limit,
    value_limit,
)
from ._functions import (
    Automaton,
    all_different,
    all_of,
    any_of,
    bin_packing,
    circuit,
    count,
    cumulative,
    disjunctive,
    element,
    global_cardinality,
    iff,
    implies,
    inverse,
    lex_less,
    lex_less_equal,
    maximum,
    member,
    minimum,
    no_overlap,
    nvalue,
    odd_of,
    predicate,
    propagator,
    regular,
    subcircuit,
    sum,
    table,
    value_precede,
    within,
)
from ._model import Decision, Model, Neighborhood, Phase, Portfolio, RestartSchedule, Tree
from ._search import ModelSearch, Solution, explain, solve, up_to

in_order = VariableChoice.in_order
smallest_domain = VariableChoice.smallest_domain
largest_domain = VariableChoice.largest_domain
smallest_min = VariableChoice.smallest_min
largest_max = VariableChoice.largest_max
most_constraints = VariableChoice.most_constraints
smallest_domain_then_most_constraints = VariableChoice.smallest_domain_then_most_constraints
largest_regret = VariableChoice.largest_regret
domain_over_weight = VariableChoice.domain_over_weight

automatic = ValueChoice.automatic
min_value = ValueChoice.min_value
max_value = ValueChoice.max_value
middle_value = ValueChoice.middle_value
median_value = ValueChoice.median_value
random_value = ValueChoice.random_value
lower_half = ValueChoice.lower_half
upper_half = ValueChoice.upper_half
random_half = ValueChoice.random_half
first_range = ValueChoice.first_range
not_min_value = ValueChoice.not_min_value
not_max_value = ValueChoice.not_max_value
not_median_value = ValueChoice.not_median_value
not_random_value = ValueChoice.not_random_value

__all__ = [
    "Automaton",
    "BoolVar",
    "Constraint",
    "Decision",
    "Domains",
    "Expression",
    "IntVar",
    "Model",
    "ModelSearch",
    "Neighborhood",
    "Phase",
    "Portfolio",
    "Relation",
    "RestartKind",
    "RestartSchedule",
    "Solution",
    "Strength",
    "Tree",
    "ValueChoice",
    "VariableChoice",
    "all_different",
    "all_of",
    "any_of",
    "automatic",
    "bin_packing",
    "circuit",
    "count",
    "cumulative",
    "disjunctive",
    "domain_over_weight",
    "element",
    "explain",
    "first_range",
    "global_cardinality",
    "iff",
    "implies",
    "in_order",
    "inverse",
    "largest_domain",
    "largest_max",
    "largest_regret",
    "lex_less",
    "lex_less_equal",
    "lower_half",
    "max_value",
    "maximum",
    "median_value",
    "member",
    "middle_value",
    "min_value",
    "minimum",
    "most_constraints",
    "no_overlap",
    "not_max_value",
    "not_median_value",
    "not_min_value",
    "not_random_value",
    "nvalue",
    "odd_of",
    "predicate",
    "propagator",
    "random_half",
    "random_value",
    "regular",
    "searched_limit",
    "smallest_domain",
    "smallest_domain_then_most_constraints",
    "smallest_min",
    "solve",
    "subcircuit",
    "sum",
    "table",
    "up_to",
    "upper_half",
    "value_limit",
    "value_precede",
    "within",
]
