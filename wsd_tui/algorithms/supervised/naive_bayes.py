"""Naive Bayes (Rasekh et al., section 3): log P(sense) + the sum of log P(feature | sense)."""

from typing import Any

import numpy as np
from sklearn.naive_bayes import MultinomialNB

from wsd_tui.algorithms.supervised.learner import Learner, Query
from wsd_tui.algorithms.supervised.linear import LinearModel, fitting, softmax
from wsd_tui.algorithms.supervised.training import TrainingSet
from wsd_tui.core.algorithm import Resources
from wsd_tui.core.tables import Array

P = {"mu": 1.0, "base": 0.0, "trust": 0.5, "pow": 1.0}


class NaiveBayes(Learner):
    def __init__(self, resources: Resources, smoothing: float, prior: bool, **options: Any) -> None:
        super().__init__(resources, **options)
        self.smoothing, self.prior = smoothing, prior

    def estimator(self, training: TrainingSet) -> MultinomialNB:
        counts, tally = training.counts(), training.tally
        alpha, prior = self.smoothing, tally.tagged / max(1, tally.tagged.sum())
        if self.recipe.weighted or not prior.all():
            prior = tally.prior
        if self.recipe.weighted:
            totals = counts.sum(axis=0)
            alpha = alpha * totals ** P["pow"]
            alpha *= (P["base"] + P["mu"] * totals.sum()) / alpha.sum() * self.smoothing
        estimator = MultinomialNB(
            alpha=alpha, fit_prior=False, class_prior=prior if self.prior else None
        )
        with fitting():
            return estimator.fit(counts, np.arange(len(counts)))

    def fit(self, training: TrainingSet) -> LinearModel:
        estimator = self.estimator(training)
        trust = P["trust"] if self.recipe.weighted else 1.0
        weights = estimator.feature_log_prob_.T * trust
        return _Posterior(training.vocabulary, weights, {"prior": estimator.class_log_prior_})


class _Posterior(LinearModel):
    caption = "log odds"

    def probabilities(self, scores: Array) -> Array:
        return softmax(scores)
