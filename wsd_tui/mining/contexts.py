"""Concordance lines as vectors, so that lines with like contexts lie close together."""

from collections.abc import Sequence

import numpy as np

from wsd_tui.core.tables import Array
from wsd_tui.core.terms import STOP_WORDS, WORD, fold, stem
from wsd_tui.mining.concordance import Occurrence

HALF_WEIGHT_AT = 20  # words from the target
COLLOCATION = 0.3  # the weight of the word's form and of its two neighbours


def words_around(line: Occurrence) -> tuple[list[str], list[str]]:
    """The folded words on each side, nearest first."""
    return WORD.findall(fold(line.left))[::-1], WORD.findall(fold(line.right))


def context_vectors(lines: Sequence[Occurrence], dimensions: int) -> Array:
    """Latent semantic analysis, which can join lines that share no word. Main axes first."""
    from sklearn.feature_extraction import DictVectorizer
    from sklearn.feature_extraction.text import TfidfTransformer
    from sklearn.utils.extmath import randomized_svd

    matrix = DictVectorizer().fit_transform(list(map(_features, lines)))
    shared = np.flatnonzero(matrix.getnnz(axis=0) > 1)
    if not len(shared):
        return np.zeros((len(lines), 1))
    weighted = TfidfTransformer().fit_transform(matrix[:, shared])
    axes, spread, _ = randomized_svd(weighted, dimensions, n_iter=10, random_state=0)
    return np.asarray(axes * spread)


def _features(line: Occurrence) -> dict[str, float]:
    features = {f"form {fold(line.word)}": COLLOCATION}
    own = stem(line.word)
    for side, words in zip(("before", "after"), words_around(line), strict=True):
        if words:
            features[f"{side} {words[0]}"] = COLLOCATION
        for distance, word in enumerate(words):
            if word not in STOP_WORDS and not word.isdigit() and (root := stem(word)) != own:
                weight = HALF_WEIGHT_AT / (HALF_WEIGHT_AT + distance)
                features[root] = max(weight, features.get(root, 0.0))
    return features
