"""`compare`, `check`, `estimate` and `tree`, for a search or a built-in problem."""

from __future__ import annotations

import operator
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from ._base_search import BaseSearch
from ._built_in import request_for
from ._driver import Request, as_keywords
from ._methods import Counting, Optimizing, Question
from ._outcome import Solution
from ._problem import has_equality
from ._reports import CheckReport, Comparison, Estimate, Tree
from ._search import Search
from .cp import Model, ModelSearch
from .cp import Tree as ModelTree
from .cp._search import search_of

Subject = str | Search | ModelSearch | ModelTree | Model


@dataclass(frozen=True)
class Picture:
    """A state as a board, for the player of `tree`. Cells count from 0, row by row."""

    width: int
    cells: Sequence[object]  #: what each shows
    checkered: bool = False
    tried: int | None = None  #: the cell of the move that is cut
    conflicts: Sequence[int] = ()  #: the cells that stand in its way


@dataclass(frozen=True)
class Captions:
    """How `tree` and `check` word your moves and nodes.

    `node` and `picture` are given any node as a `Solution`, and `picture` also the move that is cut there, or None.
    """

    move: Callable[[Any], object] = str
    node: Callable[[Solution], object] = operator.attrgetter("state")
    picture: Callable[[Solution, Any], Picture] | None = None


def _analyze(verb: str, subject: Subject, arguments: tuple[Any, ...], options: dict[str, Any]) -> Request:
    # For a page the driver records more: the nodes at each depth, and the steps of the player.
    result_format = "html" if verb in ("compare", "tree") else "json"
    if isinstance(subject, str):
        request = request_for(verb, subject, arguments, options, result_format)[0]
        for _ in request.run():
            pass
        return request

    if not isinstance(subject, BaseSearch | Model | ModelTree):
        raise TypeError(f"{verb} takes a search, a model or the name of a built-in problem; write {verb}(search(...))")
    search = subject if isinstance(subject, Search) else search_of(subject)
    plan = search._plan
    if plan.checkpoint or plan.on_progress or plan.shows_progress or plan.observer:
        raise ValueError(f"{verb} takes a search with no checkpoint, progress or observer")
    if verb in ("compare", "estimate"):
        threads = search.threads(options.get("threads") or plan.threads)._plan.threads
        options["threads"] = 1 if search._calls_python() else threads or None

    given: tuple[Any, ...] = ()
    if isinstance(search, Search):
        question = options.pop("question", arguments[0] if arguments else Counting())
        if len(arguments) > 1 or not isinstance(question, Question):
            raise TypeError("a question is Counting(), First(), Shortest(), Minimizing(cost) or Maximizing(cost)")
        if isinstance(question, Optimizing):
            search = search._bounded(question)
        assert plan.shape is not None
        name = plan.shape.name if plan.shape.name.isidentifier() else "problem"
        given = question, options.pop("captions", None) or Captions(), has_equality(plan.shape.root())
    elif arguments or plan.up_to:
        raise TypeError(f'{verb} takes a model with no question and no up_to; for_="solve" or "count" picks the goal')
    else:
        name = "model"
    request = Request(verb, name, (), options, result_format)
    try:
        search._prepare(search._plan).analyze(request, *given)
    except ValueError as error:
        # The driver's own errors have no frame of the user's below this one.
        if error.__traceback__ is not None and error.__traceback__.tb_next is None:
            raise ValueError(as_keywords(str(error))) from None
        raise
    return request


def compare(subject: Subject, /, *arguments: Any, **options: Any) -> Comparison:
    """Times the search as it is, with each pruner switched in turn, and with each other ordering and method.

    `subject` is a search, with its question unless that is `Counting()`; or a model; or the name of a built-in problem
    with its arguments. `options` are those of the command line, such as `time_limit` for one run, and `repeats`.
    """
    return Comparison(_analyze("compare", subject, arguments, options))


def check(subject: Subject, /, *arguments: Any, **options: Any) -> CheckReport:
    """Searches without the pruners, and names any that loses a solution, and a faulty `undo`, key, weight or bound.

    The arguments are as for `compare`. `max_nodes` and `time_limit` bound the work.
    """
    return CheckReport(_analyze("check", subject, arguments, options))


def estimate(subject: Subject, /, *arguments: Any, **options: Any) -> Estimate:
    """The nodes, solutions and time of a run, before it is made. The arguments are as for `compare`."""
    return Estimate(_analyze("estimate", subject, arguments, options))


def tree(subject: Subject, /, *arguments: Any, entries: int = 300, **options: Any) -> Tree:
    """A picture of the search, with at most `entries` nodes and cuts. In a notebook it can be played step by step.

    The arguments are as for `compare`. For your own problem, `captions` takes a `Captions`.
    """
    return Tree(_analyze("tree", subject, arguments, {"entries": entries, **options}))
