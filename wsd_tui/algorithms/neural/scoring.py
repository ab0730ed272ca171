"""A candidate's score: its fit to the word in context, to the topic, and its prior."""

from collections.abc import Sequence
from functools import lru_cache
from math import log

import numpy as np

from wsd_tui.algorithms.neural.inputs import gloss_text, log_prior
from wsd_tui.algorithms.neural.networks import Networks, Pieces
from wsd_tui.algorithms.neural.windows import Window
from wsd_tui.core.document import Document, Target
from wsd_tui.core.lexicon import Lexicon
from wsd_tui.core.tables import Array

TERMS = ("context", "topic", "sense frequency", "form and tag", "multiword")
_LEAST_READING = 1e-3


class Passage:
    """One window of a document, as the networks take it."""

    def __init__(self, networks: Networks, document: Document, window: Window) -> None:
        self.document, self.window, self._networks = document, window, networks
        tokens = document.tokens[window.read.start : window.read.stop]
        self.pieces: Pieces = networks.split(document.text, [(t.start, t.end) for t in tokens])

    def encode(self, heads: Sequence[int], masked: Sequence[int | None] = (None,)) -> Array:
        """Indexed by the token that is hidden, then by head: its word and topic vectors, joined."""
        hidden = tuple(range(0) if token is None else self._places(token) for token in masked)
        wanted = tuple(map(self._places, heads))
        return _encode(self._networks, tuple(self.pieces.ids), wanted, hidden)

    def _places(self, token: int) -> range:
        return self.pieces.of_word[token - self.window.read.start]


@lru_cache(16)  # Evidence is usually asked for just after the verdict.
def _encode(
    networks: Networks,
    pieces: tuple[int, ...],
    wanted: tuple[range, ...],
    hidden: tuple[range, ...],
) -> Array:
    ids = np.tile(np.array(pieces, np.int64), (len(hidden), 1))
    for row, places in enumerate(hidden):
        ids[row, places.start : places.stop] = networks.mask
    topics = np.repeat(networks.topics(ids)[:, None], len(wanted), axis=1)
    return np.concatenate([networks.words(ids, wanted), topics], axis=2)


class Scorer:
    def __init__(self, networks: Networks, lexicon: Lexicon) -> None:
        self._networks, self._lexicon = networks, lexicon
        self._from_gloss = lru_cache(1 << 12)(self._encode_gloss)

    def terms(self, target: Target, contexts: Array) -> Array:
        """Indexed by context, candidate and the unweighted TERMS."""
        senses, shipped = self._networks.senses.lookup([sense.key for sense in target.candidates])
        for index in np.flatnonzero(~shipped):
            senses[index] = self._from_gloss(target.candidates[index].concept)
        products, split = contexts[:, None] * senses, self._networks.word_width
        terms = np.empty((len(contexts), len(senses), len(TERMS)))
        terms[:, :, 0] = products[:, :, :split].sum(2)
        terms[:, :, 1] = products[:, :, split:].sum(2)
        terms[:, :, 2:] = [
            (log_prior(sense), log(max(reading.weight, _LEAST_READING)), "_" in reading.lemma)
            for reading in target.readings
            for sense in reading.senses
        ]
        return terms

    def _encode_gloss(self, concept: int) -> Array:
        return self._networks.gloss(gloss_text(self._lexicon.concept(concept)))
