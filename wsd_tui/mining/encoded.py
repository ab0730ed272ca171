"""Concordance lines as the shipped encoder reads them. No sense or gloss is consulted."""

from collections.abc import Sequence

import numpy as np

from wsd_tui.algorithms.neural.networks import shared_networks
from wsd_tui.algorithms.neural.threads import in_parallel
from wsd_tui.core.progress import report
from wsd_tui.core.tables import Array
from wsd_tui.engine.resources import algorithms_cache
from wsd_tui.mining.concordance import Occurrence

REACH = 12  # tokens on each side


def encoded_vectors(lines: Sequence[Occurrence]) -> Array:
    """How the word is used in each line."""
    networks = shared_networks(algorithms_cache())
    vectors: list[Array] = []

    def encode(line: Occurrence) -> Array:
        span = len(line.left), len(line.left + line.word)
        return networks.word_in(line.left + line.word + line.right, span, REACH)

    for vector in in_parallel(encode, lines):
        report("Reading the lines", len(vectors), len(lines))
        vectors.append(vector)
    report("")
    return np.array(vectors, np.float64)
