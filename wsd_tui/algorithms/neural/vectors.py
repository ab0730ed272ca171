"""The shipped sense vectors, found by sense key so that they serve other wordnets too."""

from collections.abc import Sequence
from hashlib import blake2b

import numpy as np

from wsd_tui.algorithms.neural.inputs import WEIGHTS
from wsd_tui.algorithms.neural.packing import PackedRows, mapped
from wsd_tui.core.tables import Array


class SenseVectors:
    def __init__(self) -> None:
        self._keys, self._rows = (mapped(WEIGHTS / f"senses.{n}.npy") for n in ("keys", "rows"))
        self._vectors = PackedRows(WEIGHTS / "senses")

    def lookup(self, keys: Sequence[str]) -> tuple[Array, Array]:
        """A row for each key, and which of the rows are real."""
        wanted = digests(keys)
        places = self._keys.searchsorted(wanted) % len(self._keys)
        return self._vectors[self._rows[places]], self._keys[places] == wanted


def digests(keys: Sequence[str]) -> Array:
    joined = b"".join([blake2b(key.encode(), digest_size=8).digest() for key in keys])
    return np.frombuffer(joined, "<u8")
