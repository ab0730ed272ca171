"""Named flat arrays: the one shape that all compiled data takes, so that it can be mapped."""

from bisect import bisect_left
from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import Any, Protocol
from zlib import crc32

import numpy as np
from numpy.typing import ArrayLike, NDArray

Array = NDArray[Any]
Tables = Mapping[str, Array]


class Cache(Protocol):
    """Keeps tables worked out from some data for as long as that data is unchanged."""

    def __call__(self, name: str, build: Callable[[], Tables]) -> Tables:
        """`name` ends in a version, such as `gloss-stems-1`: raise it when `build` changes."""


def memory_cache() -> Cache:
    kept: dict[str, Tables] = {}

    def cached(name: str, build: Callable[[], Tables]) -> Tables:
        if name not in kept:
            kept[name] = build()
        return kept[name]

    return cached


def boundaries(lengths: ArrayLike) -> Array:
    """Where each of several runs starts, and where the last one ends."""
    return np.concatenate([[0], np.cumsum(lengths, dtype=np.int64)]).astype(np.uint32)


def appended(earlier: Tables, columns: Tables) -> dict[str, Array]:
    """Each column, continuing the one of the same name in `earlier` if there is one."""
    return {
        name: np.concatenate([earlier.get(name, new[:0]), new]) for name, new in columns.items()
    }


def pack_strings(
    name: str, strings: Iterable[str], *, searchable: bool = False, after: Tables | None = None
) -> dict[str, Array]:
    """The tables that `Strings` reads, continuing those of the same name in `after`."""
    encoded = [string.encode(errors="replace") for string in strings]
    text = np.frombuffer(b"".join(encoded), np.uint8)
    lengths = np.fromiter(map(len, encoded), np.uint32, len(encoded))
    if after:
        text = np.concatenate([after[f"{name}.text"], text])
        lengths = np.concatenate([np.diff(after[f"{name}.starts"]), lengths])
    tables = {f"{name}.text": text, f"{name}.starts": boundaries(lengths)}
    if searchable:
        hashes = np.fromiter(map(crc32, encoded), np.uint32, len(encoded))
        if after:
            earlier = after[f"{name}.hashes"][np.argsort(after[f"{name}.rows"])]
            hashes = np.concatenate([earlier, hashes])
        rows = np.argsort(hashes, kind="stable").astype(np.uint32)
        tables |= {f"{name}.hashes": hashes[rows], f"{name}.rows": rows}
    return tables


class Strings:
    """A list of strings that are decoded only when asked for."""

    def __init__(self, tables: Tables, name: str) -> None:
        # A memoryview gives single items several times faster than an array does.
        self._text = tables[f"{name}.text"].data
        self._starts = tables[f"{name}.starts"].data
        if f"{name}.hashes" in tables:
            self._hashes = tables[f"{name}.hashes"].data
            self._rows = tables[f"{name}.rows"].data

    def __len__(self) -> int:
        return len(self._starts) - 1

    def __getitem__(self, row: int) -> str:
        return str(self._text[self._starts[row] : self._starts[row + 1]], "utf-8")

    def __iter__(self) -> Iterator[str]:
        return map(self.__getitem__, range(len(self)))

    def find_all(self, string: str) -> list[int]:
        """The rows that hold `string`, in order. Needs `searchable` tables."""
        encoded = string.encode(errors="replace")
        wanted, hashes, starts = crc32(encoded), self._hashes, self._starts
        found = []
        for position in range(bisect_left(hashes, wanted), len(hashes)):
            if hashes[position] != wanted:
                break
            row = self._rows[position]
            if self._text[starts[row] : starts[row + 1]] == encoded:
                found.append(row)
        return found

    def find(self, string: str) -> int | None:
        rows = self.find_all(string)
        return rows[0] if rows else None
