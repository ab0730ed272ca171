"""A decision list (Morariu et al., section 4): the most reliable rule that applies decides.

A rule says "this feature means this sense". Its strength is the log of how many examples with the
feature have that sense, over how many have another.
"""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np

from wsd_tui.algorithms.supervised.learner import Learner, Model, Query
from wsd_tui.algorithms.supervised.recipes import ALL_WORDS
from wsd_tui.algorithms.supervised.training import TrainingSet
from wsd_tui.core.algorithm import Resources
from wsd_tui.core.decision import Decision
from wsd_tui.core.evidence import Note
from wsd_tui.core.tables import Array

_YAROWSKY_SMOOTHING = 0.1
_IMAGINED_EXAMPLES = 3.0


class DecisionList(Learner):
    def __init__(
        self, resources: Resources, smoothing: float, threshold: float, prior: bool, **options: Any
    ) -> None:
        super().__init__(resources, **options)
        self.smoothing, self.threshold, self.prior = smoothing, threshold, prior

    def fit(self, training: TrainingSet) -> Model:
        prior = training.tally.prior if self.prior else np.full(len(training.tally.keys), 0.5)
        support = dissent = np.full(len(prior), _YAROWSKY_SMOOTHING)
        caution = 1
        if self.recipe.preset == ALL_WORDS:
            # Most words have so few examples that a rule's odds must start from the prior.
            support, dissent = _IMAGINED_EXAMPLES * prior, _IMAGINED_EXAMPLES * (1 - prior)
            caution = 3
        smoothing = _Smoothing(support * self.smoothing, dissent * self.smoothing, caution)
        return _Rules(training, smoothing, self.threshold)

    def unlearned(self, decision: Decision) -> Decision:
        return Decision.abstain(decision.reason) if self.threshold else decision


class _Smoothing(NamedTuple):
    """What is added to a rule's counts, for each sense."""

    support: Array
    dissent: Array
    caution: int  # A feature of low value, such as a far-off word, gets more of both.


class _Rules(Model):
    clueless = "none of its rules applies"

    def __init__(self, training: TrainingSet, smoothing: _Smoothing, threshold: float) -> None:
        self.vocabulary = training.vocabulary
        self._counts = np.ascontiguousarray(training.counts(presence=True).T, np.uint16)
        self._smoothing, self._threshold = smoothing, threshold
        self.size = self._counts.nbytes + self.vocabulary.nbytes

    def strengths(self, query: Query) -> Array:
        """Each applicable rule's log odds, by feature and sense."""
        counts = self._counts[query.columns].astype(float)
        others = counts.sum(axis=1, keepdims=True) - counts
        support, dissent, caution = self._smoothing
        doubt = query.values[:, None] ** -caution
        odds = (counts + support * doubt) / (others + dissent * doubt)
        return np.where(counts > 0, np.log(odds), -np.inf)

    def scores(self, query: Query) -> Array:
        best = self.strengths(query).max(axis=0)
        ruled = np.isfinite(best)
        scores: Array = np.where(ruled, best, best[ruled].min() - 1)
        return scores

    def review(self, decision: Decision, query: Query) -> Decision:
        if self._threshold and max(decision.scores) < self._threshold:
            return Decision.abstain(f"no rule reaches the threshold of {self._threshold:g}")
        return decision

    def evidence(
        self, query: Query, keys: Sequence[str], winner: int, rival: int
    ) -> Iterator[Note]:
        scores, strengths = self.scores(query), self.strengths(query)
        for label, opening in ((winner, "The rule that fired"), (rival, "The rival's best rule")):
            if np.isfinite(strengths[:, label]).any():
                rule = int(strengths[:, label].argmax())
                counts = self._counts[query.columns[rule]]
                share = f"{counts[label]} of {counts.sum()}"
                text = f"{opening}: {query.describe(rule)[0]}, right in {share} examples."
            else:
                text = "No rule for the rival applies."
            yield Note(text, float(scores[label]), sense=keys[label])
