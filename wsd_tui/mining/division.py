"""Divides concordance lines into clusters by k-means, and picks how many by the silhouette."""

from collections.abc import Sequence

import numpy as np
from sklearn.cluster import KMeans
from sklearn.metrics import silhouette_score
from sklearn.preprocessing import normalize

from wsd_tui.core.tables import Array
from wsd_tui.mining.concordance import Likeness, Occurrence
from wsd_tui.mining.contexts import context_vectors

MOST_CLUSTERS = 6  # when the number is not given
_LINES_PER_CLUSTER = 5
_AXES, _AXES_PER_CLUSTER = 30, 2
_MOST_COMPARED = 2000  # The silhouette compares every pair of lines.


class Divider:
    def __init__(self, lines: Sequence[Occurrence], by: Likeness) -> None:
        self._by_words = by == "words"
        if self._by_words:
            self._vectors = context_vectors(lines, _AXES)
        else:
            from wsd_tui.mining.encoded import encoded_vectors

            self._vectors = encoded_vectors(lines)

    def divide(self, clusters: int | None = None) -> list[list[int]]:
        """The rows of each cluster: the largest cluster first, and in each the most typical row."""
        most = min(max(2, len(self._vectors) // _LINES_PER_CLUSTER), MOST_CLUSTERS)
        count = clusters or max(range(2, most + 1), key=self._distinctness)
        points, labels = self._k_means(self._vectors, count)
        members = []
        for label in np.unique(labels):
            rows = np.flatnonzero(labels == label)
            likeness = (points[rows] @ points[rows].mean(0)).round(6)
            members.append(rows[np.argsort(-likeness, kind="stable")].tolist())
        return sorted(members, key=lambda rows: (-len(rows), min(rows)))

    def _k_means(self, vectors: Array, count: int) -> tuple[Array, Array]:
        if self._by_words:  # Further axes hold more noise than sense.
            vectors = vectors[:, : _AXES_PER_CLUSTER * count]
        points = normalize(vectors).round(6)
        count = min(count, len(np.unique(points, axis=0)))
        return points, KMeans(count, n_init=10, random_state=0).fit_predict(points)

    def _distinctness(self, count: int) -> float:
        vectors = self._vectors[:: 1 + len(self._vectors) // _MOST_COMPARED]
        score = _silhouette(*self._k_means(vectors, count))
        if self._by_words:  # Few axes flatter any split, so take off what shuffled numbers score.
            shuffled = np.random.default_rng(0).permuted(vectors, axis=0)
            score -= _silhouette(*self._k_means(shuffled, count))
        return score


def _silhouette(points: Array, labels: Array) -> float:
    comparable = 1 < len(np.unique(labels)) < len(labels)
    return float(silhouette_score(points, labels, metric="cosine")) if comparable else 0.0
