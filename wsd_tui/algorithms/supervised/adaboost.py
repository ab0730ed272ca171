"""AdaBoost.MH with confidence-rated rules (Schapire and Singer 1999; Morariu et al., section 4).

Each example is a yes-or-no question for each sense. A rule tests for one feature: where that is
present it votes for or against every sense, as loudly as the feature's value, and elsewhere it
abstains. scikit-learn has only SAMME, which is far too slow to fit a word while a user waits.
"""

from typing import Any

import numpy as np
from scipy.sparse import csr_matrix

from wsd_tui.algorithms.supervised.learner import Learner, Query
from wsd_tui.algorithms.supervised.linear import LinearModel, softmax
from wsd_tui.algorithms.supervised.recipes import ALL_WORDS
from wsd_tui.algorithms.supervised.training import TrainingSet
from wsd_tui.core.algorithm import Resources
from wsd_tui.core.tables import Array

_ROUNDS_AND_SMOOTHING = {ALL_WORDS: (50, 4.0)}
_USUAL_ROUNDS_AND_SMOOTHING = (300, 0.5)
_POOL = 5  # For each round, this many of the features that look best at the start are in the race.


class AdaBoost(Learner):
    def __init__(
        self, resources: Resources, rounds: int, smoothing: float, prior: bool, **options: Any
    ) -> None:
        super().__init__(resources, **options)
        usual, scale = _ROUNDS_AND_SMOOTHING.get(self.recipe.preset, _USUAL_ROUNDS_AND_SMOOTHING)
        self.rounds, self.smoothing, self.prior = rounds or usual, smoothing * scale, prior

    def fit(self, training: TrainingSet) -> LinearModel:
        prior, trust = training.tally.prior, training.weights
        answers = training.labels[:, None] == np.arange(len(prior))
        holders = training.matrix.T.tocsr()
        holders.data = np.minimum(holders.data, 1)
        # Boosting starts from each sense's odds in the training set, so that no rule is spent on
        # them. Glosses distort those odds, so the prior then takes their place.
        start = _half_log_odds(trust @ answers / trust.sum())
        features, votes = boost(holders, answers, trust, start, self.rounds, self.smoothing)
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
    pool = np.sort((-_gains(holders @ weights)).argsort(kind="stable")[: _POOL * rounds])
    holders, votes = holders[pool], np.zeros((len(pool), senses))
    for _ in range(rounds):
        sums = holders @ weights
        best = int(_gains(sums).argmax())
        smoothed = sums[best] + smoothing
        vote = 0.5 * np.log(smoothed[:senses] / smoothed[senses:])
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
    clueless = "none of its rules applies"

    def inputs(self, query: Query) -> Array:
        return np.minimum(query.values, 1)

    def probabilities(self, scores: Array) -> Array:
        return softmax(-np.logaddexp(0, -2 * scores))  # A score is half of a sense's log odds.
