"""What every search returns: a value, statistics, and why it ended."""

from __future__ import annotations

import enum
from collections.abc import Callable, Generator, Iterator, Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, Generic, NamedTuple, TypeVar

T = TypeVar("T")
T_co = TypeVar("T_co", covariant=True)

#: As the compiled module gives it: the value, the name of the status, and the statistics.
RawOutcome = tuple[Any, str, dict[str, Any]]


class Status(str, enum.Enum):
    """Why a search ended. Only `complete` means that the question was answered. Each equals its name."""

    complete = "complete"
    depth_limit = "depth_limit"
    node_limit = "node_limit"
    time_limit = "time_limit"
    solution_limit = "solution_limit"
    interrupted = "interrupted"
    overflow = "overflow"
    shard_complete = "shard_complete"
    memory_limit = "memory_limit"
    gap_limit = "gap_limit"
    truncated = "truncated"

    def __str__(self) -> str:
        return self.name


class TableStatistics(NamedTuple):
    """The states that a search remembered. `entries` and `bytes` are the most at one time."""

    name: str
    hits: int
    entries: int
    bytes: int


@dataclass
class Statistics:
    """The work behind an outcome."""

    nodes: int  #: states entered, the root included, cut children not
    seconds: float  #: wall time
    cuts: dict[str, int] = field(default_factory=dict)  #: by pruner; for a built-in problem only with `stats=True`
    nodes_per_depth: list[int] = field(default_factory=list)  #: with `record_depths()` or `stats=True`
    rounds: int | None = None  #: how often the search started from the root; None for a built-in problem
    restarts: int | None = None  #: of a model's search; None for a built-in problem
    table: TableStatistics | None = None
    answers: list[tuple[int, bool | None, int]] = field(default_factory=list)  #: each round's limit, answer and nodes


class IncompleteSearch(RuntimeError):
    """Raised when the final value of a search that did not finish is asked for. `outcome` has what it found."""

    def __init__(self, outcome: Outcome[Any]) -> None:
        super().__init__(outcome)
        self.outcome = outcome

    def __str__(self) -> str:
        return f"the search ended with status {self.outcome.status}; so_far gives its partial value"


@dataclass(frozen=True, eq=False, repr=False)
class Outcome(Generic[T_co]):
    """The result of a search.

    `value` is the answer, and raises IncompleteSearch if a limit came first. So do `int(outcome)`, `bool(outcome)` and
    `outcome == 92`, which look at the value. `so_far` is what was found, whether or not the search is complete.
    """

    so_far: T_co
    status: Status
    statistics: Statistics
    details: Mapping[str, Any] = field(default_factory=dict)  #: of a built-in problem: its summary in JSON

    @property
    def complete(self) -> bool:
        """Whether the question was answered."""
        return self.status is Status.complete

    @property
    def value(self) -> T_co:
        """The answer. Raises IncompleteSearch unless the search is complete."""
        if not self.complete:
            raise IncompleteSearch(self)
        return self.so_far

    if not TYPE_CHECKING:

        def __getattr__(self, name):
            raise AttributeError(f"an Outcome has no {name!r}; the answer is its value, as in outcome.value.{name}")

    def __int__(self) -> int:
        if not isinstance(self.value, int):
            raise TypeError("only the outcome of a count is an integer; look at its value")
        return self.value

    def __bool__(self) -> bool:
        return bool(self.value)

    def __eq__(self, other: object) -> bool:
        return self.value == (other.value if isinstance(other, Outcome) else other)

    def __str__(self) -> str:
        if isinstance(self.so_far, int):
            return ("" if self.complete else ">=") + digits_of(self.so_far)
        return str(self.so_far) + ("" if self.complete else f" (partial: {self.status})")

    def __repr__(self) -> str:
        shown = digits_of(self.so_far) if isinstance(self.so_far, int) else repr(self.so_far)
        return f"Outcome(value={shown})" if self.complete else f"Outcome(so_far={shown}, status={self.status})"


@dataclass(slots=True)
class Solution:
    """The moves from the root, and the state that they lead to."""

    moves: list[Any]
    state: Any


@dataclass(frozen=True)
class Optimum(Generic[T_co]):
    """The best solution found. It is true if there is one, and is proved best only if its outcome is complete."""

    solution: T_co | None
    cost: Any = None  #: of that solution; None if there is none, or if the problem has no cost
    bound: Any = None  #: it is proved that no solution is better; None if nothing is proved

    def __bool__(self) -> bool:
        return self.solution is not None

    if not TYPE_CHECKING:

        def __getitem__(self, _):
            raise TypeError("an Optimum has a solution, a cost and a bound; write best.solution[...]")


class Solutions(Iterator[T]):
    """A search's solutions, each of which is looked for when it is asked for.

    If a limit other than the one on solutions ends the search, the iterator raises IncompleteSearch, so that a part
    of the solutions is not taken for all. Iterate over `so_far()` to end quietly.
    """

    def __init__(self, source: Generator[T, None, Outcome[int]]) -> None:
        self._source = source
        self._outcome: Outcome[int] | None = None
        self._accepts_part = False

    def __next__(self) -> T:
        try:
            return next(self._source)
        except StopIteration as end:
            if end.value is None:
                raise
            self._outcome = outcome = end.value
        if self._accepts_part or outcome.status in (Status.complete, Status.solution_limit):
            raise StopIteration
        raise IncompleteSearch(outcome)

    def so_far(self) -> Solutions[T]:
        """This iterator, which from now on simply ends at a limit."""
        self._accepts_part = True
        return self

    @property
    def outcome(self) -> Outcome[int] | None:
        """How many solutions there were, and why the search ended. It is None until then."""
        return self._outcome

    def close(self) -> None:
        """Ends the search, as dropping the iterator does."""
        self._source.close()


@dataclass(frozen=True)
class Progress:
    """How far a search has come. The last two are estimates, and None while there is none."""

    nodes: int
    nodes_per_second: float
    solutions: int
    best_cost: float | None
    fraction: float | None
    seconds_left: float | None


#: What can happen at one step of a search, in the order of the engine's `EventKind`.
EVENT_KINDS = ("node", "solution", "cut", "too_deep")


@dataclass(frozen=True)
class Event:
    """One step of a search, as an observer sees it."""

    kind: str  #: "node", "solution", "cut" or "too_deep"
    depth: int
    move: Any  #: None for the root
    state: Any  #: None unless a node was entered
    pruner: str  #: that cut


# Python refuses to convert between int and str beyond 4,300 digits, and a count may have more.
_PLAIN_DIGITS = 600


def integer_of(digits: str) -> int:
    if len(digits) < _PLAIN_DIGITS:
        return int(digits)
    import decimal

    return int(decimal.Decimal(digits))


def digits_of(number: int) -> str:
    if number.bit_length() < _PLAIN_DIGITS:
        return str(number)
    import decimal

    return str(decimal.Decimal(number))


def outcome_of(raw: RawOutcome, convert: Callable[[Any], T]) -> Outcome[T]:
    value, status, statistics = raw
    if "table" in statistics:
        statistics["table"] = TableStatistics(*statistics["table"])
    return Outcome(convert(value), Status(status), Statistics(**statistics))
