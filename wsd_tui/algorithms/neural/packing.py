"""Matrices at four bits a number, which is how all large weights ship."""

from pathlib import Path

import numpy as np

from wsd_tui.core.tables import Array, Tables

PARTS = ("codes", "scales", "places", "outliers")
BLOCK = 64  # numbers that share a scale
# The 16 values that best stand in for a normally distributed number (Lloyd and Max).
_HALF = np.array([0.1284, 0.3881, 0.6568, 0.9424, 1.2562, 1.6181, 2.0690, 2.7326], np.float32)
LEVELS = np.concatenate([-_HALF[::-1], _HALF])
_PAIRS = LEVELS[np.stack(np.divmod(np.arange(256), 16), 1)]
# With larger integers, processors that lack VNNI overflow when they add two products.
_LARGEST_WEIGHT = 64


def unpack(codes: Array, scales: Array, places: Array, outliers: Array) -> Array:
    """Each row's few largest numbers are kept apart, or they would leave the others no bits."""
    blocks = _PAIRS.take(codes, axis=0).reshape(*scales.shape, BLOCK)
    blocks *= scales[..., None].astype(np.float32)
    rows: Array = blocks.reshape(*codes.shape[:-1], -1)
    if places.size:
        np.put_along_axis(rows, places, outliers, axis=-1)
    return rows


def as_integers(name: str, weights: Array) -> dict[str, Array]:
    """A layer's weights, one row an output, as the graph's integer multiplication takes them."""
    steps = np.abs(weights).max(1) / _LARGEST_WEIGHT
    integers = np.rint(weights / steps[:, None]).astype(np.int8)
    return {f"{name}.integers": np.ascontiguousarray(integers.T), f"{name}.steps": steps}


def expand_layers(files: list[Path]) -> Tables:
    """Eight-bit multiplication is twice as fast as four-bit, but would be too large to ship."""
    tables: dict[str, Array] = {}
    for file in files:
        with np.load(file) as packed:
            for name in [key.removesuffix(".codes") for key in packed if key.endswith(".codes")]:
                weights = unpack(*(packed[f"{name}.{part}"] for part in PARTS))
                tables |= as_integers(name, weights * packed[f"{name}.balance"])
    return tables


class PackedRows:
    """A matrix of which only a few rows are needed at a time."""

    def __init__(self, stem: Path) -> None:
        *self._parts, self._centre = (mapped(f"{stem}.{part}.npy") for part in (*PARTS, "centre"))

    def __getitem__(self, rows: Array) -> Array:
        return np.asarray(unpack(*[part[rows] for part in self._parts]) + self._centre)


def mapped(file: str | Path) -> Array:
    return np.asarray(np.load(file, mmap_mode="r"))
