"""Rows of different lengths, held end to end in one array."""

import numpy as np

from wsd_tui.core.tables import Array


def runs(firsts: Array, lengths: Array) -> Array:
    """Several ranges of whole numbers, end to end."""
    ends = np.cumsum(lengths)
    numbers: Array = np.repeat(firsts - ends + lengths, lengths)
    return numbers + np.arange(len(numbers))


def gather(starts: Array, rows: Array) -> tuple[Array, Array]:
    """The positions of these rows' items, and how many each row has."""
    firsts = starts[rows].astype(np.intp)
    lengths = starts[rows + 1] - firsts
    return runs(firsts, lengths), lengths


def run_starts(ordered: Array) -> Array:
    """Where each run of equal values begins."""
    begins = np.ones(len(ordered), bool)
    np.not_equal(ordered[1:], ordered[:-1], out=begins[1:])
    return np.flatnonzero(begins)
