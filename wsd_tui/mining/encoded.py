"""Concordance lines as the shipped encoder reads them. No sense or gloss is consulted."""

import re
from collections.abc import Sequence

import numpy as np

from wsd_tui.algorithms.neural.networks import shared_networks
from wsd_tui.core.progress import report
from wsd_tui.core.tables import Array
from wsd_tui.engine.resources import algorithms_cache
from wsd_tui.mining.concordance import Occurrence

REACH = 12  # tokens on each side
_TOKEN = re.compile(r"\w+|\S")


def encoded_vectors(lines: Sequence[Occurrence]) -> Array:
    """How the word is used in each line."""
    networks, vectors = shared_networks(algorithms_cache()), []
    for done, line in enumerate(lines):
        report("Reading the lines", done, len(lines))
        text, start = line.left + line.word + line.right, len(line.left)
        end = start + len(line.word)
        before = [token.span() for token in _TOKEN.finditer(text, 0, start)][-REACH:]
        after = [token.span() for token in _TOKEN.finditer(text, end)][:REACH]
        pieces = networks.split(text, [*before, (start, end), *after])
        vectors.append(networks.words(np.array([pieces.ids]), [pieces.of_word[len(before)]])[0, 0])
    report("")
    return np.array(vectors, np.float64)
