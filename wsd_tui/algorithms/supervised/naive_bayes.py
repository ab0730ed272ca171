"""Naive Bayes (Rasekh et al., section 3): log P(sense) + the sum of log P(feature | sense)."""

from typing import Any

import numpy as np
from sklearn.naive_bayes import MultinomialNB

from wsd_tui.algorithms.supervised.learner import Learner
from wsd_tui.algorithms.supervised.linear import LinearModel, softmax
from wsd_tui.algorithms.supervised.recipes import ALL_WORDS
from wsd_tui.algorithms.supervised.training import TrainingSet
from wsd_tui.core.algorithm import Resources
from wsd_tui.core.tables import Array

# What smoothing adds to a feature's count in each sense: a constant, and a share of its total.
_PULL = {ALL_WORDS: (6.0, 0.5)}
_USUAL_PULL = (2.0, 0.1)


class NaiveBayes(Learner):
    def __init__(self, resources: Resources, smoothing: float, prior: bool, **options: Any) -> None:
        super().__init__(resources, **options)
        self.smoothing, self.prior = smoothing, prior

    def estimator(self, training: TrainingSet) -> MultinomialNB:
        counts, alpha = training.counts(), np.ones(len(training.vocabulary))
        if self.recipe.weighted:
            # Add-one smoothing swamps a sense that has few examples. So every sense's counts are
            # scaled to the same total, and then pulled towards those of the word as a whole.
            constant, share = _PULL.get(self.recipe.preset, _USUAL_PULL)
            alpha = constant + share * counts.sum(axis=0)
            counts *= counts.sum() / np.maximum(counts.sum(axis=1, keepdims=True), 1e-9)
        prior = training.tally.prior if self.prior else None
        estimator = _Counted(alpha=alpha * self.smoothing, fit_prior=False, class_prior=prior)
        return estimator.fit_counts(counts)

    def fit(self, training: TrainingSet) -> LinearModel:
        estimator = self.estimator(training)
        prior = {"prior": estimator.class_log_prior_}
        return _Posterior(training.vocabulary, estimator.feature_log_prob_.T, prior)


class _Counted(MultinomialNB):  # type: ignore[misc]
    def fit_counts(self, counts: Array) -> MultinomialNB:
        """The last steps of `fit`. Its checks and its counting take ten times as long as these."""
        self.classes_, self.n_features_in_ = np.arange(len(counts)), counts.shape[1]
        self.feature_count_, self.class_count_ = counts, np.ones(len(counts))
        self._update_feature_log_prob(self.alpha)
        self._update_class_log_prior(self.class_prior)
        return self


class _Posterior(LinearModel):
    caption = "log odds"

    def probabilities(self, scores: Array) -> Array:
        return softmax(scores)
