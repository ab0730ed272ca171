"""k nearest neighbours (Morariu et al., section 4): the most similar examples vote."""

from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np

from wsd_tui.algorithms.supervised.learner import Learner, Model, Query
from wsd_tui.algorithms.supervised.recipes import ALL_WORDS
from wsd_tui.algorithms.supervised.training import TrainingSet
from wsd_tui.core.algorithm import Resources
from wsd_tui.core.evidence import Contribution, Evidence, Example, Examples, Features
from wsd_tui.core.examples import ExampleSet
from wsd_tui.core.tables import Array


class NearestNeighbours(Learner):
    def __init__(self, resources: Resources, k: int, prior: bool, **options: Any) -> None:
        super().__init__(resources, **options)
        self.k, self.prior = k, prior

    def fit(self, training: TrainingSet) -> Model:
        # Glosses hide how common each sense is, so the prior has one vote to share out.
        prior = training.tally.prior * (self.prior and bool(training.passages))
        # Where examples are plentiful the nearest few know best, so similarities are squared.
        power = 1 if self.recipe.preset == ALL_WORDS else 2
        return _Memory(training, self.trainer.examples, self.k, power, prior)


class _Memory(Model):
    """scikit-learn's search finds the same neighbours, but its checks cost far more than this."""

    def __init__(
        self, training: TrainingSet, examples: ExampleSet, k: int, power: int, prior: Array
    ) -> None:
        self._training, self._examples = training, examples
        self._k, self._power, self._prior = k, power, prior
        self.vocabulary, self.size = training.vocabulary, training.size

    def neighbours(self, query: Query) -> tuple[Array, Array, Array]:
        """The nearest rows, their cosines with the query, and their votes."""
        training = self._training
        point = np.zeros(len(self.vocabulary))
        point[query.columns] = query.values / query.length
        cosines = training.matrix @ point / np.maximum(training.lengths, 1e-12)
        nearest = (-cosines).argsort(kind="stable")[: min(self._k, np.count_nonzero(cosines))]
        cosines = cosines[nearest]
        return nearest, cosines, cosines**self._power * training.weights[nearest]

    def scores(self, query: Query) -> Array:
        nearest, _, votes = self.neighbours(query)
        return np.bincount(self._training.labels[nearest], votes, len(self._prior)) + self._prior

    def probabilities(self, scores: Array) -> Array:
        return scores / float(scores.sum())

    def floor(self, scores: Array) -> float:
        return 0.0

    def evidence(
        self, query: Query, keys: Sequence[str], winner: int, rival: int
    ) -> Iterator[Evidence]:
        nearest = list(zip(*[part.tolist() for part in self.neighbours(query)], strict=True))
        for label in (winner, rival):
            key, own = keys[label], [n for n in nearest if self._training.labels[n[0]] == label]
            if own:
                caption = f"{len(own)} of the {len(nearest)} nearest examples"
                yield Examples(tuple(self._example(key, *each) for each in own), caption, sense=key)
            if prior := float(self._prior[label]):
                yield Features((Contribution("prior", prior),), sense=key)

    def _example(self, key: str, row: int, cosine: float, vote: float) -> Example:
        tagged = self._training.rows
        if row < len(tagged):
            text, span = self._examples.sentence(tagged[row])
            return Example(text, span, key, cosine, vote, self._examples.source(tagged[row]))
        passage = self._training.passages[row - len(tagged)]
        return Example(passage.text, passage.span, key, cosine, vote, passage.source)
