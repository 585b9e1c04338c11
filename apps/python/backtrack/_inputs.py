"""Writes Python's objects in the file formats of the built-in problems, and puts their names back into solutions."""

from __future__ import annotations

import os
from collections.abc import Callable, Hashable, Iterable, Mapping
from dataclasses import dataclass
from typing import Any

Record = Mapping[str, Any]
Options = dict[str, Any]


@dataclass
class Input:
    """An instance as the driver takes it."""

    text: str | bytes | None = None  # None if the arguments name a file, or the problem has none
    solution_of: Callable[[Record], Any] = lambda record: record["solution"]
    reword: Callable[[str], str] = str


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
        advice = (
            "" if len(given.split()) > 1 else f"\n(no file is called {given[:100]!r}, so that was read as a puzzle)"
        )
        return Input(given + "\n", reword=lambda message: message + advice)
    if hasattr(given, "read"):
        return _as_in_file(problem, given.read())
    return _WRITERS[problem](given, options, problem)


def _as_in_file(problem: str, text: str | bytes | None) -> Input:
    if problem == "coloring":
        return Input(text, lambda record: dict(zip(record["vertices"], record["solution"], strict=True)))
    return Input(text)


def _rows_of(table: Any, what: str) -> list[list[Any]]:
    """Of a list of lists, a NumPy array or a pandas frame."""
    table = table.to_numpy() if hasattr(table, "to_numpy") else table
    try:
        return [list(row) for row in (table.tolist() if hasattr(table, "tolist") else table)]
    except TypeError:
        raise TypeError(f"{what} must be a file, or rows of numbers") from None


def _number(cell: Any) -> str:
    if hasattr(cell, "__index__"):
        return str(int(cell))
    if not hasattr(cell, "__float__"):
        raise TypeError(f"a cell must be a number, not {type(cell).__name__}")
    return repr(float(cell)).removesuffix(".0")


def _lines(rows: Iterable[Iterable[Any]]) -> str:
    return "".join("\t".join(map(_number, row)) + "\n" for row in rows)


def _square(table: Any, what: str, advice: str) -> tuple[list[list[Any]], list[Any]]:
    """The rows of a square matrix, and their names: those of a frame, or else the numbers from 0."""
    rows = _rows_of(table, what)
    if any(len(row) != len(rows) for row in rows):
        raise ValueError(f"{what} must be square{advice}")
    if not hasattr(table, "columns"):
        return rows, list(range(len(rows)))
    if list(table.columns) != list(table.index):
        raise ValueError(f"{what} must have the same labels on its rows as on its columns")
    return rows, list(table.index)


def _settle(options: Options, input_format: str) -> None:
    if options.get("input_format") not in (None, input_format):
        raise ValueError(f"this instance cannot be read with input_format={options['input_format']!r}")
    options["input_format"] = input_format


def _graph(graph: Any, options: Options, problem: str) -> Input:
    if hasattr(graph, "shape"):
        rows, names = _square(graph, "an adjacency matrix", "; for an array of edges, give its tolist()")
        _settle(options, "adjacency-matrix")
        text = _lines(rows)
    else:
        vertices, edges = _vertices_and_edges(graph)
        numbers = {name: number for number, name in enumerate(dict.fromkeys(vertices), 1)}
        kind = "a" if hasattr(graph, "is_directed") and graph.is_directed() else "e"
        pairs = ((numbers[one], numbers[other]) for one, other in edges)
        distinct = dict.fromkeys(pairs if kind == "a" else (tuple(sorted(pair)) for pair in pairs))
        lines = [f"{kind} {one} {other}\n" for one, other in distinct]
        _settle(options, "dimacs")
        text, names = f"p edge {len(numbers)} {len(lines)}\n" + "".join(lines), list(numbers)
    if problem == "coloring":
        return Input(text, lambda record: dict(zip(names, record["solution"], strict=True)))
    # That a file's edges have directions is worth a note, since its author may not have meant them.
    return Input(
        text,
        lambda record: [names[number - 1] for number in record["solution"]],
        lambda message: "" if message.startswith("followed the directions") else message,
    )


def _vertices_and_edges(graph: Any) -> tuple[list[Hashable], list[Any]]:
    if hasattr(graph, "nodes") and hasattr(graph, "edges"):
        return list(graph.nodes), list(graph.edges())
    if isinstance(graph, Mapping):
        edges = [(one, other) for one, others in graph.items() for other in _fixed_order(others)]
        return [*graph, *(other for _, other in edges)], edges
    edges = _fixed_order(graph) if isinstance(graph, Iterable) else [graph]
    if not all(isinstance(edge, tuple | list) and len(edge) == 2 for edge in edges):
        raise TypeError(
            "a graph must be a file, a networkx graph, a NumPy matrix, a dict of neighbours or a list of pairs"
        )
    return [end for edge in edges for end in edge], edges


def _fixed_order(items: Iterable[Any]) -> list[Any]:
    """A set's own order differs from run to run, and a checkpoint needs the same input."""
    if not isinstance(items, set | frozenset):
        return list(items)
    try:
        return sorted(items)
    except TypeError:
        return sorted(items, key=repr)


def _cities(cities: Any, options: Options, _: str) -> Input:
    if isinstance(cities, Mapping) or options.get("input_format") == "places":
        rows = _rows_of(cities.values() if isinstance(cities, Mapping) else cities, "the places")
        names = list(
            cities if isinstance(cities, Mapping) else cities.index if hasattr(cities, "columns") else range(len(rows))
        )
        if {len(row) for row in rows} not in ({2}, {3}):
            raise ValueError("each place must have two coordinates, or each three")
        headings = ["lat", "lon"] if options.get("metric") == "great-circle" else ["x", "y", "z"][: len(rows[0])]
        _settle(options, "places")
        text = "\t".join(headings) + "\n" + _lines(rows)
    else:
        rows, names = _square(cities, "a matrix of distances", '; for coordinates, add input_format="places"')
        _settle(options, "matrix")
        text = _lines(rows)
    for end in ("from_", "from", "to"):
        if options.get(end) is not None:
            if options[end] not in names:
                raise ValueError(f"{end} is {options[end]!r}, which is no city")
            options[end] = names.index(options[end]) + 1
    return Input(text, lambda record: [names[number - 1] for number in record["solution"]])


def _timed_places(times: Any, options: Options, _: str) -> Input:
    rows, names = _square(times, "a matrix of travel times", "")
    windows = options.pop("windows", None)
    windows = [] if windows is None else _rows_of(windows, "the windows")
    if len(windows) != len(rows) or any(len(window) != 2 for window in windows):
        raise ValueError("tsptw needs windows=[(earliest, latest), ...], with a pair for each place")
    return Input(
        f"{len(rows)}\n{_lines(rows)}{_lines(windows)}", lambda record: [names[at] for at in record["solution"]]
    )


def _grid(grid: Any, _: Options, problem: str) -> Input:
    rows = [[cell or 0 for cell in row] for row in _rows_of(grid, "a grid")]

    def filled(record: Record) -> list[list[int]]:
        cells = [int(cell) for cell in (record["solution"].split() if len(rows) > 9 else record["solution"])]
        return [cells[start : start + len(rows)] for start in range(0, len(cells), len(rows))]

    if problem == "tiles":
        return Input(_lines(rows))
    if any(len(row) != len(rows) for row in rows):
        raise ValueError("a Sudoku must be square")
    return Input(_lines(rows), filled)


def _cover(sets: Any, options: Options, _: str) -> Input:
    if hasattr(sets, "shape"):
        rows = _rows_of(sets, "a matrix of options")
        if any(cell not in (0, 1) for row in rows for cell in row):
            raise ValueError("a matrix of options must hold only 0 and 1; for rows of items, give its tolist()")
        columns = list(getattr(sets, "columns", range(sets.shape[1])))
        options.setdefault("primary", [each for each in columns if each not in (options.get("secondary") or ())])
        held = [[item for item, cell in zip(columns, row, strict=True) if cell] for row in rows]
        sets = dict(zip(sets.index, held, strict=True)) if hasattr(sets, "columns") else held
    if isinstance(sets, set | frozenset) or not isinstance(sets, Iterable):
        raise TypeError("the options of an exact cover must be a file, a list of sets, or a dict of sets")
    keyed = {
        key: dict(each) if isinstance(each, Mapping) else _without_colors(key, each)
        for key, each in (sets.items() if isinstance(sets, Mapping) else enumerate(sets))
    }
    secondary = dict.fromkeys(_fixed_order(options.pop("secondary", None) or ()))
    primary = options.pop("primary", None)
    if primary is None:
        primary = [item for each in keyed.values() for item in each if item not in secondary]
    if not isinstance(primary, Mapping):
        primary = dict.fromkeys(_fixed_order(primary), 1)
    if both := [item for item in secondary if item in primary]:
        raise ValueError(f"the item {both[0]!r} is both primary and secondary")
    items = [*primary, *secondary]
    words = {item: f"i{number}" for number, item in enumerate(items)}
    colors: dict[Hashable, int] = {}

    def word(item: Hashable, color: Hashable = None) -> str:
        if item not in words:
            raise ValueError(f"the item {item!r} is neither primary nor secondary")
        return words[item] if color is None else f"{words[item]}:{colors.setdefault(color, len(colors))}"

    def times(count: Any) -> str:
        return "" if count == 1 else ":".join(map(_number, count if isinstance(count, Iterable) else [count])) + "|"

    costs = options.pop("costs", None)
    if costs is not None and len(costs) != len(keyed):
        raise ValueError("there must be a cost for each option")
    cost_of = costs if costs is None or isinstance(costs, Mapping) else dict(zip(keyed, costs, strict=True))
    keys = [key for key in keyed if keyed[key]]  # the reader would pass over an empty line
    lines = [
        " ".join([*(times(primary[item]) + word(item) for item in primary), "|", *map(word, secondary)]).removesuffix(
            " |"
        )
    ]
    for key in keys:
        cost = "" if cost_of is None else f" |{_number(cost_of[key])}"
        lines.append(" ".join(word(item, color) for item, color in keyed[key].items()) + cost)
    if not primary:
        raise ValueError("an exact cover needs at least one primary item")
    if options.get("symmetry") is not None:
        options["symmetry"] = [" | ".join(" ".join(map(word, cycle)) for cycle in each) for each in options["symmetry"]]
    _settle(options, "dlx")

    def reword(message: str) -> str:
        import re

        message = re.sub(
            r"^line (\d+)", lambda at: f"option {keys[int(at[1]) - 2]!r}" if at[1] != "1" else "items", message
        )
        return re.sub(
            r"(?<!\w)'?i(\d+)\b'?",
            lambda item: repr(items[int(item[1])]) if int(item[1]) < len(items) else item[0],
            message,
        )

    return Input("\n".join(lines) + "\n", lambda record: [keys[at] for at in record["options"]], reword)


def _without_colors(key: Hashable, items: Any) -> dict[Hashable, None]:
    if not isinstance(items, Iterable):
        raise TypeError(f"the option {key!r} must be a set of items, not {type(items).__name__}")
    listed = _fixed_order(items)
    if len(set(listed)) != len(listed):
        raise ValueError(f"the option {key!r} holds an item twice; a matrix of 0 and 1 must be a NumPy array")
    return dict.fromkeys(listed)


def _only_files(_: Any, __: Options, problem: str) -> Input:
    raise TypeError(f"{problem} takes the name of a file, or an open one")


_WRITERS: dict[str, Callable[[Any, Options, str], Input]] = {
    "clique": _graph,
    "coloring": _graph,
    "exact-cover": _cover,
    "flatzinc": _only_files,
    "hamilton": _graph,
    "sudoku": _grid,
    "tiles": _grid,
    "tsp": _cities,
    "tsptw": _timed_places,
}
