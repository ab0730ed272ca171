"""The results that Morariu et al. cite for knowledge-based methods."""

from collections.abc import Iterator
from itertools import islice

from msgspec import structs

from wsd_tui.core.errors import WsdError
from wsd_tui.corpora.datasets import expand, open_dataset, semcor_passages
from wsd_tui.corpora.semcor import FULLY_TAGGED
from wsd_tui.evaluation.records import Row
from wsd_tui.evaluation.reproductions import Run, Table
from wsd_tui.evaluation.reproductions.measure import measure, only, part_of_semcor

_SENSEVAL_2 = "senseval2"
_LESK = {
    "lesk-simplified": 58.0,
    "lesk-original": 42.0,
    "lesk-simplified:gloss=definition": None,
    "lesk-original:gloss=definition": None,
}
_DENSITY, _PUBLISHED_DENSITY = "conceptual-density", 66.0
_EVERY = 15  # of SemCor's 186 texts with tagged nouns
_COLUMNS = ("F1", "precision alone", "coverage alone", "paper")
_ALONE = "F1 counts the first sense wherever a method finds nothing; 'alone' leaves those out."


def lesk(run: Run) -> Iterator[Table]:
    dataset = open_dataset(expand(run.data)[0], run.engine.lexicon)
    if not dataset.name.startswith(_SENSEVAL_2):
        texts = only(dataset.passages, lambda each: each.id.startswith(f"{_SENSEVAL_2}."))
        dataset = structs.replace(dataset, passages=texts)
    if not dataset.passages:
        raise WsdError(f"{dataset.source} holds none of Senseval-2's texts.")
    [report] = measure(run, dataset, _LESK)
    rows = [(spec, *_figures(report.row(spec)), published) for spec, published in _LESK.items()]
    baseline = ("first-sense", report.baseline.f1, None, None, None)
    yield Table(
        f"Senseval-2, all words: {report.method}", ("", *_COLUMNS), (*rows, baseline), (_ALONE,)
    )


def density(run: Run) -> Iterator[Table]:
    lexicon = run.engine.lexicon
    texts = islice(semcor_passages(lexicon, FULLY_TAGGED), 0, None, _EVERY)
    nouns = only(texts, lambda each: each.pos == "n")
    ambiguous = only(nouns, lambda each: len(lexicon.senses(each.lemma or "", "n")) > 1)
    rows = []
    for name, data, paper in (("all", nouns, _PUBLISHED_DENSITY), ("ambiguous", ambiguous, None)):
        # Folds keep a text's own tags out of the first sense. A small sample may be one text.
        [report] = measure(run, part_of_semcor(data), [_DENSITY], folds=0 if run.limit else None)
        [row] = report.rows
        rows.append((f"{name} nouns", row.targets, row.baseline, *_figures(row), paper))
    title = f"Conceptual density on every {_EVERY}th fully tagged text of SemCor"
    notes = _ALONE, "The paper's figure is a precision."
    yield Table(title, ("", "targets", "first-sense", *_COLUMNS), tuple(rows), notes)


def _figures(row: Row) -> tuple[float, float, float]:
    return row.f1, row.without_fallback.precision, row.without_fallback.coverage
