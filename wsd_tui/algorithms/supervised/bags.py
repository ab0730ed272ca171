"""Unordered words around the target (Morariu et al., 4.1; Rasekh et al., 3.1 and 3.2).

A word is one feature however many groups hold it: its values in them are added up.
"""

from collections.abc import Iterator, Mapping, Sequence

import numpy as np

from wsd_tui.algorithms.supervised.columns import Places
from wsd_tui.algorithms.supervised.recipes import Recipe
from wsd_tui.core.tables import Array, Tables

NEAREST_WEIGHT, FARTHEST_WEIGHT = 0.5, 0.05
KEYWORDS, LEAST_KEYWORD_RATIO = 15, 5.0
_FADING = 40  # This many tokens away, a word of the paragraph counts for 70%.

Related = Mapping[int, float]  # weights, by the code of a stem


def keyword_ratio(count: Array, length: Array, per_million: Array) -> Array:
    """How many times more frequent a word is in a text than in the Brown corpus."""
    ratio: Array = count / length * 1e6 / np.maximum(per_million, 1)
    return ratio


def term_column(text: Tables, recipe: Recipe) -> Array:
    return text["stem" if recipe.stemming or "stems" in recipe.features else "word"]


def listed_tokens(text: Tables, start: Array, stop: Array, recipe: Recipe) -> tuple[Array, Array]:
    """The row and token of each word that lies in a row's range."""
    listed = text["content" if recipe.stop_words else "words"]
    low = listed.searchsorted(start)
    sizes = listed.searchsorted(stop) - low
    rows = np.arange(len(sizes)).repeat(sizes)
    return rows, listed[np.arange(len(rows)) + (low - sizes.cumsum() + sizes)[rows]]


class Bag:
    """Each different word around each place, at its nearest occurrence."""

    def __init__(self, text: Tables, places: Places, recipe: Recipe) -> None:
        self._text, self._recipe = text, recipe
        self._start = np.maximum(places.text_start, places.first - recipe.reach)
        self._stop = np.minimum(places.text_stop, places.last + recipe.reach + 1)
        rows, tokens = listed_tokens(text, self._start, self._stop, recipe)
        before, after = places.first[rows] - tokens, tokens - places.last[rows]
        gap = np.maximum(2 * before, 2 * after + 1)  # odd on the right, so that none are equal
        other = (gap > 1) & (text["stem"][tokens] != text["stem"][places.head][rows])
        rows, tokens, gap = rows[other], tokens[other], gap[other]

        pairs = rows << 32 | term_column(text, recipe)[tokens]
        order = (pairs << 10 | gap).argsort()
        pairs, rows, tokens = pairs[order], rows[order], tokens[order]
        bounds = np.concatenate([[len(pairs) > 0], pairs[1:] != pairs[:-1]]).nonzero()[0]
        inside = (tokens >= places.sentence_start[rows]) & (tokens < places.sentence_stop[rows])
        step, counted = text["step"], text["counted"]
        left = (step[places.first] - counted[places.first] + 1)[rows] - step[tokens]
        steps = np.maximum(left, step[tokens] - step[places.last][rows])
        steps[~counted[tokens]] = recipe.window + 1

        self.rows, self.tokens = rows[bounds], tokens[bounds]
        self.terms = pairs[bounds] & 0xFFFFFFFF
        self._counts = np.concatenate([bounds[1:], [len(pairs)]]) - bounds
        self._distances = gap[order[bounds]] // 2
        self._in_sentence = np.logical_or.reduceat(inside, bounds)
        self._steps = np.minimum.reduceat(steps, bounds)

    def values(self, related: Sequence[Related]) -> Iterator[tuple[str, Array]]:
        """Each chosen group's value for each word."""
        window = self._recipe.window
        in_window = self._steps <= window
        for group in self._recipe.features:
            match group:
                case "bag":
                    yield group, self._in_sentence
                case "paragraph":
                    yield group, (1 + self._distances / _FADING) ** -0.5
                case "window" | "stems":
                    yield group, in_window
                case "frequencies":
                    yield group, in_window * self._counts
                case "weights":
                    nearness = np.interp(
                        self._steps, (1, max(window, 2)), (NEAREST_WEIGHT, FARTHEST_WEIGHT)
                    )
                    yield group, in_window * nearness * self._counts
                case "keywords":
                    yield group, self._keywords()
                case "related":
                    pairs = zip(self.rows.tolist(), self._text["stem"][self.tokens].tolist())  # noqa: B905
                    yield group, np.array([related[row].get(code, 0.0) for row, code in pairs])

    def _keywords(self) -> Array:
        words = self._text["words"]
        lengths = words.searchsorted(self._stop) - words.searchsorted(self._start)
        ratios = keyword_ratio(self._counts, lengths[self.rows], self._text["rate"][self.tokens])
        order = np.lexsort((-ratios, self.rows))
        ranks = order.argsort() - self.rows.searchsorted(self.rows)
        chosen: Array = (ranks < KEYWORDS) & (ratios >= LEAST_KEYWORD_RATIO)
        return chosen
