"""Optimisation by a series of decisions: "is there a solution within k?"."""

from __future__ import annotations

from collections.abc import Callable

from . import _core
from ._outcome import Optimum, Outcome, Solution, outcome_of
from ._search import Search


def optimize_by_decisions(
    best: int, worst: int, decision: Callable[[int], Search], *, depth_limit_answers_no: bool = False
) -> Outcome[Optimum[Solution]]:
    """Runs `decision(k).first()` for each k from `best` to `worst`. The cost is the first k that has a solution.

    The time and node limits of those searches apply to the series as a whole. If a depth limit is part of the
    question, as in `search.depth_limit(k)`, say so with `depth_limit_answers_no`.
    """
    screens = []

    def prepare(limit: int) -> _core.ProblemSearch:
        search = decision(limit)
        if not isinstance(search, Search):
            raise TypeError(f"a decision must return the search of a problem, not {type(search).__name__}")
        if search._plan.checkpoint is not None:
            raise ValueError("optimize_by_decisions takes no checkpoint")
        screens.append(search._screen())
        return search._prepare(search._plan._replace(screen=screens[-1]))

    try:
        raw = _core.optimize_by_decisions(best, worst, prepare, depth_limit_answers_no)
    finally:
        for screen in filter(None, screens):
            screen.wipe()
    return outcome_of(raw, lambda found: Optimum(*found))
