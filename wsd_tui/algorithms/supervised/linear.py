"""Naive Bayes, the SVM and AdaBoost all score a sense by adding up a weight for each feature."""

import warnings
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from threading import Lock

import numpy as np

from wsd_tui.algorithms.supervised.learner import Model, Query
from wsd_tui.core.evidence import Contribution, Features
from wsd_tui.core.tables import Array

_fitting = Lock()  # liblinear has one random generator for the whole process.


@contextmanager
def fitting() -> Iterator[None]:
    """Fit a scikit-learn estimator without the checks and advice that are meant for raw data."""
    from sklearn import config_context

    quick = config_context(assume_finite=True, skip_parameter_validation=True)
    with _fitting, quick, warnings.catch_warnings(action="ignore", category=UserWarning):
        yield


def softmax(scores: Array) -> Array:
    odds: Array = np.exp(scores - scores.max())
    return odds / float(odds.sum())


class LinearModel(Model):
    caption = ""

    def __init__(self, vocabulary: Array, weights: Array, constants: Mapping[str, Array]) -> None:
        """`weights` has a row for each feature. `constants` are the terms that always apply."""
        self.vocabulary, self._constants = vocabulary, constants
        self._weights = np.ascontiguousarray(weights, np.float32)
        self._constant = sum(constants.values())
        self.size = self._weights.nbytes + vocabulary.nbytes

    def inputs(self, query: Query) -> Array:
        return query.values

    def scores(self, query: Query) -> Array:
        scores: Array = self._terms(query).sum(axis=0) + self._constant
        return scores

    def evidence(
        self, query: Query, keys: Sequence[str], winner: int, rival: int
    ) -> Iterator[Features]:
        terms = self._terms(query)
        lines = [
            Contribution(label, float(constant[winner] - constant[rival]))
            for label, constant in self._constants.items()
        ]
        for index, lead in enumerate((terms[:, winner] - terms[:, rival]).tolist()):
            if lead:
                label, span = query.describe(index)
                lines.append(Contribution(label, lead, span))
        lines.sort(key=lambda line: -abs(line.weight))
        yield Features(tuple(lines), self.caption, sense=keys[winner], against=keys[rival])

    def _terms(self, query: Query) -> Array:
        terms: Array = self._weights[query.columns] * self.inputs(query)[:, None]
        return terms
