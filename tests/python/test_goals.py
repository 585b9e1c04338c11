"""Every goal, table and method of a Python problem, against a plain recursion."""

import itertools
import math

import pytest

import backtrack
from backtrack import AStar, Beam, BreadthFirst, ByLayers, DepthFirst, Discrepancies, Restarts
from problems import Paths, PathsInPlace, Queens, cost, is_safe, queens, vertex

CASES = [kind(seed) for kind in (Paths, PathsInPlace) for seed in range(25)]


def is_no_dearer(one, other):
    return cost(one) <= cost(other)


def test_the_cases_have_both_answers():
    assert {bool(list(problem.oracle())) for problem in CASES} == {True, False}


def test_counts_and_listings():
    for problem in CASES:
        expected, search = list(problem.oracle()), backtrack.search(problem)
        assert [(each.moves, cost(each.state)) for each in list(search.solutions())] == expected
        assert search.count().value == len(expected)
        assert search.fold(0, lambda total, each: total + cost(each.state)).value == sum(c for _, c in expected)
        for method in (None, DepthFirst(), ByLayers()):
            assert search.memoize(vertex).count(method).value == len(expected)
        assert sorted(each.moves for each in search.shuffle(3).solutions()) == sorted(m for m, _ in expected)
        assert search.within_depth(2).count().value == sum(len(moves) <= 2 for moves, _ in expected)
        assert search.cost_at_most(cost, 12).count().value == sum(c <= 12 for _, c in expected)
        assert search.memoize(vertex).cost_at_least(cost, 12).count().value == sum(c >= 12 for _, c in expected)


def test_constraints_and_pruners():
    for problem in CASES:
        wanted = [moves for moves, c in problem.oracle() if 4 not in moves and 7 not in moves and c <= 15]
        search = (
            backtrack.search(problem)
            .prune_state_if("dear", lambda s: cost(s) > 15)
            .where(lambda s, to: to != 4)
            .prune_move_if("seven", lambda s, to: to == 7)
            .where(lambda s: vertex(s) != 7 and cost(s) <= 15)
        )
        for pruners in ([], ["dear"], ["seven"], ["dear", "seven"]):
            assert [each.moves for each in search.use_pruners(pruners).solutions()] == wanted
        assert search.use_pruners(["dear"]).count().statistics.cuts["seven"] == 0


def test_first_and_shortest():
    for problem in CASES:
        paths = [moves for moves, _ in problem.oracle()]
        plain = backtrack.search(problem)
        for search in (plain, plain.transpositions(vertex)):
            first = search.first().value
            assert (first and first.moves) == (paths[0] if paths else None)
            for found in (search.first_by_restarts(Restarts(1, 3)).value, search.first_by_discrepancies().value):
                assert found.moves in paths if paths else found is None
            for method in (DepthFirst(), AStar(), BreadthFirst()):
                best = search.shortest(lambda s, ends=problem.ends: int(vertex(s) not in ends), method).value
                assert best.cost == min(map(len, paths), default=None)
        best = backtrack.optimize_by_decisions(0, 11, plain.depth_limit, depth_limit_answers_no=True).value
        assert best.cost == min(map(len, paths), default=None)


@pytest.mark.parametrize("method", [DepthFirst(), Discrepancies(), Restarts(2, 5), AStar(), Beam()], ids=repr)
def test_optimisation(method):
    for problem in CASES:
        costs = [c for _, c in problem.oracle()]
        plain = backtrack.search(problem)
        for search in (plain, plain.dominance(vertex, is_no_dearer)):
            seen = []
            best = search.minimize(cost, cost, method, on_improvement=lambda _, c, seen=seen: seen.append(c)).value
            assert best.cost == best.bound == min(costs, default=None)
            assert seen == sorted(set(seen), reverse=True) and seen[-1:] == sorted(costs)[:1]
            assert all(type(each) is int for each in seen)
        assert plain.maximize(cost, lambda s: cost(s) + 100, method).value.cost == max(costs, default=None)
        assert plain.minimize(lambda s: cost(s) / 4, lambda s: 0, method, better_than=2).value.cost == min(
            (c / 4 for c in costs if c < 8), default=None
        )
        pairs = [(c // 10, -moves[-1]) for moves, c in problem.oracle()]
        best = plain.minimize(lambda s: (cost(s) // 10, -vertex(s)), lambda s: cost(s) // 10, method, parts=2).value
        assert best.cost == min(pairs, default=None)


def test_a_pruner_with_tuple_bounds_keeps_the_optimum():
    for problem in CASES:
        search = backtrack.search(problem).prune_state_if(lambda s, bounds: not bounds.can_improve((cost(s) // 5, -99)))
        pairs = [(c // 5, -moves[-1]) for moves, c in problem.oracle()]
        assert search.minimize(lambda s: (cost(s) // 5, -vertex(s)), parts=2).value.cost == min(pairs, default=None)


def test_orderings():
    search = queens(6).order_by("down", lambda s, column: -column).order_by("ties", lambda s, column: (0, "same"))
    natural = [each.state for each in queens(6).solutions()]
    assert search.ordering_names() == ["natural", "down", "ties"]
    assert [each.state for each in search.solutions()] == natural
    assert [each.state for each in search.use_ordering("down").solutions()] == natural[::-1]


def test_symmetries_and_classes():
    def mirror(s, column):
        return 2 if column < 4 else 0

    halved = queens(8).symmetry("mirror", mirror, depth=1)
    assert halved.count() == 92
    assert halved.count().statistics.nodes < queens(8).count().statistics.nodes
    assert halved.representatives().count() == 46
    assert len(list(halved.solutions())) == 92
    assert halved.symmetry("thrice", lambda s, column: 3, 1).count() == 276
    transpose = lambda form: tuple(form.index(column) for column in range(8))  # noqa: E731
    assert halved.up_to(lambda s: s, [lambda form: form[::-1], transpose]).count() == 12


def test_endless_moves_and_failing_moves():
    class Partitions:
        def root(self):
            return (12, 1)

        def is_solution(self, s):
            return s[0] == 0

        def moves(self, s):
            return itertools.count(s[1])

        def child(self, s, part):
            return (s[0] - part, part)

    class SafeQueens:
        root, is_solution, moves, n = Queens.root, Queens.is_solution, Queens.moves, 6

        def try_child(self, s, column):
            return (*s, column) if is_safe(s, column) else None

    assert backtrack.search(Partitions()).prune_rest_if(lambda s, part: part > s[0]).count() == 77
    assert backtrack.search(SafeQueens()).count() == 4


def test_a_count_has_any_size():
    class Words:
        def root(self):
            return 0

        def is_solution(self, length):
            return length == 5000

        def moves(self, length):
            return range(10) if length < 5000 else ()

        def child(self, length, _):
            return length + 1

    outcome = backtrack.search(Words()).memoize(lambda length: length).count()
    assert outcome.value == 10**5000
    assert str(outcome) == "1" + "0" * 5000


def test_samples_are_solutions_and_even():
    drawn = [each.state for each in queens(6).sample(400, seed=1).value]
    assert set(drawn) == {each.state for each in queens(6).solutions()}
    assert min(map(drawn.count, set(drawn))) > 60


def test_solutions_are_lazy():
    asked = []
    listing = (
        backtrack.search(Queens(30)).where(lambda s, column: asked.append(1) is None and column not in s).solutions()
    )
    assert asked == []
    assert next(listing).state == tuple(range(30))
    assert len(asked) < math.comb(32, 2)


def test_a_visitor_can_stop():
    seen = []
    outcome = queens(8).for_each(lambda each: seen.append(each.state) or len(seen) < 3)
    assert (outcome.so_far, outcome.status, len(seen)) == (3, "interrupted", 3)


def test_an_observer_sees_each_node_and_cut():
    events = []
    search = backtrack.search(Queens(4)).prune_move_if("unsafe", lambda s, column: not is_safe(s, column))
    statistics = search.observe(events.append).record_depths().count().statistics
    assert sum(event.kind != "cut" for event in events) == statistics.nodes == sum(statistics.nodes_per_depth)
    assert sum(event.pruner == "unsafe" for event in events) == statistics.cuts["unsafe"]
    assert [event.state for event in events if event.kind == "solution"] == [(1, 3, 0, 2), (2, 0, 3, 1)]


@pytest.mark.parametrize(
    ("limited", "status"),
    [
        (queens(8).node_limit(500), "node_limit"),
        (queens(8).depth_limit(7), "depth_limit"),
        (queens(8).time_limit(0), "time_limit"),
        (queens(8).stop_when(lambda: True), "interrupted"),
    ],
)
def test_a_partial_value_is_not_taken_for_a_final_one(limited, status):
    outcome = limited.count()
    assert outcome.status == status and outcome.so_far < 92 and str(outcome).startswith(">=")
    for use in (int, bool, lambda each: each.value, lambda each: each == 92, lambda _: list(limited.solutions())):
        with pytest.raises(backtrack.IncompleteSearch, match=status):
            use(outcome)
    listing = limited.solutions().so_far()
    assert len(list(listing)) == listing.outcome.so_far == outcome.so_far


def test_the_other_limits():
    assert len(list(queens(8).solution_limit(5).solutions())) == 5
    assert queens(9).memory_limit(200_000).where(lambda s: True).shortest(BreadthFirst()).status == "memory_limit"
    dearest = backtrack.search(Paths(1, 30)).maximize(cost, lambda s: cost(s) + 9 * (30 - vertex(s)), gap=0.9)
    assert dearest.status == "gap_limit" and dearest.so_far.cost < dearest.so_far.bound

    class Truncated(Queens):
        def is_truncated(self):
            return True

    assert backtrack.search(Truncated(2)).count().status == "truncated"
