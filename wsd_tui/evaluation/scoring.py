"""From answers to the rows of a report."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from statistics import fmean
from zlib import crc32

import numpy as np
from msgspec import Struct, structs

from wsd_tui.core.lexicon import POS_NAMES
from wsd_tui.core.tables import Array
from wsd_tui.evaluation import statistics
from wsd_tui.evaluation.questions import Answer, words_of
from wsd_tui.evaluation.records import MEAN, Point, Row, Scores
from wsd_tui.evaluation.trial import Trial

_SOURCE = re.compile(r"(.+?)\.d\d+\.")  # senseval2.d000.s000.t000


class Graded(Struct, frozen=True):
    """A row, with the unrounded figures that tests and means are made from."""

    row: Row
    resampled: Array
    folds: Sequence[float]


class Marker:
    def __init__(self, trial: Trial) -> None:
        self.trial, instances = trial, trial.instances
        sizes = [len(passage.instances) for passage in trial.passages]
        self.folds = None if trial.dealt is None else np.repeat(trial.dealt, sizes)
        # An own label's part of speech may be no more than the tagger's guess.
        untagged = {label.key for label in trial.labels if not label.pos}
        pos = [None if each.labels[0] in untagged else trial.word_of(each)[1] for each in instances]
        self.by_pos = _groups(pos, POS_NAMES)
        sources = [match and match[1] for match in (_SOURCE.match(each.id) for each in instances)]
        self.by_source = _groups(sources, dict.fromkeys(filter(None, sources)))

    def scores(self, answers: Sequence[Answer]) -> Scores:
        return statistics.score(*self._marks(answers))

    def grade(self, name: str, spec: str, answers: Sequence[Answer], *, raw: bool) -> Graded:
        credit, answered = self._marks(answers)
        whole, statuses = statistics.score(credit, answered), Counter(a.status for a in answers)
        errors = Counter(answer.error for answer in answers if answer.error)
        dataset = self.trial.dataset.name
        seed = [self.trial.plan.seed, crc32(dataset.encode(errors="replace"))]
        resampled = statistics.resampled_f1(credit, answered, seed)
        folds = [] if self.folds is None else statistics.fold_scores(credit, answered, self.folds)

        def parts(groups: Mapping[str, Array]) -> dict[str, Scores]:
            return {
                group: statistics.score(credit[own], answered[own], self._folds_of(own))
                for group, own in groups.items()
            }

        row = Row(
            algorithm=name,
            dataset=dataset,
            f1=whole.f1,
            precision=whole.precision,
            recall=whole.recall,
            coverage=whole.coverage,
            targets=whole.targets,
            spec=spec,
            baseline=whole.f1,
            interval=statistics.interval(resampled),
            without_fallback=statistics.score(
                credit, np.array([a.status == "chosen" for a in answers])
            ),
            fallbacks=statuses["fallback"],
            abstentions=statuses["abstained"],
            errors=errors.total(),
            error_messages=dict(errors.most_common()),
            by_pos=parts(self.by_pos),
            by_source=parts(self.by_source) if len(self.by_source) > 1 else {},
            calibration_error=_calibration_error(answers, credit),
            right_lemma=self._right_lemma(answers) if raw else None,
            folds=statistics.summarise_folds(folds) if folds else None,
        )
        return Graded(row, resampled, folds)

    def _marks(self, answers: Sequence[Answer]) -> tuple[Array, Array]:
        pairs = zip(answers, self.trial.instances, strict=True)
        credit = np.array([answer.credit(instance) for answer, instance in pairs])
        return credit, np.array([bool(answer.keys) for answer in answers])

    def _folds_of(self, chosen: Array) -> Array | None:
        return None if self.folds is None else self.folds[chosen]

    def _right_lemma(self, answers: Sequence[Answer]) -> float:
        trial = self.trial
        pairs = zip(answers, trial.instances, strict=True)
        right = [a.word in [trial.word_of(i), *words_of(i, trial.lexicon)] for a, i in pairs]
        return round(100 * fmean(right), 2)


def compared(graded: Sequence[Graded], baseline: Graded) -> list[Row]:
    """Each row with the baseline's score, and with a test against each other row."""
    everyone = {each.row.spec: each for each in (*graded, baseline)}
    return [
        structs.replace(
            ours.row,
            baseline=baseline.row.f1,
            tests=tuple(
                statistics.paired_test(ours.folds, spec, theirs.folds)
                for spec, theirs in everyone.items()
                if ours.folds and len(theirs.folds) == len(ours.folds) and spec != ours.row.spec
            ),
        )
        for ours in graded
    ]


def mean_of(graded: Sequence[Graded]) -> Graded:
    """Each data set counts the same, whatever its size."""
    rows = [each.row for each in graded]
    resampled = np.mean([each.resampled for each in graded], axis=0)
    alike = len({len(each.folds) for each in graded}) == 1
    folds = np.mean([each.folds for each in graded], axis=0).tolist() if alike else []
    whole = _mean_scores(rows)
    errors = sum((Counter(row.error_messages) for row in rows), Counter[str]())
    row = Row(
        algorithm=rows[0].algorithm,
        dataset=MEAN,
        f1=whole.f1,
        precision=whole.precision,
        recall=whole.recall,
        coverage=whole.coverage,
        targets=whole.targets,
        spec=rows[0].spec,
        baseline=whole.f1,
        interval=statistics.interval(resampled),
        without_fallback=_mean_scores([row.without_fallback for row in rows]),
        fallbacks=sum(row.fallbacks for row in rows),
        abstentions=sum(row.abstentions for row in rows),
        errors=errors.total(),
        error_messages=dict(errors.most_common()),
        folds=statistics.summarise_folds(folds) if folds else None,
        curve=_mean_curve([row.curve for row in rows]),
    )
    return Graded(row, resampled, folds)


def _mean_scores(scores: Sequence[Scores | Row]) -> Scores:
    figures = zip(*((s.recall, s.f1, s.coverage) for s in scores), strict=True)
    recall, f1, coverage = (round(fmean(column), 2) for column in figures)
    # A data set that got no answers has no precision to count.
    precision = round(fmean([each.precision for each in scores if each.coverage] or [0]), 2)
    return Scores(sum(each.targets for each in scores), precision, recall, f1, coverage)


def _mean_curve(curves: Sequence[Sequence[Point]]) -> tuple[Point, ...]:
    if len({len(curve) for curve in curves}) > 1:
        return ()
    return tuple(
        Point(round(fmean(p.examples for p in points)), round(fmean(p.f1 for p in points), 2))
        for points in zip(*curves, strict=True)
    )


def _groups(values: Sequence[str | None], order: Iterable[str]) -> dict[str, Array]:
    places: dict[str | None, list[int]] = {}
    for place, value in enumerate(values):
        places.setdefault(value, []).append(place)
    return {group: np.array(places[group]) for group in order if group in places}


def _calibration_error(answers: Sequence[Answer], credit: Array) -> float | None:
    confidence = np.array([answer.confidence for answer in answers], float)
    stated = ~np.isnan(confidence)
    return (
        statistics.calibration_error(confidence[stated], credit[stated]) if stated.any() else None
    )
