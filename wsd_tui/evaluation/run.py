"""Runs an evaluation from start to finish."""

import gc
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import islice
from pathlib import Path
from typing import Any

from msgspec import structs

from wsd_tui.core.errors import WsdError
from wsd_tui.core.progress import report
from wsd_tui.core.terms import fold
from wsd_tui.corpora.datasets import expand, open_dataset
from wsd_tui.corpora.files import File, name_of
from wsd_tui.corpora.passages import Dataset
from wsd_tui.corpora.raganato import read_keys
from wsd_tui.engine.engine import Engine
from wsd_tui.engine.setup import Setup, read_spec
from wsd_tui.evaluation import notes
from wsd_tui.evaluation.mistakes import confusions, mistakes
from wsd_tui.evaluation.questions import MISSING, Answer
from wsd_tui.evaluation.records import BASELINE, MEAN, VERDICT, Plan, Point, Report
from wsd_tui.evaluation.scoring import Graded, Marker, compared, mean_of
from wsd_tui.evaluation.trial import Entrant, Trial

Data = File | Dataset


def evaluate(
    data: Data | Iterable[Data],
    algorithms: str | Iterable[str] = (),
    *,
    engine: Engine | None = None,
    lexicon: str = "wordnet",
    trained: str | None = None,
    **options: Any,
) -> list[Report]:
    """A report for each data set and, if there are several, a last one of their means.

    `data` are files, folders or corpora's names. `algorithms` are specs as `-a` takes them; with
    none, or as `verdict`, the engine's verdict is tested. `options` are the fields of `Plan`.
    """
    plan = _checked(Plan(**options))
    given = [data] if isinstance(data, str | Path | Dataset) else data
    sources = [s for each in given for s in ([each] if isinstance(each, Dataset) else expand(each))]
    if not sources:
        raise WsdError("Name the data to test on.")
    if len(sources) > 1 and (plan.gold or plan.answers):
        raise WsdError("--gold and --answers go with one data set, and several were given.")
    engine = engine or Engine.open(Setup(lexicon=lexicon, trained=trained))
    specs = [algorithms] if isinstance(algorithms, str) else list(algorithms)
    entrants = _entrants(specs or [VERDICT] * (not plan.answers), engine)
    reports: list[Report] = []
    grades: list[list[Graded]] = []

    def test(source: Data) -> Report:
        if not isinstance(source, Dataset):
            source = open_dataset(str(source), engine.lexicon, plan.gold, plan.encoding)
        if any(source.name == each.dataset for each in reports) or source.name == MEAN:
            source = structs.replace(source, name=source.source)
        trial = Trial(source, engine, plan)
        grades.append(_grade(trial, entrants))
        return _report(source.name, notes.describe_method(trial), grades[-1], trial.seconds)

    try:
        for source in sources:
            if reports:
                gc.collect()  # The last data set's folds, which refer to themselves.
            reports.append(test(source))
    finally:
        report("")
    if len(reports) > 1:
        means = [mean_of(column) for column in zip(*grades, strict=True)]
        seconds = {spec: sum(r.seconds[spec] for r in reports) for spec in reports[0].seconds}
        reports.append(_report(MEAN, f"{len(reports)} data sets, weighted equally", means, seconds))
    return reports


def _checked(plan: Plan) -> Plan:
    if plan.folds is not None and (plan.folds < 0 or plan.folds == 1):
        raise WsdError(f"--folds takes 2 or more, or 0 for none, not {plan.folds}.")
    if (
        min(plan.seed, plan.mistakes) < 0
        or min((*plan.sizes, 1 if plan.limit is None else plan.limit)) < 1
    ):
        raise WsdError("--limit and --sizes must be 1 or more; --seed and --mistakes, 0 or more.")
    answers = (plan.answers,) if isinstance(plan.answers, str | Path) else plan.answers
    words = tuple(map(fold, [plan.words] if isinstance(plan.words, str) else plan.words))
    return structs.replace(plan, answers=answers, words=words, curve=plan.curve or bool(plan.sizes))


def _entrants(specs: Sequence[str], engine: Engine) -> list[Entrant]:
    """In the order given. As in replies, an algorithm goes by its name unless it runs twice."""
    found = {}
    for spec in specs:
        choices = engine.choices if spec == VERDICT else (read_spec(spec, engine.registry),)
        name, spec = (VERDICT, VERDICT) if spec == VERDICT else (choices[0].label, choices[0].spec)
        members = tuple(c.spec for c in choices), tuple(c.algorithm for c in choices)
        found[spec] = Entrant(name, spec, *members)
    uses = Counter(entrant.name for entrant in found.values())
    return [structs.replace(e, name=e.spec) if uses[e.name] > 1 else e for e in found.values()]


def _grade(trial: Trial, entrants: Sequence[Entrant]) -> list[Graded]:
    """The answer files, then the entrants, and last the baseline."""
    ready = {name_of(file): _read_answers(file, trial) for file in trial.plan.answers}
    [baseline] = _entrants([BASELINE], trial.engine)
    running = list({entrant.spec: entrant for entrant in (*entrants, baseline)}.values())
    answers, marker = trial.run(running), Marker(trial)
    curves = _curves(trial, [e for e in running if not trial.is_mapped(e)], marker)
    general = tuple(notes.on_dataset(trial))

    def graded(name: str, spec: str, own: list[Answer], remarks: Iterable[str]) -> Graded:
        raw = spec not in ready and any(sheet.raw for sheet in trial.sheets)
        result = marker.grade(name, spec, own, raw=raw)
        row = structs.replace(
            result.row,
            from_file=spec in ready,
            confusion=confusions(trial, own),
            mistakes=tuple(islice(mistakes(trial, own), trial.plan.mistakes)),
            curve=tuple(curves.get(spec, ())),
            notes=(*general, *remarks),
        )
        return structs.replace(result, row=row)

    return [
        *(
            graded(Path(name).name, name, own, _on_file(name, own, trial))
            for name, own in ready.items()
        ),
        *(
            graded(e.name, e.spec, answers[e.spec], notes.on_entrant(trial, e, answers[e.spec]))
            for e in (*entrants, baseline)
        ),
    ]


def _curves(trial: Trial, entrants: Sequence[Entrant], marker: Marker) -> dict[str, list[Point]]:
    curves: dict[str, list[Point]] = {}
    if trial.plan.curve and trial.validation:
        for size in sorted(set(trial.plan.sizes)) or trial.validation.sizes():
            answers, examples = trial.cross_validate(trial.validation, entrants, size)
            for spec, own in answers.items():
                curves.setdefault(spec, []).append(Point(examples, marker.scores(own).f1))
    return curves


def _read_answers(file: File, trial: Trial) -> list[Answer]:
    keys = read_keys(file, trial.plan.encoding)
    if not any(instance.id in keys for instance in trial.instances):
        raise WsdError(f"No id in {name_of(file)} is that of a target in {trial.dataset.name}.")
    return [Answer("chosen", keys[i.id]) if i.id in keys else MISSING for i in trial.instances]


def _on_file(name: str, answers: Sequence[Answer], trial: Trial) -> Iterator[str]:
    unknown = [key for answer in answers for key in answer.keys if not trial.lexicon.sense(key)]
    if unknown:
        yield f"Unknown sense keys in {name}: {len(unknown):,}, such as {unknown[0]}."


def _report(
    dataset: str, method: str, graded: Sequence[Graded], seconds: Mapping[str, float]
) -> Report:
    *ours, baseline = graded
    return Report(dataset, method, tuple(compared(ours, baseline)), baseline.row, dict(seconds))
