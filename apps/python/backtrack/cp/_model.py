"""Variables and the constraints on them, and the tree that branches on those."""

from __future__ import annotations

import itertools
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any, TypeVar, overload

from .. import _core
from .._core import BoolVar, Domains, IntVar, Relation, RestartKind, Strength, ValueChoice, VariableChoice
from .._driver import warn
from .._plan import whole
from .._problem import checked
from ._functions import Array, Number, Truth

Variable = TypeVar("Variable", bound=IntVar)


def _require(value: object, kind: type) -> None:
    if not isinstance(value, kind):
        names = ", ".join(kind.__members__)  # type: ignore[attr-defined]
        raise TypeError(f"{value!r} is no cp.{kind.__name__}; its members are {names}")


@dataclass(frozen=True, eq=False)
class Decision:
    """What a brancher returns. The node's children are one where it holds, and one where it does not."""

    variable: IntVar
    relation: Relation
    value: int

    def __post_init__(self) -> None:
        _require(self.relation, Relation)


class Phase:
    """One stretch of the branching: until all `variables` are fixed.

    In place of the variables it may take a brancher: a function from the `Domains` to a `Decision` that is neither
    true nor false yet, or to None, which leaves the rest to the next phase.
    """

    def __init__(
        self,
        variables: Array | Callable[[Domains], Decision | None],
        variable_choice: VariableChoice = VariableChoice.in_order,
        value_choice: ValueChoice = ValueChoice.automatic,
    ) -> None:
        _require(variable_choice, VariableChoice)
        _require(value_choice, ValueChoice)
        self.brancher = checked(variables, "a brancher", "domains") if callable(variables) else None
        if self.brancher and (variable_choice, value_choice) != (VariableChoice.in_order, ValueChoice.automatic):
            raise TypeError("a phase with a brancher takes no choice of variable or value")
        self.variables = [] if callable(variables) else list(variables)
        self.variable_choice = variable_choice
        self.value_choice = value_choice


@dataclass(frozen=True)
class RestartSchedule:
    """After how many failures the model's own search begins again from the root."""

    kind: RestartKind = RestartKind.luby
    scale: int = 100
    base: float = 1.5  #: of `geometric`

    def __post_init__(self) -> None:
        _require(self.kind, RestartKind)
        whole(self.scale, "the scale")


@dataclass(frozen=True, eq=False)
class Neighborhood:
    """After each restart, each of `variables` keeps its value in the best solution with the chance `kept_share`."""

    variables: Array
    kept_share: float = 0.8


@dataclass(frozen=True, kw_only=True)
class Portfolio:
    """The ways in which `cp.solve` searches. Without `nogoods` it only walks, and uses none of the others."""

    nogoods: bool = True
    walk: bool = True
    relaxation: bool = True
    activity: bool = True
    neighborhoods: bool = True
    bound_probing: bool = True
    cores: bool = True
    presolve: bool = True
    local_search: bool = True
    restarts: RestartSchedule | None = None
    neighborhood: Neighborhood | None = None


class Tree:
    """A model with its branching, for `backtrack.search`. Later changes to the model do not reach it."""

    def __init__(self, native: _core.Tree, shown: tuple[IntVar, ...]) -> None:
        self._native = native
        self._shown = shown

    def with_(self, portfolio: Portfolio) -> Tree:
        """The same tree, on which `cp.solve` searches as `portfolio` says."""
        return Tree(self._native.with_portfolio(portfolio), self._shown)

    def is_truncated(self) -> bool:
        """Whether a variable that has no bounds may have solutions beyond `searched_limit`."""
        return self._native.is_truncated()

    def left_out(self) -> str:
        """If so, a clause that names one."""
        return self._native.left_out()


class Model:
    """Variables and the constraints on them. Bounds include both ends."""

    def __init__(self) -> None:
        self._native = _core.Model()
        self._variables: list[IntVar] = []
        self._hidden: set[IntVar] = set()
        self._changes = 0

    def integer(self, name: str, min: int | Iterable[tuple[int, int]] | None = None, max: int | None = None) -> IntVar:
        """A variable from `min` to `max`. Given pairs, it is within one of those, and given nothing, anywhere."""
        _require_name(name)
        if min is None and max is None:
            return self._keep(self._native.unbounded_integer(name))
        if max is None and isinstance(min, Iterable):
            return self._keep(self._native.integer_within(name, min))
        return self._bounded(name, min, max)

    def boolean(self, name: str) -> BoolVar:
        """A variable that is 0 or 1. It serves both as a number and as a constraint."""
        _require_name(name)
        return self._keep(self._native.boolean(name))

    @overload
    def integers(self, name: str, count: int, min: int, max: int) -> list[IntVar]: ...
    @overload
    def integers(self, name: str, count: tuple[int, ...], min: int, max: int) -> Any: ...
    def integers(self, name: str, count: int | tuple[int, ...], min: int, max: int) -> Any:
        """A list of variables called `name[0]`, `name[1]` and so on; for a shape such as `(9, 9)`, a NumPy array."""
        return _array_of(name, count, lambda each: self._bounded(each, min, max))

    @overload
    def booleans(self, name: str, count: int) -> list[BoolVar]: ...
    @overload
    def booleans(self, name: str, count: tuple[int, ...]) -> Any: ...
    def booleans(self, name: str, count: int | tuple[int, ...]) -> Any:
        """The same for variables that are 0 or 1."""
        return _array_of(name, count, self.boolean)

    def define(self, name: str, expression: Number) -> IntVar:
        """A variable that equals `expression`."""
        _require_name(name)
        return self._keep(self._native.define(name, expression))

    def rename(self, variable: IntVar, name: str) -> None:
        """Gives a variable another name, for output and messages."""
        self._native.rename(variable, name)

    def hide(self, variables: IntVar | Array) -> None:
        """Solutions that differ only in hidden variables are counted and listed once."""
        listed = _core.variables_in([variables])
        self._changed().hide(listed)
        self._hidden.update(listed)

    @overload
    def post(self, name: str, constraint: Truth, /, strength: Strength = ...) -> None: ...
    @overload
    def post(self, constraint: Truth, /, strength: Strength = ...) -> None: ...
    def post(self, name: Any, constraint: Any = None, /, strength: Any = Strength.usual) -> None:  # type: ignore[misc]
        """Adds a constraint. The name may be left out. To `explain` and the analyses, those with one name are one."""
        if not isinstance(name, str):
            name, constraint, strength = None, name, strength if constraint is None else constraint
        if type(strength) is not Strength:
            raise TypeError("post takes a name, one constraint, and a cp.Strength; cp.all_of makes one of several")
        if type(constraint).__name__ in ("bool", "bool_"):
            raise TypeError(
                f"post was given {constraint}, which Python has worked out with no regard to the variables, as in "
                "`x in {1, 2}` or `a_list == 1`. If it is meant, post cp.all_of([it]); a cp.sum may be empty"
            )
        self._changed().post(name, constraint, strength)

    def minimize(self, objective: Number) -> None:
        """Sets the objective of `cp.solve`. A model has at most one."""
        self._changed().minimize(objective)

    def maximize(self, objective: Number) -> None:
        """The same for the greatest value."""
        self._changed().maximize(objective)

    def hint(self, variables: IntVar | Array, values: int | Array) -> None:
        """Values that `cp.solve` tries first, as from an earlier solution. They may be wrong."""
        self._changed().hint([variables], [values])

    def branch(
        self,
        variables: Array = (),
        variable_choice: VariableChoice = VariableChoice.in_order,
        value_choice: ValueChoice = ValueChoice.automatic,
        *,
        seed: int = 0,
    ) -> Tree:
        """The tree that branches on `variables`, or by each of a list of `Phase`s, and then on whatever is open."""
        given = list(variables)
        if any(isinstance(each, Phase) for each in given) or not given:
            if (variable_choice, value_choice) != (VariableChoice.in_order, ValueChoice.automatic):
                raise TypeError("the choices of variable and value need variables; phases have their own")
            return self._tree(given, seed, is_free=False)
        return self._tree([Phase(given, variable_choice, value_choice)], seed, is_free=False)

    def free_search(self, phases: Iterable[Phase] = (), *, seed: int = 0) -> Tree:
        """A tree on which `cp.solve` chooses the branching, with `phases` as one of the ways that it tries."""
        return self._tree(list(phases), seed, is_free=True)

    def _tree(self, phases: list[Phase], seed: int, *, is_free: bool) -> Tree:
        if not all(isinstance(each, Phase) for each in phases):
            raise TypeError("each phase must be a cp.Phase")
        native = self._native.tree(phases, whole(seed, "the seed"), is_free, tuple(self._variables))
        return Tree(native, tuple(each for each in self._variables if each not in self._hidden))

    def _changed(self) -> _core.Model:
        self._changes += 1
        return self._native

    def _bounded(self, name: str, min: Any, max: Any) -> IntVar:
        variable = self._keep(self._native.integer(name, min, max))
        if min > max:
            warn(f"the variable {name} has no value from {min} to {max}, so the model has no solution")
        return variable

    def _keep(self, variable: Variable) -> Variable:
        self._changes += 1
        self._variables.append(variable)
        return variable


def _require_name(name: object) -> None:
    if not isinstance(name, str):
        raise TypeError('a variable\'s name comes first, as in model.integer("x", 0, 9)')


def _array_of(name: str, count: int | tuple[int, ...], make: Callable[[str], IntVar]) -> Any:
    _require_name(name)
    if not isinstance(count, tuple):
        return [make(f"{name}[{index}]") for index in range(whole(count, "the number of variables", 31))]
    import numpy

    array = numpy.empty(count, dtype=object)
    for index in itertools.product(*map(range, count)):
        array[index] = make(f"{name}[{','.join(map(str, index))}]")
    return array
