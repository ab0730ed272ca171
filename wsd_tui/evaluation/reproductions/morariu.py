"""Morariu, Crețulescu and Breazu, section 4. Their corpus, DSO, needs a licence."""

from bisect import bisect_left
from collections.abc import Iterator
from statistics import fmean

from msgspec import structs

from wsd_tui.corpora.datasets import SENSEVAL_WORDS, open_dataset, semcor_passages
from wsd_tui.corpora.passages import Dataset, Passage
from wsd_tui.evaluation.records import BASELINE, Report
from wsd_tui.evaluation.reproductions import Run, Table
from wsd_tui.evaluation.reproductions.measure import measure, only, part_of_semcor
from wsd_tui.evaluation.tables import SIGNIFICANT, ranking

NOUNS = "age art body car child cost head interest line point state thing work"
VERBS = "become fall grow lose set speak strike tell"
WORDS = {(word, pos) for pos, words in (("n", NOUNS), ("v", VERBS)) for word in words.split()}
METHODS = {
    "MFC": BASELINE,
    "NB": "naive-bayes:preset=morariu",
    "kNN": "knn:preset=morariu",
    "DL": "decision-list:preset=morariu",
    "AB": "adaboost:preset=morariu",
    "SVM": "svm:preset=morariu",
}
PUBLISHED_4_1 = {
    "nouns": ((46.59, 1.08), (62.29, 1.25), (63.17, 0.84), (61.79, 0.95), (66, 1.47), (66.8, 1.18)),
    "verbs": (
        (46.59, 1.37),
        (60.18, 1.64),
        (64.37, 1.63),
        (60.52, 1.96),
        (66.91, 2.25),
        (67.54, 1.75),
    ),
    "total": (
        (46.55, 0.71),
        (61.55, 1.04),
        (63.59, 0.8),
        (61.34, 0.93),
        (66.32, 1.34),
        (67.06, 0.65),
    ),
}
PUBLISHED_ORDER = "SVM ≈ AB > kNN > NB ≈ DL > MFC"
PUBLISHED_4_2 = {
    "AB": (60.19, 57.4, 70.21, 65.23, 73.93),
    "SVM": (63.59, 60.18, 70.15, 64.93, 72.9),
}
BINS, BIN_TOPS = ("≤35", "35–60", "60–120", "120–200", ">200"), (35, 60, 120, 200)
EXAMPLES_PER_SENSE, SAMPLES = (25, 48, 90, 160, 300), 3
THRESHOLDS = (0, 3, 4.5, 6, 7.5)
_SUBSTITUTE = "The paper used DSO. These are the same 21 words in SemCor, in folds of whole texts."

Cells = tuple[str | int | float | None, ...]


def table_4_1(run: Run) -> Iterator[Table]:
    [report] = measure(run, _words_in_semcor(run), METHODS.values())
    rows: list[Cells] = []
    for group, pos in (("nouns", "n"), ("verbs", "v"), ("total", "")):
        if pos and pos not in report.baseline.by_pos:
            continue
        ours = [
            (row.by_pos[pos].f1, row.by_pos[pos].sd)
            if pos
            else (row.f1, row.folds and row.folds.sd)
            for row in report.rows
        ]
        for name, figures in ((group, ours), (f"{group}, paper", PUBLISHED_4_1[group])):
            rows.append((name, *(f"{mean:.1f} ± {sd:.1f}" for mean, sd in figures)))
    notes = _SUBSTITUTE, f"By paired t-tests: {_order(report)}. The paper: {PUBLISHED_ORDER}."
    yield Table(f"Accuracy on SemCor: {report.method}", ("", *METHODS), tuple(rows), notes)

    reports = measure(run, list(SENSEVAL_WORDS), METHODS.values())
    rows = [(each.dataset, *(row.f1 for row in each.rows)) for each in reports]
    order = f"By paired t-tests on the mean: {_order(reports[-1])}."
    yield Table("Accuracy on four larger samples, 10 folds", ("", *METHODS), tuple(rows), (order,))


def table_4_2(run: Run) -> Iterator[Table]:
    specs = {name: METHODS[name] for name in PUBLISHED_4_2}
    rows: list[Cells] = [(f"{name}, paper", *scores) for name, scores in PUBLISHED_4_2.items()]
    [report] = measure(run, _words_in_semcor(run), specs.values())
    rows += [(f"{name}, SemCor", *_by_bin(report, spec)) for name, spec in specs.items()]
    for word in ("line", "serve"):
        dataset = open_dataset(word, run.engine.lexicon)
        senses = len({instance.labels[0] for instance in dataset.instances})
        sizes = [min(count * senses, run.limit or count * senses) for count in EXAMPLES_PER_SENSE]
        seeds = range(run.seed, run.seed + (1 if run.limit else SAMPLES))
        samples = [
            [measure(run, dataset, specs.values(), limit=size, seed=seed)[0] for seed in seeds]
            for size in sizes
        ]
        for name, spec in specs.items():
            means = (fmean(report.row(spec).f1 for report in reports) for reports in samples)
            rows.append((f"{name}, {word}", *(round(mean, 2) for mean in means)))
    counts = ", ".join(map(str, EXAMPLES_PER_SENSE))
    sampling = f"line and serve are sampled to {counts} examples a sense, {len(seeds)} times each."
    title = "Accuracy by examples per sense, 10 folds"
    yield Table(title, ("", *BINS), tuple(rows), (_SUBSTITUTE, sampling))


def decision_list(run: Run) -> Iterator[Table]:
    specs = [f"{METHODS['DL']},threshold={threshold}" for threshold in THRESHOLDS]
    reports = [
        measure(run, _words_in_semcor(run), specs)[-1],
        measure(run, list(SENSEVAL_WORDS), specs)[-1],
    ]
    rows = []
    for threshold, *own in zip(THRESHOLDS, *(report.rows for report in reports), strict=True):
        scores = [row.without_fallback for row in own]
        pairs = [(each.precision if each.coverage else None, each.coverage) for each in scores]
        rows.append((f"{threshold:g}", *pairs[0], *pairs[1]))
    yield Table(
        "The decision list's precision against its coverage, 10 folds",
        ("threshold", "SemCor precision", "coverage", "four words' precision", "coverage"),
        tuple(rows),
        ("The paper cites, on Senseval-2, 94.9 at a coverage of 9.66, and 92.79 at 20.44.",),
    )


def _words_in_semcor(run: Run) -> Dataset:
    texts = map(_tokens_only, semcor_passages(run.engine.lexicon))
    return part_of_semcor(only(texts, lambda each: (each.lemma, each.pos) in WORDS))


def _tokens_only(passage: Passage) -> Passage:
    """Learners never look at the senses of the words around a target."""
    assert passage.document
    document = structs.replace(passage.document, words=(), targets=())
    return structs.replace(passage, document=document)


def _order(report: Report) -> str:
    names = {spec: name for name, spec in METHODS.items()}
    steps = ranking(report)
    links = [f" {'>' if p < SIGNIFICANT else '≈'} {names[worse.spec]}" for _, worse, _, p in steps]
    return names[steps[0][0].spec] + "".join(links)


def _by_bin(report: Report, spec: str) -> Iterator[float | None]:
    """Accuracy over the words whose senses have so many examples, on average."""
    right, total = [0] * len(BINS), [0] * len(BINS)
    for word in report.row(spec).confusion:
        examples = [sum(row) for row in word.counts if any(row)]
        place = bisect_left(BIN_TOPS, fmean(examples))
        right[place] += sum(row[number] for number, row in enumerate(word.counts))
        total[place] += sum(examples)
    return (round(100 * r / n, 2) if n else None for r, n in zip(right, total, strict=True))
