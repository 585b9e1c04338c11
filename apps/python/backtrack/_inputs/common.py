"""What the writers of instances share."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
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


def rows_of(table: Any, what: str) -> list[list[Any]]:
    """Of a list of lists, a NumPy array or a pandas frame."""
    table = table.to_numpy() if hasattr(table, "to_numpy") else table
    try:
        return [list(row) for row in (table.tolist() if hasattr(table, "tolist") else table)]
    except TypeError:
        raise TypeError(f"{what} must be a file, or rows of numbers") from None


def text_of(cell: Any) -> str:
    if hasattr(cell, "__index__"):
        return str(int(cell))
    if not hasattr(cell, "__float__"):
        raise TypeError(f"a cell must be a number, not {type(cell).__name__}")
    return repr(float(cell)).removesuffix(".0")


def lines_of(rows: Iterable[Iterable[Any]]) -> str:
    return "".join("\t".join(map(text_of, row)) + "\n" for row in rows)


def square(table: Any, what: str, advice: str) -> tuple[list[list[Any]], list[Any]]:
    """The rows of a square matrix, and their names: those of a frame, or else the numbers from 0."""
    rows = rows_of(table, what)
    if any(len(row) != len(rows) for row in rows):
        raise ValueError(f"{what} must be square{advice}")
    if not hasattr(table, "columns"):
        return rows, list(range(len(rows)))
    if list(table.columns) != list(table.index):
        raise ValueError(f"{what} must have the same labels on its rows as on its columns")
    return rows, list(table.index)


def settle(options: Options, input_format: str) -> None:
    if options.get("input_format") not in (None, input_format):
        raise ValueError(f"this instance cannot be read with input_format={options['input_format']!r}")
    options["input_format"] = input_format


def fixed_order(items: Iterable[Any]) -> list[Any]:
    """A set's own order differs from run to run, and a checkpoint needs the same input."""
    if not isinstance(items, set | frozenset):
        return list(items)
    try:
        return sorted(items)
    except TypeError:
        return sorted(items, key=repr)
