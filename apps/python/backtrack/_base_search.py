"""The limits and the goals that a problem's search and a model's search share."""

from __future__ import annotations

from collections.abc import Callable, Generator, Mapping
from dataclasses import replace
from typing import Any, Generic, TypeVar

from . import _core
from ._checkpoint import Checkpoint, FilePath
from ._outcome import Outcome, Progress, RawOutcome, Solutions, Status, integer_of, outcome_of
from ._plan import Plan, seconds_of, whole
from ._problem import checked
from ._screen import Screen

Found = TypeVar("Found")
Self = TypeVar("Self", bound="BaseSearch[Any]")
T = TypeVar("T")


class BaseSearch(Generic[Found]):
    """A search is immutable: each builder returns a new one. A goal runs it, and returns an `Outcome`."""

    def __init__(self, plan: Plan) -> None:
        self._plan = plan

    # Limits

    def depth_limit(self: Self, moves: int) -> Self:
        """Enters no node that is more than `moves` moves from the root."""
        return self._with(options=self._plan.options.depth_limit(whole(moves, "the depth limit")))

    def node_limit(self: Self, nodes: int) -> Self:
        """Enters at most so many nodes."""
        return self._with(options=self._plan.options.node_limit(whole(nodes, "the node limit")))

    def solution_limit(self: Self, solutions: int) -> Self:
        """Stops at that solution; in an optimisation, at that improvement."""
        return self._with(options=self._plan.options.solution_limit(whole(solutions, "the solution limit")))

    def time_limit(self: Self, seconds: float) -> Self:
        """Stops after so many seconds, or after a `datetime.timedelta`."""
        return self._with(options=self._plan.options.time_limit(seconds_of(seconds)))

    def stop_when(self: Self, cancelled: Callable[[], bool]) -> Self:
        """Ends the search as `interrupted` soon after `cancelled()` turns true, as `threading.Event.is_set` can."""
        return self._with(stop_when=checked(cancelled, "stop_when's function"))

    # Switches

    def threads(self: Self, count: int) -> Self:
        """Uses up to `count` threads. 0 is the default: every core for a model, and one for whatever calls Python."""
        self._plan.options.threads(whole(count, "the number of threads", 32))
        if count > 1 and self._calls_python():
            raise ValueError("a search that calls Python runs on one thread; share it among processes with shards")
        return self._with(threads=count)

    def shuffle(self: Self, seed: int | None) -> Self:
        """Tries moves in a random order that depends only on `seed` and the path. None turns that off."""
        return self._with(options=self._plan.options.shuffle(None if seed is None else whole(seed, "the seed")))

    def record_depths(self: Self) -> Self:
        """Fills `statistics.nodes_per_depth`."""
        return self._with(options=self._plan.options.record_depths())

    # Long runs

    def on_progress(self: Self, report: Callable[[Progress], object], period: float = 1) -> Self:
        """Calls `report(progress)` about once a `period` of seconds, in place of the usual line of progress."""
        checked(report, "on_progress's function", "progress")

        def tell(raw: tuple[Any, ...]) -> None:
            report(Progress(raw[0], raw[1], integer_of(raw[2]), *raw[3:]))

        return self._with(on_progress=tell, period=seconds_of(period), shows_progress=None)

    def show_progress(self: Self, shown: bool = True) -> Self:
        """Shows progress on standard error after a second, or does not. By default a terminal or a notebook does."""
        return self._with(shows_progress=bool(shown), on_progress=None)

    def checkpoint(
        self: Self,
        file: FilePath | Checkpoint,
        *,
        every: float | None = None,
        shard: tuple[int, int] | None = None,
        identity: Mapping[str, object] | None = None,
    ) -> Self:
        """Saves the search to `file`, and goes on from what that holds. The keywords are those of `Checkpoint`."""
        if isinstance(file, Checkpoint):
            if (every, shard, identity) != (None, None, None):
                raise TypeError("give every, shard and identity to the Checkpoint itself")
            return self._with(checkpoint=file)

        def open_file() -> Checkpoint:
            return Checkpoint(file, every=60 if every is None else every, shard=shard, identity=identity)

        open_file()  # it checks the arguments, and touches no file yet
        return self._with(checkpoint=open_file)

    # Goals

    def count(self) -> Outcome[int]:
        """The number of solutions, of any size."""
        return outcome_of(self._run("count"), integer_of)

    def first(self) -> Outcome[Found | None]:
        """The first solution in depth-first order. A complete outcome of None proves that there is none."""
        return outcome_of(self._run("first"), self._found_or_none)

    def sample(self, count: int, seed: int = 0) -> Outcome[list[Found]]:
        """`count` solutions, each drawn from all with equal chances. All are counted first."""
        count, seed = whole(count, "the number of samples", 32), whole(seed, "the seed")
        raw = self._run("sample", count, seed)
        return outcome_of(raw, lambda drawn: [self._found(each) for each in drawn])

    def solutions(self) -> Solutions[Found]:
        """The solutions as a lazy iterator. It never searches ahead, so it runs on one thread."""
        plan = self._plan
        if plan.threads > 1:
            raise ValueError("solutions() is lazy and runs on one thread; for_each() runs on several")
        if plan.on_progress or plan.shows_progress or plan.checkpoint:
            raise ValueError("solutions() takes no progress and no checkpoint")
        return Solutions(self._generate(self._prepare(plan, is_lazy=True)))

    def for_each(self, visit: Callable[[Found], bool | None]) -> Outcome[int]:
        """Calls `visit(solution)` with each solution in order, until it returns False. The value counts the calls."""
        checked(visit, "a visitor", "solution")
        calls = 0
        goes_on = True

        def take(raw: Any) -> bool:
            nonlocal calls, goes_on
            calls += 1
            said = visit(self._found(raw))
            goes_on = type(said).__name__ not in ("bool", "bool_") or bool(said)  # NumPy's too
            return goes_on

        outcome = outcome_of(self._run("for_each", take), lambda _: calls)
        return outcome if goes_on else replace(outcome, status=Status.interrupted)

    def fold(self, identity: T, step: Callable[[T, Found], T]) -> Outcome[T]:
        """Sums the solutions up in order: `total = step(total, solution)`, starting from `identity`."""
        checked(step, "fold's step", "total", "solution")
        total = identity

        def add(solution: Found) -> None:
            nonlocal total
            total = step(total, solution)
            if total is None:
                raise TypeError("fold's step returned None; it must return the new total")

        outcome = self.for_each(add)
        return Outcome(total, outcome.status, outcome.statistics)

    # For the two kinds of search

    def _calls_python(self) -> bool:
        raise NotImplementedError

    def _prepare(self, plan: Plan, *, is_lazy: bool = False) -> Any:
        raise NotImplementedError

    def _found(self, raw: Any) -> Found:
        raise NotImplementedError

    def _found_or_none(self, raw: Any) -> Found | None:
        return None if raw is None else self._found(raw)

    def _with(self: Self, **changes: Any) -> Self:
        changed = object.__new__(type(self))
        vars(changed).update(vars(self), _plan=self._plan._replace(**changes))
        return changed

    def _generate(self, search: _core.PreparedSearch) -> Generator[Found, None, Outcome[int]]:
        while (raw := search.next_solution()) is not None:
            yield self._found(raw)
        return outcome_of(search.listed(), integer_of)

    def _screen(self) -> Screen | None:
        plan, screen = self._plan, Screen()
        is_usual = plan.shows_progress is None and screen.is_terminal and plan.observer is None
        return screen if plan.shows_progress or is_usual else None

    def _run(self, goal: str, *given: object) -> RawOutcome:
        """Calls that method of the compiled search, which has its threads, its progress and its checkpoint."""
        plan, screen = self._plan, self._screen()
        if not self._calls_python():
            plan = plan._replace(options=plan.options.threads(plan.threads))
        checkpoint = plan.checkpoint() if callable(plan.checkpoint) else plan.checkpoint
        if checkpoint is not None:
            checkpoint._lend()
        try:
            # No variable holds the compiled search, or a traceback would keep its checkpoint locked.
            raw: RawOutcome = getattr(self._prepare(plan._replace(screen=screen, checkpoint=checkpoint)), goal)(*given)
            return raw
        finally:
            if checkpoint is not None:
                checkpoint._take_back(closes=checkpoint is not plan.checkpoint)
            if screen is not None:
                screen.wipe()
