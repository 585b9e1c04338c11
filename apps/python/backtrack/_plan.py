"""All that the builders have said of a search. The compiled module reads it by these names."""

from __future__ import annotations

import operator
from collections.abc import Callable
from typing import TYPE_CHECKING, Any, NamedTuple

from . import _core
from ._problem import Function, Shape
from ._screen import Screen

if TYPE_CHECKING:
    from ._checkpoint import Checkpoint

UNLIMITED = 2**64 - 1


class Rule(NamedTuple):
    role: _core.Role
    function: Function
    takes_bounds: bool = False
    is_bound: bool = False  # it is the state pruner that `minimize(cost, bound)` adds, and `function` is the bound
    depth: int = UNLIMITED  # of a symmetry
    dominates: Function | None = None


class Plan(NamedTuple):
    options: _core.Options
    threads: int = 0  # 0 for as many as the search can use
    stop_when: Callable[[], bool] | None = None
    on_progress: Function | None = None
    period: float = 1
    shows_progress: bool | None = None  # None: on a terminal and in a notebook
    checkpoint: Checkpoint | Callable[[], Checkpoint] | None = None  # a function opens one for each goal
    up_to: tuple[Any, tuple[Any, ...]] | None = None  # the form or the variables, and the generators

    # Of a problem.
    shape: Shape | None = None
    rules: tuple[Rule, ...] = ()  # in the order of the names in `options`
    wanted_costs: tuple[Function, Any, bool] | None = None  # the cost, its limit, and whether that is the least
    observer: Function | None = None

    # Of a model.
    tree: _core.Tree | None = None

    screen: Screen | None = None  # while a goal runs


def whole(number: int, what: str, bits: int = 64) -> int:
    """`number`, which must be an unsigned integer of so many bits."""
    if isinstance(number, bool) or not hasattr(number, "__index__"):
        raise TypeError(f"{what} must be an integer, not {type(number).__name__}")
    if not 0 <= operator.index(number) < 1 << bits:
        raise ValueError(f"{what} must be from 0 to 2**{bits} - 1, not {number}")
    return operator.index(number)


def seconds_of(time: Any) -> float:
    """Of a number or a `datetime.timedelta`."""
    if hasattr(time, "total_seconds"):
        return float(time.total_seconds())
    if not hasattr(time, "__float__"):
        raise TypeError(f"a time must be a number of seconds, not {type(time).__name__}")
    return float(time)
