"""Divides concordance lines into clusters, and picks how many."""

from collections.abc import Sequence

import numpy as np
from sklearn.cluster import KMeans
from sklearn.metrics import silhouette_score
from sklearn.preprocessing import normalize

from wsd_tui.core.tables import Array
from wsd_tui.mining.concordance import Occurrence
from wsd_tui.mining.contexts import context_vectors

MOST_CLUSTERS = 6  # when the number is not given
_LINES_PER_CLUSTER = 5
_AXES_PER_CLUSTER = 2  # Further axes hold more noise than sense.
_MOST_COMPARED = 2000  # The silhouette compares every pair of lines.


def divide(lines: Sequence[Occurrence], clusters: int | None = None) -> list[list[int]]:
    """The rows of each cluster: the largest cluster first, and in each the most typical row."""
    most = clusters or min(max(2, len(lines) // _LINES_PER_CLUSTER), MOST_CLUSTERS)
    vectors = context_vectors(lines, _AXES_PER_CLUSTER * most)
    count = clusters or max(range(2, most + 1), key=lambda count: _distinctness(vectors, count))
    points, labels = _k_means(vectors, count)
    members = []
    for label in np.unique(labels):
        rows = np.flatnonzero(labels == label)
        likeness = (points[rows] @ points[rows].mean(0)).round(6)
        members.append(rows[np.argsort(-likeness, kind="stable")].tolist())
    return sorted(members, key=lambda rows: (-len(rows), min(rows)))


def _k_means(vectors: Array, count: int) -> tuple[Array, Array]:
    points = normalize(vectors[:, : _AXES_PER_CLUSTER * count]).round(6)
    count = min(count, len(np.unique(points, axis=0)))
    return points, KMeans(count, n_init=10, random_state=0).fit_predict(points)


def _distinctness(vectors: Array, count: int) -> float:
    """The silhouette, less that of the same numbers shuffled: alone, it always prefers two."""
    vectors = vectors[:: 1 + len(vectors) // _MOST_COMPARED]
    shuffled = np.random.default_rng(0).permuted(vectors, axis=0)
    return _silhouette(*_k_means(vectors, count)) - _silhouette(*_k_means(shuffled, count))


def _silhouette(points: Array, labels: Array) -> float:
    comparable = 1 < len(np.unique(labels)) < len(labels)
    return float(silhouette_score(points, labels)) if comparable else 0.0
