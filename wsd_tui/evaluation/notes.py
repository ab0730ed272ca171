"""What a reader must know before trusting a score."""

from collections import Counter
from collections.abc import Iterator, Sequence

from wsd_tui.corpora.datasets import SEMCOR
from wsd_tui.engine import trained_sets
from wsd_tui.engine.trained import NO_MEANINGS
from wsd_tui.evaluation.questions import Answer
from wsd_tui.evaluation.trial import Entrant, Trial

_FEW_EXAMPLES = 20


def describe_method(trial: Trial) -> str:
    raw = [sheet.raw for sheet in trial.sheets]
    source = "from raw text" if all(raw) else "partly from raw text" if any(raw) else "lemmas given"
    count = len(trial.instances)
    parts = [f"{count:,} target" + "s" * (count != 1), "own labels" if trial.labels else source]
    if trial.dealt:
        parts.append(f"{len(set(trial.dealt))} folds, seed {trial.plan.seed}")
    if trial.engine.trained:
        parts.append(f"trained set '{trial.engine.trained.name}'")
    return ", ".join(parts)


def on_dataset(trial: Trial) -> Iterator[str]:
    yield from trial.dataset.notes
    if 0 < sum(label.count for label in trial.labels) < len(trial.dataset.instances) / 2:
        yield f"Some labels, such as '{trial.labels[0].text}', are no senses, so folds are used."
    if trial.dealt and len(trial.instances) < _FEW_EXAMPLES:
        yield "With so few examples, holding one out tips the majority against it: scores run low."
    if prompted := sum(sheet.prompted for sheet in trial.sheets):
        yield f"Targets that were found only when marked, as *word* marks them: {prompted:,}."
    unasked = hopeless = 0
    for sheet in trial.sheets:
        for instance, numbers in zip(sheet.passage.instances, sheet.asked, strict=True):
            senses = (sense for n in numbers for sense in sheet.document.targets[n].candidates)
            unasked += not numbers
            hopeless += bool(numbers) and not any(sense.key in instance.labels for sense in senses)
    if unasked:
        yield f"Targets that {trial.engine.lexicon.name} lacks, left unanswered: {unasked:,}."
    if hopeless:
        yield f"Targets whose right sense is not among their candidates: {hopeless:,}."
    if _is_semcor(trial) and not (trial.is_semcor and trial.dealt):
        yield "WordNet's sense counts and order come from SemCor, which flatters every score here."
    elif trial.is_semcor:
        yield (
            "Examples, sense counts and sense order come from the training folds. Information "
            "content and other tables of the whole lexicon still use counts from all of SemCor."
        )
    if trial.plan.mistakes and trial.dealt and not trial.is_semcor:
        yield "To explain a learner's mistake, `wsd train` on the other examples and add --trained."
    if trained := trial.engine.trained:
        texts = {passage.text for passage in trained_sets.read_passages(trained.name)}
        if seen := sum(len(p.instances) for p in trial.passages if p.text in texts):
            yield f"The set '{trained.name}' has seen the texts of {seen:,} of these targets."


def on_entrant(trial: Trial, entrant: Entrant, answers: Sequence[Answer]) -> Iterator[str]:
    name = trial.dataset.name
    # Of a verdict's algorithms, the one that answers. In folds, those that learn lead.
    learners = [each for each in entrant.algorithms if trial.dealt and "examples" in each.needs]
    for algorithm in (learners or entrant.algorithms)[:1]:
        corpora = {corpus.casefold() for corpus in algorithm.pretrained_on}
        if "examples" in algorithm.needs and not trial.dealt:
            corpora.add(SEMCOR)
        if name.casefold() in corpora or (SEMCOR in corpora and _is_semcor(trial)):
            yield f"{algorithm.name} has seen this data in training, so its score is too high."
    if trial.is_mapped(entrant) and trial.label_map:
        yield f"{entrant.spec} was not trained, and is scored through {trial.label_map.source}."
    elif all(answer.status in ("abstained", "missing") for answer in answers):
        [(reason, _)] = Counter(answer.reason for answer in answers).most_common(1)
        advice = " Score it with --label-map." * (reason == NO_MEANINGS)
        if reason:
            yield f"{entrant.spec} found nothing ({reason}), so the baseline answered.{advice}"


def _is_semcor(trial: Trial) -> bool:
    """By name, since a copy in the Raganato format is called `semcor.data.xml`."""
    return SEMCOR in trial.dataset.name.casefold()
