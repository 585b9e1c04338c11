"""The options of an exact cover, in the format of Knuth's DLX. Item k is called `ik` there."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Mapping
from typing import Any

from .common import Input, Options, fixed_order, rows_of, settle, text_of

Colored = dict[Hashable, Hashable]  # an option's items, each with its colour or None


def cover_input(sets: Any, options: Options, _: str) -> Input:
    secondary = dict.fromkeys(fixed_order(options.pop("secondary", None) or ()))
    primary = options.pop("primary", None)
    if hasattr(sets, "shape"):
        sets, columns = _sets_in_matrix(sets)
        primary = [each for each in columns if each not in secondary] if primary is None else primary
    keyed = _keyed(sets)
    if primary is None:
        primary = [item for each in keyed.values() for item in each if item not in secondary]
    if not isinstance(primary, Mapping):
        primary = dict.fromkeys(fixed_order(primary), 1)
    if not primary:
        raise ValueError("an exact cover needs at least one primary item")
    if both := [item for item in secondary if item in primary]:
        raise ValueError(f"the item {both[0]!r} is both primary and secondary")

    names = _Names([*primary, *secondary], [key for key in keyed if keyed[key]])  # an empty line would be passed over
    costs = _costs_of(options.pop("costs", None), list(keyed))
    heading = [_multiplicity(times) + names.word(item) for item, times in primary.items()]
    lines = [" ".join([*heading, "|", *map(names.word, secondary)] if secondary else heading)]
    for key in names.keys:
        lines.append(" ".join(names.word(*held) for held in keyed[key].items()) + costs.get(key, ""))
    if options.get("symmetry") is not None:
        options["symmetry"] = [
            " | ".join(" ".join(map(names.word, cycle)) for cycle in each) for each in options["symmetry"]
        ]
    settle(options, "dlx")
    return Input("\n".join(lines) + "\n", lambda record: [names.keys[at] for at in record["options"]], names.reword)


class _Names:
    """Between the user's items, colours and keys of options, and the file's words and lines."""

    def __init__(self, items: list[Hashable], keys: list[Hashable]) -> None:
        self.keys = keys
        self._items = items
        self._words = {item: f"i{number}" for number, item in enumerate(items)}
        self._colors: dict[Hashable, int] = {}

    def word(self, item: Hashable, color: Hashable = None) -> str:
        if item not in self._words:
            raise ValueError(f"the item {item!r} is neither primary nor secondary")
        return self._words[item] + ("" if color is None else f":{self._colors.setdefault(color, len(self._colors))}")

    def reword(self, message: str) -> str:
        import re

        def spell(match: re.Match[str]) -> str:
            if match["line"]:
                return "the items" if match["line"] == "1" else f"option {self.keys[int(match['line']) - 2]!r}"
            return repr(self._items[int(match["item"])]) if int(match["item"]) < len(self._items) else match[0]

        return re.sub(r"\bline (?P<line>\d+)|(?<!\w)'?i(?P<item>\d+)\b'?", spell, message)


def _sets_in_matrix(matrix: Any) -> tuple[Any, list[Hashable]]:
    """The options of a NumPy array or a pandas frame, and its items."""
    rows = rows_of(matrix, "a matrix of options")
    if any(cell not in (0, 1) for row in rows for cell in row):
        raise ValueError("a matrix of options must hold only 0 and 1; for rows of items, give its tolist()")
    columns: list[Hashable] = list(getattr(matrix, "columns", range(matrix.shape[1])))
    held = [[item for item, cell in zip(columns, row, strict=True) if cell] for row in rows]
    if not hasattr(matrix, "columns"):
        return held, columns
    if not (matrix.index.is_unique and matrix.columns.is_unique):
        raise ValueError("a frame of options must have no label twice")
    return dict(zip(matrix.index, held, strict=True)), columns


def _keyed(sets: Any) -> dict[Hashable, Colored]:
    if isinstance(sets, set | frozenset) or not isinstance(sets, Iterable):
        raise TypeError("the options of an exact cover must be a file, a list of sets, or a dict of sets")
    return {key: _colored(key, each) for key, each in (sets.items() if isinstance(sets, Mapping) else enumerate(sets))}


def _colored(key: Hashable, items: Any) -> Colored:
    if isinstance(items, Mapping):
        return dict(items)
    if not isinstance(items, Iterable):
        raise TypeError(f"the option {key!r} must be a set of items, not {type(items).__name__}")
    listed = fixed_order(items)
    if len(set(listed)) != len(listed):
        raise ValueError(f"the option {key!r} holds an item twice; a matrix of 0 and 1 must be a NumPy array")
    return dict.fromkeys(listed)


def _multiplicity(times: Any) -> str:
    ends = list(times) if isinstance(times, Iterable) else [times]
    if len(ends) not in (1, 2):
        raise ValueError("a primary item is held a number of times, or (least, most) times")
    return "" if ends == [1] else ":".join(map(text_of, ends)) + "|"


def _costs_of(costs: Any, keys: list[Hashable]) -> dict[Hashable, str]:
    """What ends the line of each option."""
    if costs is None:
        return {}
    by_key = dict(costs.items() if hasattr(costs, "items") else zip(keys, costs, strict=False))
    if len(costs) != len(keys) or by_key.keys() != set(keys):
        raise ValueError("there must be one cost for each option")
    if not all(cost >= 0 and cost % 1 == 0 for cost in by_key.values()):
        raise ValueError("the costs of an exact cover must be whole numbers of 0 or more")
    return {key: f" |{text_of(cost)}" for key, cost in by_key.items()}
