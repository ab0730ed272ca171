"""A linear support vector machine for each sense against the rest (Morariu et al., section 4)."""

from typing import Any

import numpy as np
from sklearn.svm import LinearSVC

from wsd_tui.algorithms.supervised.learner import Learner, Query
from wsd_tui.algorithms.supervised.linear import LinearModel, fitting
from wsd_tui.algorithms.supervised.training import TrainingSet
from wsd_tui.core.algorithm import Resources
from wsd_tui.core.tables import Array

P = {"prior": 0.08, "icpt": 0.3, "tol": 0.1}


class SupportVectorMachine(Learner):
    def __init__(self, resources: Resources, cost: float, prior: bool, **options: Any) -> None:
        super().__init__(resources, **options)
        self.cost, self.prior = cost, prior

    def estimator(self, training: TrainingSet) -> LinearSVC:
        # Every sense has glosses, so a bias learned from them says little of how common it is.
        biased = self.prior and not training.passages
        estimator = LinearSVC(C=self.cost, dual=True, tol=0.1, fit_intercept=biased, random_state=0)
        with fitting():
            return estimator.fit(training.unit_rows(), training.labels, training.weights)

    def fit(self, training: TrainingSet) -> LinearModel:
        estimator = self.estimator(training)
        weights, bias = estimator.coef_, np.atleast_1d(estimator.intercept_)
        if len(weights) == 1:  # Two senses need one machine, which speaks for the second.
            weights, bias = np.concatenate([-weights, weights]), np.concatenate([-bias, bias])
        constants = {}
        if estimator.fit_intercept:
            constants["bias"] = bias
        elif self.prior:
            constants["prior"] = P["prior"] * np.log(training.tally.prior)
        return _Margins(training.vocabulary, weights.T, constants)


class _Margins(LinearModel):
    caption = "margin"

    def inputs(self, query: Query) -> Array:
        return query.values / (query.length or 1.0)
