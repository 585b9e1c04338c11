"""Turns keywords into the arguments of the command line's driver, and takes what that says."""

from __future__ import annotations

import os
import warnings
from collections.abc import Callable, Generator, Iterable, Iterator, Mapping
from typing import Any

from . import _core
from ._checkpoint import name_of, names_of
from ._methods import Method
from ._plan import seconds_of
from ._screen import Screen

_EXIT_ERROR = 2

#: What these choose is settled by the functions' results.
_REFUSED = ("format", "output", "help", "version", "mpi", "no_mpi")
_REPEATED = ("row", "place", "symmetry")
_TIMES = ("time_limit", "checkpoint_every")
_NEGATED = {"progress": "--no-progress"}


def word_of(value: object) -> bytes:
    if isinstance(value, str | os.PathLike):
        return name_of(value)
    if isinstance(value, Method):
        if vars(value) != vars(type(value)()):
            raise ValueError(f"here a method takes no arguments: write {type(value).__name__}()")
        return value.name.encode()
    if isinstance(value, Iterable) and not isinstance(value, bytes):
        return b",".join(map(word_of, value))
    if isinstance(value, float):
        import decimal

        return format(decimal.Decimal(str(value)), "f").removesuffix(".0").encode()  # with no exponent
    if hasattr(value, "__float__") and not isinstance(value, bool):
        return str(value).encode()
    raise TypeError(f"an argument must be a number, a string, a path or a list of those, not {type(value).__name__}")


def _value_of(name: str, value: Any) -> bytes:
    if isinstance(value, str):
        return word_of(value)
    if name in _TIMES:
        return f"{seconds_of(value):.9f}s".encode()
    if name == "shard":
        return word_of(value).replace(b",", b"/")
    if name == "prune":
        return word_of(value) or b"none"
    return word_of(value)


def words_of(options: Mapping[str, Any]) -> Iterator[bytes]:
    """The command line's options for some keywords. `from_` is `--from`, and None is the default."""
    for keyword, value in options.items():
        name = keyword.rstrip("_")
        if name in _REFUSED or not name.isidentifier():
            raise TypeError(f"the option {keyword} serves only the command line")
        option = "--" + name.replace("_", "-")
        if value is True:
            yield option.encode()
        elif value is False and name in _NEGATED:
            yield _NEGATED[name].encode()
        elif value is not None and value is not False:
            for each in value if name in _REPEATED and not isinstance(value, str) else [value]:
                yield option.encode() + b"=" + _value_of(name, each)


def as_keywords(message: str) -> str:
    """A message of the driver, with its options spelt as keywords."""
    import keyword
    import re

    def spell(match: re.Match[str]) -> str:
        name = match[1].replace("-", "_")
        return name + "_" if keyword.iskeyword(name) else name

    message = re.sub(r"^backtrack: ", "", message.strip(), flags=re.MULTILINE).replace(" (see --help)", "")
    message = re.sub(rf", --({'|'.join(_REFUSED).replace('_', '-')})\b(?![-\w])", "", message)
    message = re.sub(r"(unknown option '[^'=]*)=[^']*'", r"\1'", message)
    return re.sub(r"(?<![-\w])--([a-z][a-z-]*)", spell, message)


def offer_solver_to_minizinc() -> None:
    """MiniZinc flattens a model for the globals that our configuration names, which it must be able to find."""
    own = os.path.join(os.path.dirname(__file__), "minizinc", "solvers")
    folders = [each for each in os.environ.get("MZN_SOLVER_PATH", "").split(os.pathsep) if each]
    if own not in folders:
        os.environ["MZN_SOLVER_PATH"] = os.pathsep.join([*folders, own])


class Request:
    """One run of the driver. The compiled module reads its attributes, and gives its methods the results."""

    def __init__(
        self, verb: str, problem: str, positional: Iterable[object], options: Mapping[str, Any], result_format: str
    ) -> None:
        options = dict(options)
        shards = options.pop("merge", None)
        self.shards = [] if shards is None else names_of(shards)
        self.arguments = [verb.encode(), *([word_of(problem)] if problem else []), f"--format={result_format}".encode()]
        self.arguments += [*words_of(options), b"--", *map(word_of, positional)]
        self.saves = options.get("checkpoint") is not None
        self.input: bytes | None = None
        self.screen = Screen()
        self.reword: Callable[[str], str] = str  # puts the user's names into a message about the input
        self.findings: list[_core.Findings] = []
        self.trees: list[tuple[str, str, list[tuple[Any, ...]]]] = []
        self._output: list[str] = []
        self._remarks: list[str] = []

    def write(self, text: str) -> None:
        self._output.append(text)

    def remark(self, text: str) -> None:
        if text and (reworded := self.reword(as_keywords(text))):
            self._remarks.append(reworded)

    def take(self, findings: _core.Findings) -> None:
        self.findings.append(findings)

    def take_tree(self, name: str, status: str, rows: list[tuple[Any, ...]]) -> None:
        self.trees.append((name, status, rows))

    def fault(self) -> ValueError:
        """What the driver has said about faults in the input."""
        return ValueError("\n".join(self._remarks))

    def run(self) -> Generator[dict[str, Any], None, None]:
        """Runs a built-in problem, and gives each record of its JSON as it comes."""
        import json

        run = _core.BuiltInRun(self, self.saves)
        try:
            exit_status = None
            while exit_status is None:
                try:
                    exit_status = run.step()
                except ValueError as error:
                    raise ValueError(self.reword(as_keywords(str(error)))) from None
                lines, self._output = "".join(self._output).rstrip("\n"), []
                if lines:
                    self.screen.wipe()
                    yield from json.loads("[" + lines.replace("\n", ",") + "]")
        finally:
            run.close()
            self.screen.wipe()
        if exit_status == _EXIT_ERROR:
            raise self.fault()
        for note in self._remarks:
            warn(note)


def warn(note: str) -> None:
    """Blames the line that called the package."""
    import sys

    level, frame = 1, sys._getframe()
    while frame.f_back is not None and str(frame.f_globals.get("__package__")).split(".")[0] == __package__:
        level, frame = level + 1, frame.f_back
    warnings.warn(note, stacklevel=level)
