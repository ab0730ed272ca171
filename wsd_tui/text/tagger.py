"""A part-of-speech tagger: summed embeddings, then a few dilated convolutions."""

from collections.abc import Sequence
from functools import cache, lru_cache
from importlib.resources import files
from threading import Lock

import numpy as np
from threadpoolctl import ThreadpoolController

from wsd_tui.core.tables import Array, Tables
from wsd_tui.text.features import Features, is_caseless
from wsd_tui.text.tags import FINE_TAGS, Guess
from wsd_tui.text.tokens import LONGEST_WORD

WEIGHTS = files("wsd_tui.text") / "data" / "tagger.npz"
DILATIONS = (1, 1, 2, 4)  # how far to each side each layer looks
_REACH = sum(DILATIONS)
_BATCH = 1024
_STEPS = 100  # Chances are rounded to hundredths, so that most tokens share their Guess.


class Tagger:
    def __init__(self, tables: Tables) -> None:
        self._features = Features(tables)
        self._blas, self._turn = ThreadpoolController().select(user_api="blas"), Lock()
        self._embeddings = tables["embedding"] * tables["embedding.scale"]
        self._weights = {
            name: table.astype(np.float32)
            for name, table in tables.items()
            if name.endswith((".weight", ".bias"))
        }

    def guess(self, sentences: Sequence[Sequence[str]]) -> list[Guess]:
        """One guess a word, with the sentences run together. Each sentence is tagged alone."""
        rows = [
            self._features.rows(word[:LONGEST_WORD], caseless)
            for words, caseless in zip(sentences, map(is_caseless, sentences), strict=True)
            for word in words
        ]
        sentence_of = np.repeat(np.arange(len(sentences)), [len(words) for words in sentences])
        guesses: list[Guess] = []
        for start in range(0, len(rows), _BATCH):
            margin = min(start, _REACH)
            window = slice(start - margin, start + _BATCH + _REACH)
            # On matrices this small, a busy machine's BLAS threads mostly wait for each other.
            # The limit holds for the whole process, so one thread at a time sets and restores it.
            with self._turn, self._blas.limit(limits=1):
                chances = self._chances(np.array(rows[window]), sentence_of[window])
            steps = np.rint(chances[margin : margin + _BATCH] * _STEPS).astype(np.uint8)
            guesses += map(_shared_guess, steps.view(f"V{len(FINE_TAGS)}").ravel().tolist())
        return guesses

    def _chances(self, rows: Array, sentence_of: Array) -> Array:
        state = self._embeddings[rows.T].sum(axis=0)
        count, width = state.shape
        for layer, step in enumerate(DILATIONS):
            together = (sentence_of[step:] == sentence_of[:-step])[:, None]
            seen = np.zeros((count, 3, width), np.float32)
            np.copyto(seen[step:, 0], state[:-step], where=together)
            seen[:, 1] = state
            np.copyto(seen[:-step, 2], state[step:], where=together)
            hidden = np.maximum(self._linear(f"look.{layer}", seen.reshape(count, -1)), 0)
            state += self._linear(f"mix.{layer}", hidden)
        scores = self._linear("tag", state)
        odds: Array = np.exp(scores - scores.max(axis=1, keepdims=True))
        odds /= odds.sum(axis=1, keepdims=True)
        return odds

    def _linear(self, name: str, inputs: Array) -> Array:
        outputs: Array = inputs @ self._weights[f"{name}.weight"]
        outputs += self._weights[f"{name}.bias"]
        return outputs


@lru_cache(1 << 13)
def _shared_guess(steps: bytes) -> Guess:
    return Guess({tag: step / _STEPS for tag, step in zip(FINE_TAGS, steps, strict=True) if step})


@cache
def shipped_tagger() -> Tagger:
    with WEIGHTS.open("rb") as file, np.load(file, allow_pickle=False) as archive:
        return Tagger(dict(archive))
