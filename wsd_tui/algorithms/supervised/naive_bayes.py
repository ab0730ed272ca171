"""Naive Bayes (Rasekh et al., section 3): log P(sense) + the sum of log P(feature | sense)."""

from typing import Any

import numpy as np
from sklearn.naive_bayes import MultinomialNB

from wsd_tui.algorithms.supervised.learner import Learner
from wsd_tui.algorithms.supervised.linear import LinearModel, fitting, softmax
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
        estimator = MultinomialNB(alpha=alpha * self.smoothing, fit_prior=False, class_prior=prior)
        senses = np.arange(len(counts))
        with fitting():  # One row for each sense is enough, and `fit` checks its labels twice.
            return estimator.partial_fit(counts, senses, classes=senses)

    def fit(self, training: TrainingSet) -> LinearModel:
        estimator = self.estimator(training)
        prior = {"prior": estimator.class_log_prior_}
        return _Posterior(training.vocabulary, estimator.feature_log_prob_.T, prior)


class _Posterior(LinearModel):
    caption = "log odds"

    def probabilities(self, scores: Array) -> Array:
        return softmax(scores)
