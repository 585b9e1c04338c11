"""The results of the analyses, which print as the command line does, and show in a notebook."""

from __future__ import annotations

from functools import cached_property
from typing import Any, NamedTuple

from . import _core
from ._driver import Request
from ._outcome import EVENT_KINDS, Status

#: JSON has these as strings, since other languages would round them.
_COUNTS = ("nodes", "solutions", "cuts", "samples", "recounts", "recounted", "last_level", "hits", "entries", "bytes")


def _with_integers(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _with_integers(each) for key, each in value.items()}
    if isinstance(value, list):
        return [_with_integers(each) for each in value]
    return int(value) if isinstance(value, str) else value


class Report:
    """The base of the four results."""

    def __init__(self, request: Request) -> None:
        self._findings = request.findings

    def render(self, format: str = "text") -> str:
        """The command line's output in that format. An HTML page needs no other file."""
        if format not in _core.Format.__members__:
            raise ValueError(f"unknown format {format!r}; choose from: {', '.join(_core.Format.__members__)}")
        return "".join(each.render(_core.Format[format]) for each in self._findings)

    @cached_property
    def rows(self) -> list[dict[str, Any]]:
        """The records of the command line's JSON, with counts as integers."""
        import json

        rows = [json.loads(line) for line in self.render("json").split("\n") if line]
        for row in rows:
            del row["type"]
            row.update({key: _with_integers(row[key]) for key in (*_COUNTS, "nodes_per_depth") if key in row})
            if row.get("table"):
                row["table"].update({key: int(row["table"][key]) for key in _COUNTS if key in row["table"]})
        return rows

    def to_pandas(self) -> Any:
        """`rows` as a pandas frame. What is nested gets columns such as `cuts.lookahead`."""
        import pandas

        return pandas.json_normalize(self.rows)

    def __repr__(self) -> str:
        return self.render().rstrip("\n")

    def _repr_html_(self) -> str:
        import html

        return f"<pre>{html.escape(repr(self))}</pre>"


class _Page(Report):
    def _repr_html_(self) -> str:
        import html

        # The frame keeps the page's styles and scripts apart from the notebook's.
        style = "width: 100%; height: 640px; border: 0; resize: vertical"
        return f'<iframe sandbox="allow-scripts" style="{style}" srcdoc="{html.escape(self.render("html"))}"></iframe>'


class Comparison(_Page):
    """The result of `compare`. It renders as text, markdown, csv, json or html."""

    @property
    def has_disagreement(self) -> bool:
        """Whether some row's answer contradicts the others."""
        return any(row["disagrees"] for row in self.rows)


class CheckReport(Report):
    """The result of `check`, with a row for each strategy. It is true if no fault was found."""

    @property
    def findings(self) -> list[dict[str, Any]]:
        """Each has the `fault`, the guilty `part`, an `explanation`, and the `path` that shows it."""
        return [finding for row in self.rows for finding in row["findings"]]

    @property
    def exhaustive(self) -> bool:
        """Whether the whole tree was seen. If not, finding no fault proves nothing."""
        return all(row["exhaustive"] for row in self.rows)

    def __bool__(self) -> bool:
        return not self.findings


class Figure(NamedTuple):
    """An estimate with its 95% interval."""

    value: float
    low: float
    high: float


class Estimate(Report):
    """The result of `estimate`. For a file of several instances, see `rows`."""

    @property
    def nodes(self) -> Figure:
        """Of the whole run."""
        return Figure(**self._only("nodes"))

    @property
    def solutions(self) -> Figure | None:
        """None in an optimisation."""
        return self._figure("solutions")

    @property
    def seconds(self) -> Figure | None:
        """At the speed of a trial run."""
        return self._figure("seconds")

    @property
    def exact(self) -> bool:
        """Whether the trial run finished."""
        return bool(self._only("exact"))

    @property
    def warnings(self) -> list[str]:
        """Why the figures are not to be relied on, if they are not."""
        return list(self._only("warnings"))

    def _only(self, key: str) -> Any:
        if len(self.rows) != 1:
            raise ValueError("the input has several instances; see rows")
        return self.rows[0].get(key)

    def _figure(self, key: str) -> Figure | None:
        return None if self._only(key) is None else Figure(**self._only(key))


class Tree(_Page):
    """The result of `tree`. It renders as text, dot or html."""

    def __init__(self, request: Request) -> None:
        super().__init__(request)
        self._trees = request.trees

    @cached_property
    def rows(self) -> list[dict[str, Any]]:
        """The nodes and cuts that are shown, in the order of the search. The last three count what lies below."""
        keys = ("parent", "kind", "move", "state", "pruner", "nodes", "solutions", "cuts")
        return [
            {"tree": name, "id": number, **dict(zip(keys, row, strict=True)), "kind": EVENT_KINDS[row[1]]}
            for name, _, rows in self._trees
            for number, row in enumerate(rows)
        ]

    @property
    def status(self) -> Status:
        """Why the search ended; of several, the first that is not complete."""
        return next((Status(status) for _, status, _ in self._trees if status != "complete"), Status.complete)
