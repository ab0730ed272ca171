"""A linear support vector machine for each sense against the rest (Morariu et al., section 4)."""

from typing import Any

import numpy as np
from sklearn.svm import LinearSVC

from wsd_tui.algorithms.supervised.learner import Learner, Query
from wsd_tui.algorithms.supervised.linear import LinearModel, fitting
from wsd_tui.algorithms.supervised.training import TrainingSet
from wsd_tui.core.algorithm import Resources
from wsd_tui.core.tables import Array

_PRIOR_WEIGHT = 0.08  # margin, for each unit of log probability
_random = np.random.RandomState()  # Seeding one again is far quicker than making one.


class SupportVectorMachine(Learner):
    def __init__(self, resources: Resources, cost: float, prior: bool, **options: Any) -> None:
        super().__init__(resources, **options)
        self.cost, self.prior = cost, prior

    def estimator(self, training: TrainingSet) -> LinearSVC:
        estimator = LinearSVC(
            C=self.cost,
            dual=True,
            tol=0.1,
            # With few examples, a bias takes over from the features. Only the papers have one.
            fit_intercept=not self.recipe.weighted,
            class_weight=None if self.prior else "balanced",
            random_state=_random,
        )
        with fitting():
            _random.seed(0)
            return estimator.fit(training.unit_rows(), training.labels, training.weights)

    def fit(self, training: TrainingSet) -> LinearModel:
        estimator = self.estimator(training)
        weights, bias = estimator.coef_, np.atleast_1d(estimator.intercept_)
        if len(weights) == 1:  # Two senses need one machine, which speaks for the second.
            weights, bias = np.concatenate([-weights, weights]), np.concatenate([-bias, bias])
        constants = {}
        if estimator.fit_intercept:
            constants["bias"] = bias
        if self.prior and training.passages:  # Glosses hide how common each sense is.
            constants["prior"] = _PRIOR_WEIGHT * np.log(training.tally.prior)
        return _Margins(training.vocabulary, weights.T, constants)


class _Margins(LinearModel):
    caption = "margin"

    def inputs(self, query: Query) -> Array:
        return query.values / (query.length or 1.0)
