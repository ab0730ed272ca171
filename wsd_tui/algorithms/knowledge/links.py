"""Links between concepts, arranged so that each concept's are found at once."""

from collections.abc import Iterable, Sequence

import numpy as np

from wsd_tui.algorithms.knowledge.arrays import run_starts
from wsd_tui.core.tables import Array, Tables, boundaries


def compile_links(
    concepts: int, groups: Sequence[tuple[Array, Array, Array | float]]
) -> dict[str, Array]:
    """From groups of (sources, ends, weights). Links between the same pair add up to one."""
    pairs = np.concatenate([sources.astype(np.int64) << 32 | ends for sources, ends, _ in groups])
    weights = np.concatenate([np.broadcast_to(weight, len(ends)) for _, ends, weight in groups])
    order = np.argsort(pairs, kind="stable")
    order = order[(pairs >> 32 != pairs & 0xFFFFFFFF)[order]]
    firsts = run_starts(pairs[order])
    merged = pairs[order[firsts]]
    return {
        "starts": boundaries(np.bincount(merged >> 32, minlength=concepts)),
        "ends": (merged & 0xFFFFFFFF).astype(np.int32),
        "weights": np.add.reduceat(weights[order], firsts).astype(np.float32),
    }


class Links:
    def __init__(self, tables: Tables) -> None:
        self._starts, self._ends = tables["starts"].data, tables["ends"].data

    def __getitem__(self, concept: int) -> Iterable[int]:
        return self._ends[self._starts[concept] : self._starts[concept + 1]]
