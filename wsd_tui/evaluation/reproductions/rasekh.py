"""Rasekh, Sadreddini and Fakhrahmad (2014): Naive Bayes on the six words of TWA."""

from collections.abc import Iterator
from pathlib import Path
from statistics import fmean

from wsd_tui.algorithms.supervised import RASEKH_FEATURE_SETS
from wsd_tui.core.errors import WsdError
from wsd_tui.evaluation.reproductions import Run, Table
from wsd_tui.evaluation.reproductions.measure import measure
from wsd_tui.evaluation.run import Data

# Their table 1, with the columns in the order of RASEKH_FEATURE_SETS.
PUBLISHED = {
    "bass": (51.85, 57.14, 52.73, 61.9, 75.0, 85.49),
    "crane": (63.15, 60.1, 65.0, 66.9, 80.43, 87.0),
    "motion": (47.6, 40.0, 49.1, 56.4, 66.0, 74.32),
    "palm": (68.12, 62.5, 70.0, 75.0, 81.25, 84.21),
    "plant": (53.57, 60.53, 55.0, 57.89, 62.75, 67.0),
    "tank": (60.0, 50.0, 62.12, 64.05, 65.71, 71.03),
}
_DEFAULT = "naive-bayes"


def table_1(run: Run) -> Iterator[Table]:
    files: list[Data] = []
    for word in PUBLISHED:
        if not (file := Path(run.data, f"{word}.test")).is_file():
            raise WsdError(f"{run.data} is not the folder of TWA's files: it has no {file.name}.")
        files.append(file)
    reports = measure(run, files, [*RASEKH_FEATURE_SETS.values(), _DEFAULT], folds=10)
    rows: list[tuple[str | float, ...]] = [("majority", *(each.baseline.f1 for each in reports))]
    for column, name in enumerate(RASEKH_FEATURE_SETS):
        published = [figures[column] for figures in PUBLISHED.values()]
        rows.append((name, *(report.rows[column].f1 for report in reports)))
        rows.append((f"{name}, paper", *published, round(fmean(published), 2)))
    rows.append((f"{_DEFAULT} by default", *(report.rows[-1].f1 for report in reports)))
    notes = [note for report in reports for note in report.baseline.notes]
    yield Table("Accuracy on TWA, 10 folds", ("", *PUBLISHED, "mean"), tuple(rows), tuple(notes))
