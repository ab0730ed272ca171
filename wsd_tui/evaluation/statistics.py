"""The arithmetic of scores, and of how far to trust them."""

from collections.abc import Sequence
from statistics import fmean, stdev

import numpy as np

from wsd_tui.core.tables import Array
from wsd_tui.evaluation.records import Folds, PairedTest, Scores

RESAMPLES, BINS = 2000, 10


def score(credit: Array, answered: Array, folds: Array | None = None) -> Scores:
    """Precision is over the answers given, and recall is over all targets."""
    right, given, total = float(credit[answered].sum()), int(answered.sum()), len(credit)
    shares = (
        right / (given or 1),
        right / (total or 1),
        _f1(right, given, total),
        given / (total or 1),
    )
    spread = None if folds is None else summarise_folds(fold_scores(credit, answered, folds)).sd
    precision, recall, f1, coverage = (round(100 * float(share), 2) for share in shares)
    return Scores(total, precision, recall, f1, coverage, spread)


def fold_scores(credit: Array, answered: Array, folds: Array) -> list[float]:
    right, given, total = (np.bincount(folds, each) for each in (credit * answered, answered, None))
    scores: list[float] = (100 * _f1(right, given, total))[total > 0].tolist()
    return scores


def summarise_folds(scores: Sequence[float]) -> Folds:
    spread = stdev(scores) if len(scores) > 1 else 0.0
    return Folds(tuple(round(f1, 2) for f1 in scores), round(fmean(scores), 2), round(spread, 2))


def resampled_f1(credit: Array, answered: Array, seed: int | Sequence[int]) -> Array:
    """F1 on sets of targets drawn with replacement."""
    # Targets with the same outcome are interchangeable, so only their numbers need drawing.
    outcomes, counts = np.unique(np.where(answered, credit, -1.0), return_counts=True)
    draws = np.random.default_rng(seed).multinomial(len(credit), counts / len(credit), RESAMPLES)
    scores: Array = 100 * _f1(draws @ outcomes.clip(0), draws @ (outcomes >= 0), len(credit))
    return scores


def interval(resampled: Array) -> tuple[float, float]:
    low, high = np.percentile(resampled, [2.5, 97.5]).round(2).tolist()
    return low, high


def paired_test(ours: Sequence[float], against: str, theirs: Sequence[float]) -> PairedTest:
    from scipy.special import stdtr

    differences = [a - b for a, b in zip(ours, theirs, strict=True)]
    mean, spread = fmean(differences), stdev(differences)
    if spread < 1e-9:
        return PairedTest(against, round(mean, 2), None, float(abs(mean) < 1e-9))
    t = mean / spread * len(differences) ** 0.5
    p = 2 * float(stdtr(len(differences) - 1, -abs(t)))
    return PairedTest(against, round(mean, 2), round(t, 3), float(f"{p:.3g}"))


def calibration_error(confidence: Array, credit: Array) -> float:
    """The gap between confidence and accuracy in bins of equal width, weighted by their sizes."""
    bins = np.minimum((confidence * BINS).astype(int), BINS - 1)
    return round(float(np.abs(np.bincount(bins, confidence - credit)).sum()) / len(credit), 4)


def _f1(right: Array | float, given: Array | int, total: Array | int) -> Array:
    return np.divide(2 * right, np.maximum(given + total, 1))
