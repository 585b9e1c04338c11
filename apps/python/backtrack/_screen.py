"""Shows progress on `sys.stderr`."""

from __future__ import annotations

import sys

_WIPE = "\r\x1b[K"


class Screen:
    """Takes the engine's line of progress. A notebook can go back to the start of a line, but cannot erase it."""

    def __init__(self) -> None:
        self._stream = sys.stderr
        is_notebook = type(self._stream).__module__.startswith("ipykernel")
        try:
            self.is_terminal = is_notebook or self._stream.isatty()
        except (AttributeError, ValueError):  # there is no standard error, or it is closed
            self.is_terminal = False
        self._width = 0  # of the line that is shown

    def draw(self, text: str) -> None:
        if self._stream is None:
            return
        line = text.removeprefix(_WIPE)
        self._stream.write(("\r" + " " * self._width + "\r" if self._width else "") + line)
        self._stream.flush()
        self._width = 0 if line.endswith("\n") else len(line)

    def wipe(self) -> None:
        if self._width:
            self.draw("")
