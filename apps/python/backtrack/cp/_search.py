"""The search of a model, its solutions, `solve` and `explain`."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from typing import Any, NoReturn, overload

from .. import _core
from .._base_search import BaseSearch
from .._core import Expression, IntVar
from .._outcome import Optimum, Outcome, outcome_of
from .._plan import Plan
from .._problem import checked
from ._functions import Array
from ._model import Model, Tree


class Solution:
    """The values of a model's variables: `solution[x]`, or `solution[array]` in the shape of that array."""

    __slots__ = ("_shown", "_values")

    def __init__(self, values: _core.Values, shown: tuple[IntVar, ...]) -> None:
        self._values = values
        self._shown = shown

    @overload
    def __getitem__(self, variables: IntVar) -> int: ...
    @overload
    def __getitem__(self, variables: Array) -> Any: ...
    def __getitem__(self, variables: Any) -> Any:
        return self.values(variables)

    __iter__ = None  # Python would otherwise ask for solution[0]

    def values(self, variables: Array) -> Any:
        """A list for a list, a NumPy array for an array, and a dict for a dict."""
        if isinstance(variables, Expression) or not isinstance(variables, Iterable) or isinstance(variables, str):
            return self._values.of(variables)
        if isinstance(variables, Mapping):
            return {key: self.values(each) for key, each in variables.items()}
        if hasattr(variables, "shape"):
            import numpy

            return numpy.array(self._values.of_each(variables), dtype=numpy.int64).reshape(variables.shape)
        listed = list(variables)
        if all(isinstance(each, IntVar) for each in listed):
            return self._values.of_each(listed)
        return [self.values(each) for each in listed]

    def __repr__(self) -> str:
        return f"Solution({', '.join(f'{each.name}={self._values.of(each)}' for each in self._shown)})"


class ModelSearch(BaseSearch[Solution]):
    """The search of a model, as `backtrack.search(model)` makes it. Its goals take no notice of an objective.

    It releases the interpreter and uses every core, unless the model has a predicate, a propagator or a brancher.
    """

    def __init__(self, given: Model | Tree) -> None:
        tree = given.free_search() if isinstance(given, Model) else given
        self._origin = (given, given._changes) if isinstance(given, Model) else None
        super().__init__(Plan(_core.Options(), tree=tree._native))
        self._tree = tree

    def __getattr__(self, name: str) -> Any:
        if name in ("minimize", "maximize"):
            raise AttributeError(f"a model's objective is model.{name}(expression), and cp.solve finds the best")
        if name == "where" or name.startswith("prune"):
            raise AttributeError(f"a model's search has no {name}; post a cp.predicate or a cp.propagator")
        raise AttributeError(f"a model's search has no attribute {name!r}")

    def _calls_python(self) -> bool:
        return self._tree._native.calls_python

    def _prepare(self, plan: Plan, *, is_lazy: bool = False) -> Any:
        if self._origin is not None and self._origin[0]._changes != self._origin[1]:
            raise ValueError(
                "the model has changed since this search was made. Make a new search, or to keep a model as it is, "
                "search its free_search()"
            )
        return (_core.ModelSearch if plan.up_to is None else _core.ClassSearch)(plan, is_lazy)

    def _found(self, raw: _core.Values) -> Solution:
        return Solution(raw, self._tree._shown)


Searchable = ModelSearch | Tree | Model


def search_of(given: Searchable) -> ModelSearch:
    if isinstance(given, ModelSearch):
        return given
    if not isinstance(given, Model | Tree):
        raise TypeError(f"a model, its tree or its search is needed, not {type(given).__name__}")
    return ModelSearch(given)


def _whole_search_of(given: Searchable, goal: str) -> ModelSearch:
    search = search_of(given)
    if search._plan.up_to is not None:
        raise ValueError(f"cp.{goal} takes a search without up_to")
    return search


def solve(
    search: Searchable,
    *,
    better_than: int | None = None,
    on_improvement: Callable[[Solution, int], object] | None = None,
    gap: float = 0,
    **limits: NoReturn,
) -> Outcome[Optimum[Solution]]:
    """The best solution by the model's objective, or any solution if it has none. It learns from its failures.

    For limits, give it a search: `cp.solve(backtrack.search(model).time_limit(10))`. Only solutions that beat
    `better_than` are looked for. `on_improvement(solution, cost)` is told of each better one. With a `gap` such as
    0.01, it ends once no solution can beat the best by more than that share.
    """
    if limits:
        raise TypeError(
            f"cp.solve takes no {', '.join(limits)}; limits and threads belong to the search, as in "
            "cp.solve(backtrack.search(model).time_limit(10))"
        )
    own = _whole_search_of(search, "solve")

    def tell(values: _core.Values, cost: int) -> None:
        assert on_improvement is not None
        on_improvement(own._found(values), cost)

    if on_improvement is not None:
        checked(on_improvement, "on_improvement", "solution", "cost")
    if better_than is not None and not (hasattr(better_than, "__index__") and abs(better_than) <= _core.value_limit):
        raise ValueError("better_than must be an integer within cp.value_limit")
    raw = own._run("solve", better_than, on_improvement and tell, float(gap))
    return outcome_of(raw, lambda best: Optimum(own._found_or_none(best[0]), *best[1:]))


def explain(search: Searchable) -> Outcome[list[str] | None]:
    """Why a model has no solution, or None if it has one.

    The value is the names of some constraints that conflict, while without any one of those names the rest do not.
    """
    own = _whole_search_of(search, "explain")
    if own._plan.on_progress or own._plan.shows_progress:
        raise ValueError("cp.explain reports no progress")
    return outcome_of(own._run("explain"), lambda conflict: conflict)


def up_to(search: Searchable, variables: Array, generators: Iterable[Array]) -> ModelSearch:
    """The search for one solution of each class. Each generator is `variables` in another order, such as `grid.T`."""
    group = _core.variables_in(variables), tuple(map(_core.variables_in, generators))
    classes = _whole_search_of(search, "up_to")._with(up_to=group)
    classes._prepare(classes._plan._replace(checkpoint=None))  # it checks the generators
    return classes
