"""Writes Python's objects in the file formats of the built-in problems, and puts their names back into solutions."""

from __future__ import annotations

import os
from collections.abc import Callable
from typing import Any

from .cities import cities_input, timed_places_input
from .common import Input, Options, Record, lines_of, rows_of
from .cover import cover_input
from .graphs import graph_input

__all__ = ["Input", "Record", "input_of"]


def input_of(problem: str, arguments: tuple[Any, ...], options: Options) -> Input:
    """Takes the keywords that describe the instance out of `options`, and puts in those that its reader needs."""
    if problem == "queens" and not isinstance(options.get("place"), str | None):
        options["place"] = [each if isinstance(each, str) else [1 + at for at in each] for each in options["place"]]
    if problem not in _WRITERS or not arguments:
        return Input()
    given = arguments[0]
    is_puzzle = problem in ("sudoku", "tiles") and isinstance(given, str) and not os.path.exists(given)
    if isinstance(given, str | os.PathLike) and not is_puzzle:
        return _as_in_file(problem, None)
    if len(arguments) > 1:
        raise TypeError(f"{problem} takes one instance, unless they are files; give the options as keywords")
    if is_puzzle:
        may_be_name = "\n" not in given and any(each.islower() and each != "x" for each in given)
        advice = f"\n(no file is called {given[:100]!r}, so that was read as a puzzle)" if may_be_name else ""
        return Input(given + "\n", reword=lambda message: message + advice)
    if hasattr(given, "read"):
        return _as_in_file(problem, given.read())
    return _WRITERS[problem](given, options, problem)


def _as_in_file(problem: str, text: str | bytes | None) -> Input:
    if problem == "coloring":
        return Input(text, lambda record: dict(zip(record["vertices"], record["solution"], strict=True)))
    return Input(text)


def grid_input(grid: Any, _: Options, problem: str) -> Input:
    rows = [[cell or 0 for cell in row] for row in rows_of(grid, "a grid")]

    def filled(record: Record) -> list[list[int]]:
        cells = [int(cell) for cell in (record["solution"].split() if len(rows) > 9 else record["solution"])]
        return [cells[start : start + len(rows)] for start in range(0, len(cells), len(rows))]

    if problem == "tiles":
        return Input(lines_of(rows))
    if any(len(row) != len(rows) for row in rows):
        raise ValueError("a Sudoku must be square")
    return Input(lines_of(rows), filled)


def _only_files(_: Any, __: Options, problem: str) -> Input:
    raise TypeError(f"{problem} takes the name of a file, or an open one")


_WRITERS: dict[str, Callable[[Any, Options, str], Input]] = {
    "clique": graph_input,
    "coloring": graph_input,
    "exact-cover": cover_input,
    "flatzinc": _only_files,
    "hamilton": graph_input,
    "sudoku": grid_input,
    "tiles": grid_input,
    "tsp": cities_input,
    "tsptw": timed_places_input,
}
