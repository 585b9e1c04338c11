"""Checks the shape of a user's problem and rules, and says what to write where it is wrong."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from itertools import pairwise
from typing import Any, Protocol

Function = Callable[..., Any]

_EXAMPLES = {
    "root": "def root(self): returns the first state",
    "is_solution": "def is_solution(self, state): returns True or False",
    "moves": "def moves(self, state): returns an iterable of moves",
    "child": "def child(self, state, move): returns the new state",
    "try_child": "def try_child(self, state, move): returns the new state, or None if the move fails",
    "apply": "def apply(self, state, move): changes the state",
    "try_apply": "def try_apply(self, state, move): changes the state, and returns whether the move is possible",
    "undo": "def undo(self, state, move): changes the state back",
    "is_truncated": "def is_truncated(self): returns whether the tree leaves some cases out",
}
_WAYS_TO_MOVE = ("child", "try_child", "apply", "try_apply")


def parameter_count(function: object, what: str, forms: dict[int, str]) -> int:
    """Which of the numbers of arguments in `forms` a function takes. Parameters with defaults do not count."""
    import inspect

    wanted = " or ".join(forms.values())
    if not callable(function):
        raise TypeError(f"{what} must be a function of {wanted}, not {type(function).__name__}")
    try:
        signature = inspect.signature(function)
    except ValueError:
        signature = None
    fitting = [count for count in forms if signature is None or _takes(signature, count)]
    if not fitting:
        raise TypeError(f"{what} must take {wanted}, and takes {signature}")
    takes_any = signature is None or any(each.kind is each.VAR_POSITIONAL for each in signature.parameters.values())
    if takes_any and len(fitting) > 1:
        raise TypeError(f"{what} may take {wanted}; wrap it in a lambda that shows which")
    return min(fitting)


def _takes(signature: Any, count: int) -> bool:
    try:
        signature.bind(*range(count))
    except TypeError:
        return False
    return True


def checked(function: Function, what: str, *parameters: str) -> Function:
    """`function`, which must take these parameters."""
    parameter_count(function, what, {len(parameters): f"({', '.join(parameters)})"})
    return function


class Problem(Protocol):
    """A search tree. Besides these three it has one way to make a move; see `backtrack.search`."""

    def root(self) -> Any:
        """The first state."""

    def is_solution(self, state: Any, /) -> bool:
        """The search goes on below a solution while there are moves."""

    def moves(self, state: Any, /) -> Iterable[Any]:
        """The same ones, in the same order, whenever the state is reached by the same path."""


class Shape:
    """A problem's methods, as the compiled module calls them."""

    def __init__(self, problem: object) -> None:
        if isinstance(problem, type):
            raise TypeError(f"search needs an instance of the problem: write search({problem.__name__}(...))")
        self.problem = problem
        self.name = type(problem).__name__
        self.root = self._method("root")
        self.is_solution = self._method("is_solution", "state")
        self.moves = self._method("moves", "state")
        ways = [name for name in _WAYS_TO_MOVE if hasattr(problem, name)] or ["child"]
        is_in_place = ways[0].endswith("apply")
        if len(ways) > 1 or (not is_in_place and hasattr(problem, ways[0]) and hasattr(problem, "undo")):
            raise TypeError(f"{self.name} must have child or try_child, or else apply or try_apply with undo; only one")
        self.make_move = self._method(ways[0], "state", "move")
        self.may_fail = ways[0].startswith("try_")
        self.undo = self._method("undo", "state", "move") if is_in_place else None
        self.is_truncated = hasattr(problem, "is_truncated") and bool(self._method("is_truncated")())
        if hasattr(problem, "multiplicity"):
            raise TypeError(f"{self.name} has a multiplicity, which only C++ takes; give weights with symmetry()")

    def _method(self, name: str, *parameters: str) -> Function:
        signature, purpose = _EXAMPLES[name].split(": ")
        advice = f"write `{signature}`, which {purpose}"
        if not hasattr(self.problem, name):
            raise TypeError(f"{self.name} is no problem, since it has no method {name}: {advice}")
        try:
            return checked(getattr(self.problem, name), f"{self.name}.{name}", *parameters)
        except TypeError as error:
            raise TypeError(f"{error}: {advice}") from None


def in_order(moves: Iterable[Any]) -> list[Any]:
    """A set of moves, in an order that is the same in every run."""
    try:
        ordered = sorted(moves)
        if all(one < other for one, other in pairwise(ordered)):
            return ordered
    except TypeError:
        pass
    raise TypeError("moves returned a set of moves that cannot be sorted, so their order would vary; return a list")


def has_equality(value: object) -> bool:
    """Whether `==` looks at more than its address."""
    return value is None or type(value).__eq__ is not object.__eq__


def seem_equal(left: Any, right: Any) -> bool:
    """False only if two states or moves are known to differ."""
    if isinstance(left, list | tuple) and isinstance(right, list | tuple):
        return len(left) == len(right) and all(map(seem_equal, left, right))
    if isinstance(left, dict) and isinstance(right, dict):
        return left.keys() == right.keys() and all(seem_equal(left[key], right[key]) for key in left)
    if hasattr(left, "tolist") and hasattr(right, "tolist"):
        return seem_equal(left.tolist(), right.tolist())
    if not has_equality(left):
        return type(left) is type(right)
    is_nan = isinstance(left, float) and left != left and right != right
    return is_nan or bool(left == right)
