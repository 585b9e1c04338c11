"""Saving a search, going on with it, and dividing it into shards."""

from __future__ import annotations

import _thread
import os
from collections.abc import Iterable, Mapping

from . import _core
from ._plan import seconds_of, whole

FilePath = str | os.PathLike[str]


def name_of(file: FilePath) -> bytes:
    name = os.fsencode(file)
    if b"\0" in name:
        raise ValueError("a file's name must not hold a null character")
    return name


def names_of(files: Iterable[FilePath]) -> list[bytes]:
    if isinstance(files, str | bytes | os.PathLike):
        raise TypeError("the shards must be a list of files")
    names = [name_of(each) for each in files]
    if not names:
        raise ValueError("there are no shards to merge")
    return names


class Checkpoint:
    """A file for `Search.checkpoint`, which is saved `every` so many seconds, at a limit, on Ctrl-C and at the end.

    `shard=(i, k)` makes the search part i, from 0, of k parts. `identity` says what is searched, such as `{"n": 16}`;
    a file that says otherwise is refused. So is one whose tree is seen to differ, but that takes only a sample.

    The first search locks the file until `close()`, or the end of a `with` block. Several searches may use one object
    in turn, if every run makes them in the same order.
    """

    _native: _core.Checkpoint | None

    def __init__(
        self,
        file: FilePath,
        *,
        every: float = 60,
        shard: tuple[int, int] | None = None,
        identity: Mapping[str, object] | None = None,
    ) -> None:
        if shard is not None:
            index, count = shard
            shard = (whole(index, "a shard's index", 32), whole(count, "the number of shards", 32))
        texts = {key: str(value) for key, value in (identity or {}).items()}
        self._hold(_core.Checkpoint.open(name_of(file), seconds_of(every), shard, texts))

    @classmethod
    def merge(cls, shards: Iterable[FilePath], file: FilePath | None = None, *, every: float = 60) -> Checkpoint:
        """All the finished shards of a search as one, with which the search gives its whole outcome.

        Raises CheckpointError if some are missing, unfinished, repeated or of another search. With `file`, the whole
        is saved there.
        """
        merged = cls.__new__(cls)
        merged._hold(
            _core.Checkpoint.merge(names_of(shards), None if file is None else name_of(file), seconds_of(every))
        )
        return merged

    @staticmethod
    def identity_of(file: FilePath) -> dict[str, str]:
        """The identity that `file` was made with."""
        return _core.Checkpoint.identity_of(name_of(file))

    def close(self) -> None:
        """Lets go of the file."""
        self._native = None

    def __enter__(self) -> Checkpoint:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _hold(self, native: _core.Checkpoint) -> None:
        self._native = native
        self._in_use = _thread.allocate_lock()

    def _lend(self) -> None:
        if self._native is None:
            raise ValueError("the checkpoint is closed")
        if not self._in_use.acquire(blocking=False):
            raise ValueError("the checkpoint is in use by another search")

    def _take_back(self, *, closes: bool) -> None:
        if closes:
            self.close()
        self._in_use.release()
