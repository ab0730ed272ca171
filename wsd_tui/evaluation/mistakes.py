"""Where an algorithm went wrong: which senses it confused, and on which sentences."""

from collections import Counter
from collections.abc import Iterator, Sequence

from wsd_tui.corpora.passages import Instance
from wsd_tui.engine.pinning import tokens_in
from wsd_tui.evaluation.questions import Answer, Sheet
from wsd_tui.evaluation.records import Confusion, Mistake
from wsd_tui.evaluation.trial import Trial

MOST_WORDS = 30  # With more, it is no lexical sample, and gets no matrices.
NO_ANSWER = "(no answer)"
_SHORT_TEXT = 1500


def confusions(trial: Trial, answers: Sequence[Answer]) -> tuple[Confusion, ...]:
    pairs: dict[str | None, Counter[tuple[str, str | None]]] = {}
    for instance, answer in zip(trial.instances, answers, strict=True):
        given = answer.keys[0] if answer.keys else None
        right = given if given and given in instance.labels else instance.labels[0]
        pairs.setdefault(trial.word_of(instance)[0], Counter())[right, given] += 1
        if len(pairs) > MOST_WORDS:
            return ()
    return tuple(_matrix(word or "", counts, trial) for word, counts in pairs.items())


def mistakes(trial: Trial, answers: Sequence[Answer]) -> Iterator[Mistake]:
    asked = ((sheet, instance) for sheet in trial.sheets for instance in sheet.passage.instances)
    for (sheet, instance), answer in zip(asked, answers, strict=True):
        if not answer.credit(instance):
            expected = tuple(dict.fromkeys(_name(key, trial) for key in instance.labels))
            given = _name(answer.keys[0], trial) if answer.keys else None
            with_pos = not (sheet.raw or trial.labels or answer.status == "missing")
            yield Mistake(
                instance.id, _marked(sheet, instance, with_pos), expected, given, answer.status
            )


def _matrix(word: str, pairs: Counter[tuple[str, str | None]], trial: Trial) -> Confusion:
    named, totals = Counter[tuple[str, str]](), Counter[str]()
    for (right, given), count in pairs.items():
        row, column = _name(right, trial), _name(given, trial) if given else NO_ANSWER
        named[row, column] += count
        totals.update({row: count})
        totals.update({column: 0})
    labels = sorted(totals, key=lambda label: (-totals[label], label))
    counts = tuple(tuple(named[row, column] for column in labels) for row in labels)
    return Confusion(word, tuple(labels), counts)


def _name(key: str, trial: Trial) -> str:
    sense = trial.lexicon.sense(key)
    # An own label has no name apart from its key, and its text is its gloss.
    return trial.names.get(key) or (
        key if not sense else sense.gloss if sense.name == key else sense.name
    )


def _marked(sheet: Sheet, instance: Instance, with_pos: bool) -> str:
    """A short text whole, as the algorithm saw it; of a long one, the word's sentence."""
    document, (start, end) = sheet.document, instance.span or (0, 0)
    text, left, right = document.text, 0, len(document.text)
    if len(text) > _SHORT_TEXT and (tokens := tokens_in(document, (start, end))):
        sentence = document.sentences[document.tokens[tokens[0]].sentence]
        left = max(document.tokens[sentence[0]].start, start - _SHORT_TEXT)
        right = min(max(end, document.tokens[sentence[-1]].end), end + _SHORT_TEXT)
    pos = f"/{instance.pos}" if with_pos and instance.pos else ""
    return " ".join(f"{text[left:start]}*{text[start:end]}{pos}*{text[end:right]}".split())
