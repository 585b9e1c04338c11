"""The verbs of the command line, for the built-in problems."""

from __future__ import annotations

from collections.abc import Generator, Iterator
from contextlib import closing
from typing import Any, TypeVar

from ._driver import Request, offer_solver_to_minizinc
from ._inputs import Input, Record, input_of
from ._outcome import Optimum, Outcome, Solutions, Statistics, Status, TableStatistics, integer_of

T = TypeVar("T")


def request_for(
    verb: str, problem: str, arguments: tuple[Any, ...], options: dict[str, Any], result_format: str = "json"
) -> tuple[Request, Input]:
    if not isinstance(problem, str):
        raise TypeError(
            f"backtrack.{verb} takes the name of a built-in problem. For your own problem or model, use a goal of "
            "backtrack.search(...), or cp.solve or cp.explain"
        )
    problem = problem.replace("_", "-")
    if problem == "minizinc":
        offer_solver_to_minizinc()
    given = input_of(problem, arguments, options)
    # To the driver, the file "-" is the text that it is given.
    named = ["./-" if isinstance(each, str) and each == "-" else each for each in arguments]
    request = Request(verb, problem, named if given.text is None else ["-"], options, result_format)
    request.input = given.text.encode() if isinstance(given.text, str) else given.text
    request.reword = given.reword
    return request, given


def _outcome_of(summary: Record, value: T) -> Outcome[T]:
    table = summary.get("table")
    statistics = Statistics(
        nodes=int(summary["nodes"]),
        seconds=summary["seconds"],
        cuts={name: int(cuts) for name, cuts in summary.get("cuts", {}).items()},
        nodes_per_depth=[int(nodes) for nodes in summary.get("nodes_per_depth", ())],
        table=table and TableStatistics(table["name"], *(int(table[key]) for key in ("hits", "entries", "bytes"))),
        answers=[(limit, found, int(nodes)) for limit, found, nodes in summary.get("rounds", ())],
    )
    return Outcome(value, Status(summary["status"]), statistics, summary)


def _records(request: Request, several: str | None = None) -> Generator[Record, None, None]:
    """Raises ValueError at a faulty instance, and at a second one if there is advice for `several`."""
    finished = 0
    with closing(request.run()) as records:
        for record in records:
            if record["instance"] != finished:
                raise request.fault()
            if finished != 0 and several is not None:
                raise ValueError(f"the input has several instances; {several}")
            finished += record["type"] == "summary"
            yield record


def _only(request: Request, several: str) -> Record:
    return list(_records(request, several))[-1]


def _solved(given: Input, summary: Record) -> Outcome[Optimum[Any]]:
    solution = None if summary["solution"] is None else given.solution_of(summary)
    return _outcome_of(summary, Optimum(solution, summary.get("objective"), summary.get("bound")))


def _counted(summary: Record) -> Outcome[int]:
    return _outcome_of(summary, integer_of(summary["count"]))


def solve(problem: str, /, *arguments: Any, **options: Any) -> Outcome[Optimum[Any]]:
    """One solution of a built-in problem; the best one where it has a cost.

    `arguments` are its size, or its instance: a path, an open file or a Python object. `options` are those of the
    command line, as in `solve("tsp", distances, time_limit=10, path=True, from_=0)`. Bad input raises ValueError, and
    a reader's notes become warnings.
    """
    request, given = request_for("solve", problem, arguments, options)
    return _solved(given, _only(request, "solve_each answers them all"))


def count(problem: str, /, *arguments: Any, **options: Any) -> Outcome[int]:
    """The number of solutions of a built-in problem, as in `count("queens", 17)`. See `solve` for the arguments."""
    return _counted(_only(request_for("count", problem, arguments, options)[0], "count_each answers them all"))


def solve_each(problem: str, /, *arguments: Any, **options: Any) -> Iterator[Outcome[Optimum[Any]]]:
    """As `solve`, for each instance of a file in turn. They are spread over the threads."""
    request, given = request_for("solve", problem, arguments, options)
    return (_solved(given, summary) for summary in _records(request))


def count_each(problem: str, /, *arguments: Any, **options: Any) -> Iterator[Outcome[int]]:
    """As `count`, for each instance of a file, or for each of `sizes`."""
    return (_counted(summary) for summary in _records(request_for("count", problem, arguments, options)[0]))


def solutions(problem: str, /, *arguments: Any, **options: Any) -> Solutions[Any]:
    """The solutions of a built-in problem: the verb `list`. The search keeps only a little ahead of the iterator."""
    if options.get("checkpoint") is not None or options.get("merge") is not None:
        raise ValueError("solutions() takes no checkpoint and no shards")
    request, given = request_for("list", problem, arguments, {"progress": False, **options})

    def generate() -> Generator[Any, None, Outcome[int]]:
        for record in _records(request, "list them one at a time"):
            if record["type"] != "summary":
                yield given.solution_of(record)
        return _counted(record)

    return Solutions(generate())


def sample(problem: str, /, *arguments: Any, **options: Any) -> Outcome[list[Any]]:
    """A list of `samples` solutions of a built-in problem, each drawn from all with equal chances by `seed`."""
    request, given = request_for("sample", problem, arguments, options)
    *drawn, summary = _records(request, "sample them one at a time")
    return _outcome_of(summary, [given.solution_of(record) for record in drawn])


def explain(problem: str, /, *arguments: Any, **options: Any) -> Outcome[list[str] | None]:
    """For a "flatzinc" or "minizinc" model with no solution, a minimal set of constraints that conflict."""
    summary = _only(request_for("explain", problem, arguments, options)[0], "explain them one at a time")
    return _outcome_of(summary, summary["conflict"])


def problems() -> list[dict[str, Any]]:
    """A record for each strategy of each built-in problem, with its pruners, orderings and methods."""
    return list(Request("problems", "", (), {}, "json").run())
