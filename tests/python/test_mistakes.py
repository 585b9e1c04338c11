"""A user's mistake gets a message that says what to write, and never a wrong answer or a crash."""

import random
import traceback

import pytest

import backtrack
from backtrack import cp
from problems import Paths, PathsInPlace, Queens, cost, queens, vertex


def queens_with(**methods):
    members = {name: getattr(Queens, name) for name in ("root", "is_solution", "moves", "child")} | methods
    return type("Mine", (), {"n": 4} | {name: each for name, each in members.items() if each is not None})()


def appending(self, s, column):
    s.append(column)
    return s


@pytest.mark.parametrize(
    ("problem", "message"),
    [
        (Queens, r"search\(Queens\(...\)\)"),
        ("queens", "backtrack.count"),
        (queens_with(root=None), r"no method root: write `def root\(self\)`"),
        (queens_with(child=None), r"def child\(self, state, move\)"),
        (queens_with(moves=lambda self: ()), r"Mine.moves must take \(state\)"),
        (queens_with(child=None, apply=appending), "no method undo"),
        (queens_with(apply=appending, undo=appending), "only one"),
        (queens_with(multiplicity=lambda self, s: 2), "multiplicity"),
        (queens_with(root=lambda self: None), "must return the first state"),
        (queens_with(is_solution=lambda self, s: None), "is a `return` missing"),
        (queens_with(is_solution=lambda self, s: len(s)), "True or False"),
        (queens_with(is_solution=lambda self, s: (each for each in s)), "generator"),
        (queens_with(moves=lambda self, s: None), "iterable of moves"),
        (queens_with(moves=lambda self, s: {1, "a"}), "cannot be sorted"),
        (queens_with(child=lambda self, s, column: None), "try_child"),
        (queens_with(root=lambda self: [], child=appending), "must return a new one"),
        (queens_with(root=lambda self: [], child=None, apply=appending, undo=appending), "call it `child`"),
    ],
)
def test_a_problem_of_the_wrong_shape(problem, message):
    with pytest.raises(TypeError, match=message):
        backtrack.search(problem).count()


@pytest.mark.parametrize(
    ("mistake", "error", "message"),
    [
        (lambda s: s.where(lambda: True), TypeError, r"\(state\) or \(state, move\)"),
        (lambda s: s.where(lambda *given: True), TypeError, "wrap it"),
        (lambda s: s.prune_state_if("name"), TypeError, "a name and then a function"),
        (lambda s: s.prune_state_if("a", bool).prune_move_if("a", max), TypeError, "wrap it"),
        (lambda s: s.memoize("a", vertex).prune_state_if("a", lambda s: False), ValueError, "'a' is taken"),
        (lambda s: s.use_pruners(["b"]), ValueError, "unknown pruner 'b'"),
        (lambda s: s.use_pruners("b"), TypeError, "must be a list"),
        (lambda s: s.prune_state_if(lambda s, to: to == 1).count(), TypeError, "use prune_move_if"),
        (lambda s: s.threads(2), ValueError, "one thread"),
        (lambda s: s.node_limit(-1), ValueError, "node limit"),
        (lambda s: s.node_limit(1e6), TypeError, "must be an integer"),
        (lambda s: s.time_limit(float("nan")), ValueError, "time limit"),
        (lambda s: s.memoize(lambda s: list(s)).count(), TypeError, "hashable"),
        (lambda s: s.memoize(lambda s: 0).count(), RuntimeError, "key must hold all"),
        (lambda s: s.memoize(vertex).memoize(vertex), ValueError, "one table"),
        (lambda s: s.count(backtrack.ByLayers()), ValueError, "memoize"),
        (lambda s: s.symmetry("a", lambda s, to: True).count(), TypeError, "not a bool"),
        (lambda s: s.minimize(lambda s: s), TypeError, "parts=2"),
        (lambda s: s.minimize(lambda s: 2**60), ValueError, r"2\*\*53"),
        (lambda s: s.minimize(lambda s: float("nan")), ValueError, "NaN"),
        (lambda s: s.minimize(cost, backtrack.Beam()), ValueError, "need a bound"),
        (lambda s: s.minimize(cost, cost, backtrack.BreadthFirst()), TypeError, "must be one of"),
        (lambda s: s.checkpoint("unused").solutions(), ValueError, "no checkpoint"),
    ],
)
def test_a_rule_or_a_goal_that_makes_no_sense(mistake, error, message):
    with pytest.raises(error, match=message):
        mistake(backtrack.search(Paths(1)))


def test_a_state_that_changes_is_no_key():
    with pytest.raises(TypeError, match="must not be the state itself"):
        backtrack.search(PathsInPlace(1)).transpositions(lambda s: s).first()


def test_a_rule_that_keeps_history_is_refused():
    seen = set()
    search = backtrack.search(Paths(1)).prune_state_if("seen", lambda s: s in seen or seen.add(s) is not None)
    with pytest.raises(RuntimeError, match="seen"):
        search.shortest()


def test_a_set_of_moves_is_taken_in_order():
    problem = queens_with(n=1, moves=lambda self, s: () if s else set("backtrack"))
    assert [each.state[0] for each in backtrack.search(problem).solutions()] == sorted(set("backtrack"))


@pytest.mark.parametrize(
    "goal",
    [
        lambda s: s.count(),
        lambda s: list(s.solutions()),
        lambda s: s.memoize(lambda state: state).count(backtrack.ByLayers()),
        lambda s: s.minimize(sum, sum, backtrack.Beam()),
        backtrack.compare,
        backtrack.check,
        backtrack.estimate,
        backtrack.tree,
    ],
)
def test_an_exception_comes_back_with_its_traceback(goal):
    fault = ValueError("mine --own")

    def fails_deep_down(s):
        if len(s) == 3:
            raise fault
        return True

    with pytest.raises(ValueError) as caught:
        goal(queens(6).where(fails_deep_down))
    assert caught.value is fault
    assert traceback.extract_tb(caught.tb)[-1].name == "fails_deep_down"


def test_what_a_callback_was_lent_is_of_no_use_later():
    kept = []
    queens(4).prune_state_if(lambda s, bounds: kept.append(bounds) is not None).count()
    with pytest.raises(RuntimeError, match="only while"):
        kept[0].can_improve(1)
    model = cp.Model()
    x = model.integer("x", 0, 3)
    model.post(cp.propagator([x], lambda domains: kept.append(domains) is None))
    backtrack.search(model).count()
    with pytest.raises(RuntimeError, match="only while"):
        kept[-1].fix(x, 1)


def test_keys_that_contradict_themselves_do_no_harm():
    draw = random.Random(1)

    class Fickle:
        def __lt__(self, other):
            return draw.random() < 0.9

    problem = queens_with(n=1, moves=lambda self, s: () if s else range(300))
    assert backtrack.search(problem).order_by(lambda s, move: Fickle()).first().value.moves[0] in range(300)


def test_a_search_within_a_search():
    assert queens(5).where(lambda s: queens(4).count() == 2).count() == 10
    listing = queens(4).where(lambda s: next(listing) is None).solutions()
    with pytest.raises(ValueError, match="already executing"):
        next(listing)

    def endless(s):
        return bool(queens(1).where(endless).count())

    with pytest.raises(RecursionError):
        endless(())
