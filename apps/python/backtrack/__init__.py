"""Exhaustive search: your own problems, models of constraints, and built-in solvers.

search(problem).where(rule).count()     a class with root, is_solution, moves and child
cp.Model()                              variables and constraints
solve("tsp", distances)                 a built-in problem; also count, solutions and sample
compare, check, estimate, tree          what each pruner saves, and whether it is right
"""

from __future__ import annotations

import atexit as _atexit
import typing as _typing

from . import _core, cp
from ._analysis import Captions, Picture, check, compare, estimate, tree
from ._built_in import count, count_each, explain, problems, sample, solutions, solve, solve_each
from ._checkpoint import Checkpoint
from ._core import Bounds, CheckpointError
from ._decisions import optimize_by_decisions
from ._methods import (
    AStar,
    Beam,
    BreadthFirst,
    ByLayers,
    Counting,
    DepthFirst,
    Discrepancies,
    First,
    Maximizing,
    Minimizing,
    Restarts,
    Shortest,
)
from ._outcome import Event, IncompleteSearch, Optimum, Outcome, Progress, Solution, Solutions, Statistics, Status
from ._plan import Plan as _Plan
from ._problem import Problem
from ._problem import Shape as _Shape
from ._reports import CheckReport, Comparison, Estimate, Figure, Tree
from ._search import Search
from .cp._search import search_of as _search_of

__all__ = [
    "AStar",
    "Beam",
    "Bounds",
    "BreadthFirst",
    "ByLayers",
    "Captions",
    "CheckReport",
    "Checkpoint",
    "CheckpointError",
    "Comparison",
    "Counting",
    "DepthFirst",
    "Discrepancies",
    "Estimate",
    "Event",
    "Figure",
    "First",
    "IncompleteSearch",
    "Maximizing",
    "Minimizing",
    "Optimum",
    "Outcome",
    "Picture",
    "Problem",
    "Progress",
    "Restarts",
    "Search",
    "Shortest",
    "Solution",
    "Solutions",
    "Statistics",
    "Status",
    "Tree",
    "check",
    "compare",
    "count",
    "count_each",
    "cp",
    "estimate",
    "explain",
    "optimize_by_decisions",
    "problems",
    "sample",
    "search",
    "solutions",
    "solve",
    "solve_each",
    "tree",
]

__version__: str = _core.version()

_atexit.register(_core.stop_all)


@_typing.overload
def search(problem: cp.Model | cp.Tree, /) -> cp.ModelSearch: ...
@_typing.overload
def search(problem: Problem, /) -> Search: ...
def search(problem: Problem | cp.Model | cp.Tree, /) -> Search | cp.ModelSearch:
    """Starts a search, with no rules and no limits, of your own problem, of a model, or of a model's tree.

    A problem has `root()`, `is_solution(state)`, `moves(state)`, and `child(state, move)`, which returns a new state.
    For a large state, write `apply(state, move)` and `undo(state, move)` in place of `child`. If a move can fail,
    write `try_child`, which then returns None, or `try_apply`, which returns False.
    """
    if isinstance(problem, cp.Model | cp.Tree):
        return _search_of(problem)
    if isinstance(problem, str):
        raise TypeError(f"a built-in problem needs no search: write backtrack.count({problem!r}, ...) or solve")
    return Search(_Plan(_core.Options(), shape=_Shape(problem)))
