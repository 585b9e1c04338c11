"""Distances, places and time windows."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from .common import Input, Options, lines_of, rows_of, settle, square


def cities_input(cities: Any, options: Options, _: str) -> Input:
    if isinstance(cities, Mapping) or options.get("input_format") == "places":
        rows = rows_of(cities.values() if isinstance(cities, Mapping) else cities, "the places")
        names = list(
            cities if isinstance(cities, Mapping) else cities.index if hasattr(cities, "columns") else range(len(rows))
        )
        if {len(row) for row in rows} not in ({2}, {3}):
            raise ValueError("each place must have two coordinates, or each three")
        headings = ["lat", "lon"] if options.get("metric") == "great-circle" else ["x", "y", "z"][: len(rows[0])]
        settle(options, "places")
        text = "\t".join(headings) + "\n" + lines_of(rows)
    else:
        rows, names = square(cities, "a matrix of distances", '; for coordinates, add input_format="places"')
        settle(options, "matrix")
        text = lines_of(rows)
    for end in ("from_", "from", "to"):
        if options.get(end) is not None:
            if options[end] not in names:
                raise ValueError(f"{end} is {options[end]!r}, which is no city")
            options[end] = names.index(options[end]) + 1

    def reword(message: str) -> str:
        import re

        message = re.sub(r"\bline (\d+)", lambda at: f"row {int(at[1]) - first_line}", message)
        return re.sub(r"\bcity (\d+)", lambda at: f"city {names[int(at[1]) - 1]!r}", message)

    first_line = 2 if options["input_format"] == "places" else 1
    return Input(text, lambda record: [names[number - 1] for number in record["solution"]], reword)


def timed_places_input(times: Any, options: Options, _: str) -> Input:
    rows, names = square(times, "a matrix of travel times", "")
    windows = options.pop("windows", None)
    windows = [] if windows is None else rows_of(windows, "the windows")
    if len(windows) != len(rows) or any(len(window) != 2 for window in windows):
        raise ValueError("tsptw needs windows=[(earliest, latest), ...], with a pair for each place")
    return Input(
        f"{len(rows)}\n{lines_of(rows)}{lines_of(windows)}", lambda record: [names[at] for at in record["solution"]]
    )
