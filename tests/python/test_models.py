"""Models, against trying every assignment."""

import functools
import itertools
import operator
import random
import threading

import numpy
import pandas
import pytest

import backtrack
from backtrack import cp
from problems import queens_model


def solutions_of(post, size=3, least=-2, greatest=3):
    model = cp.Model()
    x = model.integers("x", size, least, greatest)
    model.post(post(x))
    found = sorted(tuple(each[x]) for each in backtrack.search(model).solutions())
    assert backtrack.search(model).count() == len(found)
    solved = cp.solve(model).value.solution
    assert tuple(solved[x]) in found if found else solved is None
    return found


def assignments(holds, size=3, least=-2, greatest=3):
    return [v for v in itertools.product(range(least, greatest + 1), repeat=size) if holds(v)]


def random_number(draw, depth):
    """A function that takes variables or integers alike, so that Python's own arithmetic is the oracle."""
    if depth == 0:
        return operator.itemgetter(draw.randrange(3))
    one, other = random_number(draw, depth - 1), random_number(draw, draw.randrange(depth))
    constant, apply = draw.choice([-3, -2, 2, 3]), draw.choice([operator.add, operator.sub, operator.mul])
    divide = draw.choice([operator.floordiv, operator.mod])
    return draw.choice(
        [
            lambda v: apply(one(v), other(v)),
            lambda v: apply(constant, one(v)),
            lambda v: divide(one(v), constant),
            lambda v: divide(one(v), 2 * other(v) + 1),
            lambda v: divide(constant, 2 * other(v) + 1),
            lambda v: abs(one(v)) - other(v) ** 2,
            lambda v: -one(v) + (other(v) > 0),
            lambda v: sum([one(v), other(v), constant, v[0]]),
        ]
    )


def random_truth(draw):
    compare = draw.choice([operator.eq, operator.ne, operator.lt, operator.le, operator.gt, operator.ge])
    one, other = random_number(draw, 2), random_number(draw, 1)
    return lambda v: compare(one(v), other(v))


def test_operators_mean_what_they_do_in_python():
    for seed in range(150):
        draw = random.Random(seed)
        one, other, join = (
            random_truth(draw),
            random_truth(draw),
            draw.choice([operator.and_, operator.or_, operator.xor]),
        )
        found = solutions_of(lambda x: join(~one(x), other(x)))  # noqa: B023
        assert found == assignments(lambda v: join(not one(v), other(v))), seed  # noqa: B023


def is_one_cycle(v):
    seen, at = set(), 0
    while at in range(len(v)) and at not in seen:
        seen.add(at)
        at = v[at]
    return at == 0 and len(seen) == len(v)


def are_apart(a, b, length):
    return a + length <= b or b + length <= a


EVEN_ONES = cp.Automaton(0, [(0, 0, 0), (0, 1, 1), (1, 0, 1), (1, 1, 0)], [0])

FUNCTIONS = {
    "sum": (lambda x: cp.sum(x) == 2, lambda v: sum(v) == 2),
    "minimum": (lambda x: cp.minimum(x) == 1, lambda v: min(v) == 1),
    "maximum": (lambda x: cp.maximum([x[0], 0, x[1]]) == x[2], lambda v: max(v[0], 0, v[1]) == v[2]),
    "element": (lambda x: cp.element([3, x[1]], x[0]) == x[2], lambda v: v[0] in (0, 1) and [3, v[1]][v[0]] == v[2]),
    "count": (lambda x: cp.count(x, 1) == 2, lambda v: v.count(1) == 2),
    "member": (lambda x: cp.member(x[0] + x[1], {1, 4}), lambda v: v[0] + v[1] in (1, 4)),
    "within": (lambda x: cp.within(x[0], [(-2, -1), (3, 9)]), lambda v: v[0] in (-2, -1, 3)),
    "all_of": (lambda x: cp.all_of(each > 0 for each in x), lambda v: min(v) > 0),
    "any_of": (lambda x: cp.any_of(each > 2 for each in x), lambda v: max(v) > 2),
    "odd_of": (lambda x: cp.odd_of(each > 0 for each in x), lambda v: sum(each > 0 for each in v) % 2 == 1),
    "implies": (lambda x: cp.implies(x[0] > 0, cp.all_different(x)), lambda v: v[0] <= 0 or len(set(v)) == 3),
    "iff": (lambda x: cp.iff(x[0] > 0, x[1] < x[2]), lambda v: (v[0] > 0) == (v[1] < v[2])),
    "all_different": (lambda x: cp.all_different(x, [0, 1, 2]), lambda v: len({v[0], v[1] + 1, v[2] + 2}) == 3),
    "table": (lambda x: cp.table(x, numpy.array([[1, 2, 3], [0, 0, 9]])), lambda v: v == (1, 2, 3)),
    "regular": (lambda x: cp.regular(x, EVEN_ONES), lambda v: set(v) <= {0, 1} and sum(v) % 2 == 0),
    "inverse": (lambda x: cp.inverse(x, [1, 2, 0]), lambda v: v == (2, 0, 1)),
    "circuit": (cp.circuit, is_one_cycle),
    "subcircuit": (cp.subcircuit, lambda v: sorted(v) == [0, 1, 2]),
    "bin_packing": (
        lambda x: cp.bin_packing(x[:2], [1, 2], [x[2], 3 - x[2]]),
        lambda v: {*v[:2]} <= {0, 1} and v[2] == (v[0] == 0) + 2 * (v[1] == 0),
    ),
    "value_precede": (lambda x: cp.value_precede(x, [2, 1]), lambda v: 1 not in v or 2 in v[: v.index(1)]),
    "nvalue": (lambda x: cp.nvalue(x) == 2, lambda v: len(set(v)) == 2),
    "global_cardinality": (
        lambda x: cp.global_cardinality(x[:2], [1, 2], [1, x[2]]),
        lambda v: v[:2].count(1) == 1 and v[:2].count(2) == v[2],
    ),
    "lex_less": (lambda x: cp.lex_less(x[:2], x[1:]), lambda v: v[:2] < v[1:]),
    "lex_less_equal": (lambda x: cp.lex_less_equal(x[:2], x[1:]), lambda v: v[:2] <= v[1:]),
    "cumulative": (
        lambda x: cp.cumulative(x, [2, 2, 2], [1, 1, 2], 2),
        lambda v: are_apart(v[0], v[2], 2) and are_apart(v[1], v[2], 2),
    ),
    "disjunctive": (lambda x: cp.disjunctive(x[:2], [3, 3]), lambda v: are_apart(v[0], v[1], 3)),
    "no_overlap": (
        lambda x: cp.no_overlap(x[:2], [0, x[2]], [3, 3], [1, 1]),
        lambda v: are_apart(v[0], v[1], 3) or v[2] != 0,
    ),
    "predicate": (lambda x: cp.predicate(x, lambda v: v == sorted(v)), lambda v: list(v) == sorted(v)),
    "propagator": (
        lambda x: cp.propagator(x[:2], lambda d: d.set_max(x[0], d.max(x[1]) - 1) and d.set_min(x[1], d.min(x[0]) + 1)),
        lambda v: v[0] < v[1],
    ),
}


@pytest.mark.parametrize("name", FUNCTIONS)
def test_functions_and_globals(name):
    post, holds = FUNCTIONS[name]
    assert solutions_of(post) == assignments(holds) != []
    assert solutions_of(lambda x: ~post(x)) == assignments(lambda v: not holds(v))


def test_sums_that_begin_alike_stay_apart():
    def post(x):
        start = x[0] + x[1] + 1
        longer, other = start + x[2], start - x[2]
        return (longer + 1 == 3) & (other >= start) & (start + start != 4)

    assert solutions_of(post) == assignments(lambda v: sum(v) == 1 and v[2] <= 0 and v[0] + v[1] != 1)


def test_numpy_arrays_and_scalars():
    weights, values = numpy.array([5, 4, 3, 2]), numpy.array([10, 40, 30, 50])
    model = cp.Model()
    taken = model.booleans("taken", (2, 2))
    model.post(numpy.int64(7) >= taken.ravel() @ weights)
    model.post(cp.sum(taken[0, 0] * weights) >= numpy.int32(0))
    model.maximize(cp.sum(values * taken.ravel()))
    best = cp.solve(model).value
    assert best.cost == best.bound == 90
    assert best.solution[taken].tolist() == [[0, 1], [0, 1]] == best.solution[taken.tolist()]
    assert best.solution[{"last": taken[1, 1]}] == {"last": 1}


def test_optimisation_with_hints_and_options():
    for seed in range(15):
        draw = random.Random(seed)
        holds, objective = random_truth(draw), random_number(draw, 2)
        least = min(map(objective, assignments(holds)), default=None)
        model = cp.Model()
        x = model.integers("x", 3, -2, 3)
        model.post(holds(x))
        model.minimize(objective(x))
        model.hint(x[:2], [1, 9])
        seen = []
        assert cp.solve(model, on_improvement=lambda _, cost, seen=seen: seen.append(cost)).value.cost == least
        assert seen[-1:] == ([] if least is None else [least])
        assert cp.solve(model.branch(x).with_(cp.Portfolio(nogoods=False))).value.cost == least
        assert not cp.solve(model, better_than=least or 0) or least is None


def test_a_hint_is_tried_first():
    model = cp.Model()
    x = model.integer("x", 0, 100)
    model.hint(x, 37)
    assert cp.solve(model).value.solution[x] == 37


def test_branching_and_threads():
    model, q = queens_model(8)
    in_order = [each[q] for each in backtrack.search(model.branch(q)).solutions()]
    assert in_order == sorted(in_order) and len(in_order) == 92
    assert backtrack.search(model.branch(q, cp.in_order, cp.max_value)).first().value[q] == in_order[-1]

    def last_value(domains):
        x = next((each for each in q if not domains.is_fixed(each)), None)
        return None if x is None else cp.Decision(x, cp.Relation.equal, domains.max(x))

    assert backtrack.search(model.branch([cp.Phase(last_value)])).first().value[q] == in_order[-1]
    seen = []
    search = backtrack.search(model.branch(q)).threads(3)
    assert search.for_each(lambda each: seen.append((each[q], threading.get_ident()))) == 92
    assert seen == [(each, threading.get_ident()) for each in in_order]
    stopped = search.for_each(lambda each: each[q] != in_order[4])
    assert (stopped.so_far, stopped.status) == (5, "interrupted")
    assert all(each[q] in in_order for each in search.sample(5).value)


def test_a_visitor_that_stops_does_not_wait_for_another_solution():
    model = cp.Model()
    is_hard, holes = model.boolean("is_hard"), model.integers("hole", 30, 1, 29)
    model.post(cp.implies(~is_hard, sum(holes) == 30))
    for one, other in itertools.combinations(holes, 2):
        model.post(cp.implies(is_hard, one != other))
    assert backtrack.search(model.branch([is_hard, *holes])).for_each(lambda each: False).so_far == 1


def test_hidden_variables_classes_and_no_bounds():
    model, q = queens_model(6)
    assert cp.up_to(model, q, [q[::-1]]).count() == 2
    model.hide(model.boolean("spare"))
    assert backtrack.search(model).count() == 4
    assert "spare" not in repr(cp.solve(model).value.solution)
    model.integer("any")
    assert model.branch().is_truncated() and "any" in model.branch().left_out()


def test_defined_variables_have_values():
    model = cp.Model()
    x, y = model.integers("x", 2, 3, 4)
    square = x * x
    model.post(square + y == 13)
    late = model.integer("late", 7, 7)
    defined = [model.define("square", square), model.define("same", x), model.define("five", 5)]
    assert cp.solve(model).value.solution[[x, y, late, *defined]] == [3, 4, 7, 9, 3, 5]


def test_explain_names_a_minimal_conflict():
    model = cp.Model()
    day = model.integers("day", 3, 1, 3)
    model.post("one a day", cp.all_different(day))
    model.post("harmless", day[0] != 7)
    model.post("early", (day[0] <= 2) & (day[1] <= 2))
    assert cp.explain(model).value is None
    model.post("also early", day[2] <= 2)
    assert cp.explain(model).value == ["one a day", "early", "also early"]


def nested(x):
    for _ in range(100_000):
        x = abs(x) - 1
    return x


@pytest.mark.parametrize(
    ("mistake", "error", "message"),
    [
        (lambda m, x, y: 0 <= x <= 3, TypeError, "neither true nor false"),
        (lambda m, x, y: max(x, y), TypeError, "cp.maximum"),
        (lambda m, x, y: x < 1 | y, TypeError, "brackets"),
        (lambda m, x, y: x == 1.5, TypeError, "must be an integer"),
        (lambda m, x, y: x == "a", TypeError, "must be an integer"),
        (lambda m, x, y: x / 2, TypeError, "write //"),
        (lambda m, x, y: x**-1, ValueError, "cannot be negative"),
        (lambda m, x, y: x + 10**19, ValueError, "64 bits"),
        (lambda m, x, y: m.post(x), TypeError, "a constraint is needed"),
        (lambda m, x, y: m.post(x in {1, 2}), TypeError, "was given False"),
        (lambda m, x, y: cp.all_different(pandas.DataFrame([[x, y]])), TypeError, "to_numpy"),
        (lambda m, x, y: m.integer("z", 5, 0), UserWarning, "no solution"),
        (lambda m, x, y: [backtrack.search(m), m.post(x == 1)][0].count(), ValueError, "has changed"),
        (lambda m, x, y: cp.solve(m, time_limit=1), TypeError, "belong to the search"),
        (lambda m, x, y: cp.solve(m).solution, AttributeError, "outcome.value.solution"),
        (lambda m, x, y: cp.solve(m).value[x], TypeError, "best.solution"),
        (lambda m, x, y: m.post("name"), TypeError, "a constraint is needed"),
        (lambda m, x, y: m.post(x < 1, y < 1), TypeError, "one constraint"),
        (lambda m, x, y: cp.Model().post(x < 1), ValueError, "model"),
        (lambda m, x, y: cp.all_different(x), TypeError, "array"),
        (lambda m, x, y: cp.sum({x: 1}), TypeError, "values"),
        (lambda m, x, y: m.integer(0, 9), TypeError, "name comes first"),
        (lambda m, x, y: m.branch([x], cp.max_value), TypeError, "VariableChoice"),
        (lambda m, x, y: cp.solve(m).value.solution[x + y], TypeError, "define"),
        (lambda m, x, y: cp.solve(m).value.solution[cp.Model().boolean("z")], ValueError, "another model"),
        (lambda m, x, y: cp.solve(m, gap=0.1), ValueError, "objective"),
        (lambda m, x, y: backtrack.search(m).where, AttributeError, "predicate"),
        (lambda m, x, y: functools.reduce(operator.floordiv, [2] * 100, x), ValueError, "Model.define"),
        (lambda m, x, y: nested(x), ValueError, "nested"),
    ],
)
def test_mistakes_are_named(mistake, error, message):
    model = cp.Model()
    with pytest.raises(error, match=message):
        mistake(model, *model.integers("x", 2, 0, 9))


def test_long_and_deep_expressions():
    model = cp.Model()
    x = model.booleans("x", 3000)
    chain, deep = x[0], x[0]
    for each in x[1:]:
        chain = chain & each
    for each in x[1:240]:
        deep = ~(deep ^ each)
    model.post(chain & deep & (sum(x) == 3000))
    assert backtrack.search(model).count() == 1


def test_an_exception_from_a_model_comes_back():
    model, q = queens_model(6)
    model.maximize(q[0])
    with pytest.raises(ZeroDivisionError):
        cp.solve(model, on_improvement=lambda solution, cost: 1 // 0)
    model.post(cp.predicate(q[:2], lambda values: 1 // 0))
    for goal in (cp.solve, cp.explain, backtrack.check, lambda own: backtrack.search(own).count()):
        with pytest.raises(ZeroDivisionError):
            goal(model)
    with pytest.raises(ValueError, match="one thread"):
        backtrack.search(model).threads(2)


def test_a_negative_exponent_gives_no_solution():
    model = cp.Model()
    exponent = model.integer("exponent", -2, 2)
    power = model.define("power", 2**exponent)
    assert sorted(each[[exponent, power]] for each in backtrack.search(model).solutions()) == [[0, 1], [1, 2], [2, 4]]
