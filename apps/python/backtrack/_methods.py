"""How a goal is searched, and which goal an analysis is about."""

from __future__ import annotations

from dataclasses import dataclass
from typing import ClassVar

from ._plan import whole
from ._problem import Function, checked


class Method:
    """The base of the methods below."""

    name: ClassVar[str]

    def __repr__(self) -> str:
        return f"{type(self).__name__}()"


class DepthFirst(Method):
    """Branch and bound; for `shortest`, iterative deepening; for a memoised count, a table."""

    name = "depth-first"


class Discrepancies(Method):
    """Rounds of branch and bound that may leave the ordering's first choice 0, 1, 2 and more times."""

    name = "discrepancies"


@dataclass(frozen=True)
class Restarts(Method):
    """Shuffled rounds, with a budget of nodes that is multiplied by `growth` from one to the next."""

    name = "restarts"
    seed: int = 0
    first_budget: int = 1000
    growth: float = 2

    def __post_init__(self) -> None:
        whole(self.seed, "seed")
        whole(self.first_budget, "first_budget")


class AStar(Method):
    """Goes on from the open node with the best bound."""

    name = "a-star"


@dataclass(frozen=True)
class Beam(Method):
    """Goes down a layer at a time, keeping only the nodes with the best bounds, and then again with twice as many."""

    name = "beam"
    first_width: int = 1

    def __post_init__(self) -> None:
        whole(self.first_width, "first_width")


class BreadthFirst(Method):
    """For `shortest`: goes down a layer at a time, keeping every node."""

    name = "breadth-first"


class ByLayers(Method):
    """For a memoised count: goes down a layer at a time, with the number of paths to each state."""

    name = "layers"


def method_among(method: object, goal: str, *kinds: type[Method]) -> Method:
    """`method`, which must be of one of `kinds`. None stands for the first."""
    if method is None:
        return kinds[0]()
    if not isinstance(method, kinds):
        raise TypeError(f"the method of {goal} must be one of {', '.join(f'{each.__name__}()' for each in kinds)}")
    return method


class Question:
    """The goal that `compare`, `check`, `estimate` or `tree` is about."""

    kind: ClassVar[str]


class Counting(Question):
    """The number of solutions."""

    kind = "count"


class First(Question):
    """The first solution."""

    kind = "first"


class Shortest(Question):
    """A solution with the fewest moves. Its heuristics are the pruners that ask `bounds.can_finish_in`."""

    kind = "shortest"

    def __init__(self, method: Method | None = None) -> None:
        self.method = method_among(method, "shortest", DepthFirst, AStar, BreadthFirst)


class Optimizing(Question):
    """The arguments are those of `Search.minimize`."""

    def __init__(
        self, cost: Function, bound: Function | None = None, method: Method | None = None, *, parts: int = 1
    ) -> None:
        if isinstance(bound, Method) and method is None:
            bound, method = None, bound
        self.cost = checked(cost, "a cost", "state")
        self.bound = None if bound is None else checked(bound, "a bound", "state")
        self.method = method_among(method, self.kind, DepthFirst, Discrepancies, Restarts, AStar, Beam)
        if isinstance(method, AStar | Beam) and bound is None:
            raise ValueError(f"AStar and Beam need a bound: {self.kind}(cost, bound, method)")
        if parts not in (1, 2, 3, 4):
            raise ValueError("a cost has from one to four parts")
        self.parts = parts


class Minimizing(Optimizing):
    """The solution with the least cost. The arguments are those of `Search.minimize`."""

    kind = "minimize"


class Maximizing(Optimizing):
    """The solution with the greatest cost. The arguments are those of `Search.maximize`."""

    kind = "maximize"
