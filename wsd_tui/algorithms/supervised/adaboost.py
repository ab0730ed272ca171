"""AdaBoost.MH with confidence-rated rules (Schapire and Singer 1999; Morariu et al., section 4).

Each example is a yes-or-no question for each sense. A rule tests for one feature: where that is
present it votes for or against every sense, and elsewhere it abstains. scikit-learn has only
SAMME, which takes 100 ms for one word.
"""

from typing import Any

import numpy as np
from scipy.sparse import csr_matrix

from wsd_tui.algorithms.supervised.learner import Learner, Query
from wsd_tui.algorithms.supervised.linear import LinearModel, softmax
from wsd_tui.algorithms.supervised.training import TrainingSet
from wsd_tui.core.algorithm import Resources
from wsd_tui.core.tables import Array

P = {"rounds": 50, "eps": 4.0, "pool": 5, "rate": 1.0, "tp": 1}


class AdaBoost(Learner):
    def __init__(
        self, resources: Resources, rounds: int, smoothing: float, prior: bool, **options: Any
    ) -> None:
        super().__init__(resources, **options)
        self.rounds = rounds or (P["rounds"] if self.recipe.preset == "all-words" else 300)
        self.smoothing, self.prior = smoothing, prior

    def fit(self, training: TrainingSet) -> LinearModel:
        prior, trust = training.tally.prior, training.weights ** P["tp"]
        answers = training.labels[:, None] == np.arange(len(prior))
        holders = training.matrix.T.tocsr()
        holders.data = np.minimum(holders.data, 1)
        # Boosting starts from each sense's odds in the training set, so that no rule is spent on
        # them. Glosses distort those odds, so the prior then takes their place.
        start = _half_log_odds(trust @ answers / trust.sum())
        features, votes = boost(
            holders, answers, trust, start, self.rounds, self.smoothing * P["eps"]
        )
        constants = {"prior": _half_log_odds(prior)} if self.prior else {}
        return _Committee(training.vocabulary[features], votes, constants)


def _half_log_odds(shares: Array) -> Array:
    odds: Array = 0.5 * np.log(shares / (1 - shares))
    return odds


def boost(
    holders: csr_matrix, answers: Array, trust: Array, start: Array, rounds: int, smoothing: float
) -> tuple[Array, Array]:
    """The features that were picked, and their summed votes. `holders` is features by examples."""
    senses = answers.shape[1]
    # An example's weight for each question, filed under "yes" or under "no".
    weights = np.hstack([answers * np.exp(-start), ~answers * np.exp(start)]) * trust[:, None]
    pool = np.sort((-_gains(holders @ weights)).argsort(kind="stable")[: P["pool"] * rounds])
    holders, votes = holders[pool], np.zeros((len(pool), senses))
    for _ in range(rounds):
        sums = holders @ weights
        best = int(_gains(sums).argmax())
        smoothed = sums[best] + smoothing
        vote = P["rate"] * 0.5 * np.log(smoothed[:senses] / smoothed[senses:])
        votes[best] += vote
        # The examples that the rule gets right count for less from now on, and the others more.
        held = slice(holders.indptr[best], holders.indptr[best + 1])
        push = holders.data[held, None] * np.concatenate([-vote, vote])
        weights[holders.indices[held]] *= np.exp(push)
    picked = votes.any(axis=1)
    return pool[picked], votes[picked]


def _gains(sums: Array) -> Array:
    """How far each feature's rule would lower the total weight, which bounds the error."""
    roots, senses = np.sqrt(sums), sums.shape[1] // 2
    differences = roots[:, :senses] - roots[:, senses:]
    gains: Array = np.einsum("fs,fs->f", differences, differences)
    return gains


class _Committee(LinearModel):
    caption = "votes"

    def inputs(self, query: Query) -> Array:
        return np.minimum(query.values, 1)

    def probabilities(self, scores: Array) -> Array:
        return softmax(-np.logaddexp(0, -2 * scores))  # A score is half of a sense's log odds.
