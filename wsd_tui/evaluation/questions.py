"""Turns labelled passages into documents to disambiguate, and decisions into answers."""

from collections.abc import Iterator
from typing import Literal

from msgspec import Struct, structs

from wsd_tui.core.document import Document, Span, Target
from wsd_tui.core.lexicon import Lexicon, Pos
from wsd_tui.corpora.passages import Instance, Passage
from wsd_tui.engine.engine import Engine
from wsd_tui.engine.pinning import pin, tokenised, tokens_in
from wsd_tui.engine.verdict import Answers, give_verdict
from wsd_tui.text.pipeline import parse


class Sheet(Struct, frozen=True):
    """A passage as the algorithms see it."""

    passage: Passage
    document: Document
    asked: tuple[tuple[int, ...], ...]  # for each instance, the targets that may answer it
    raw: bool = False
    prompted: int = 0  # instances that became targets only because their place was given


class Answer(Struct, frozen=True, gc=False):
    status: Literal["chosen", "fallback", "abstained", "error", "missing"]
    keys: tuple[str, ...] = ()
    word: tuple[str, Pos] | None = None
    confidence: float | None = None
    reason: str = ""  # why it abstained
    error: str = ""  # kept even if a later algorithm went on to give the verdict

    def credit(self, instance: Instance) -> float:
        """Several answers to one question share its point, as in Senseval."""
        return sum(key in instance.labels for key in self.keys) / (len(self.keys) or 1)


MISSING = Answer("missing")


def given_sheet(passage: Passage, lexicon: Lexicon) -> Sheet:
    """Each instance is asked with its own lemma and part of speech."""
    document, targets = pin(tokenised(passage, lexicon), passage.instances, lexicon)
    numbers = iter(range(len(document.targets)))
    asked = tuple((next(numbers),) if target else () for target in targets)
    return Sheet(structs.replace(passage, document=None), document, asked)


def raw_sheet(passage: Passage, lexicon: Lexicon) -> Sheet:
    """The text is read as any other is. A word is marked only if it would get no sense."""
    spans = [instance.span or (0, 0) for instance in passage.instances]
    document = parse(passage.text, lexicon, id=passage.id)
    found = _covering(document, spans)
    overlooked = [span for span, targets in zip(spans, found, strict=True) if not targets]
    if overlooked:
        document = parse(passage.text, lexicon, id=passage.id, words=overlooked)
        before, found = found, _covering(document, spans)
        overlooked = [
            s for s, old, new in zip(spans, before, found, strict=True) if new and not old
        ]
    wanted = sorted({number for numbers in found for number in numbers})
    places = {number: place for place, number in enumerate(wanted)}
    asked = tuple(tuple(places[number] for number in numbers) for numbers in found)
    document = document.asking(document.targets[number] for number in wanted)
    return Sheet(structs.replace(passage, document=None), document, asked, True, len(overlooked))


def answer(engine: Engine, sheet: Sheet, document: Document | None = None) -> Iterator[Answer]:
    """The verdict of the engine's algorithms on each instance."""
    document = document or sheet.document
    answers = engine.answers(document, engine.cascade(document))
    for instance, numbers in zip(sheet.passage.instances, sheet.asked, strict=True):
        offered = [_verdict(document.targets[n], answers[n], engine.lexicon) for n in numbers]
        if len(offered) > 1:  # Either a multiword or its part may match.
            words = words_of(instance, engine.lexicon)
            offered.sort(key=lambda each: (-each.credit(instance), each.word not in words))
        yield offered[0] if offered else MISSING


def words_of(instance: Instance, lexicon: Lexicon) -> list[tuple[str, Pos]]:
    """The lemmas and parts of speech that the right answers have."""
    senses = filter(None, map(lexicon.sense, instance.labels))
    return [(sense.lemma, sense.pos) for sense in senses]


def _covering(document: Document, spans: list[Span]) -> list[list[int]]:
    """For each span, the targets that can be read as all of it, and those targets' parts in it."""
    at: dict[int, list[int]] = {}
    for number, target in enumerate(document.targets):
        for token in {
            token for each in target.readings for token in range(each.first, each.last + 1)
        }:
            at.setdefault(token, []).append(number)
    found = []
    for span in spans:
        tokens = tokens_in(document, span)
        touching = sorted({number for token in tokens for number in at.get(token, ())})
        whole = any(_takes_in(document.targets[number], tokens) for number in touching)
        found.append(touching if whole else [])
    return found


def _takes_in(target: Target, tokens: range) -> bool:
    return any(
        reading.first <= tokens[0] and tokens[-1] <= max(reading.last, reading.particle or 0)
        for reading in target.readings
    )


def _verdict(target: Target, answers: Answers, lexicon: Lexicon) -> Answer:
    failures = (f"{choice.label}: {d.reason}" for choice, d in answers if d.status == "error")
    error = next(failures, "")
    sense, verdict = give_verdict(target, answers, lexicon)
    keys, word = (sense.key,), (sense.lemma, sense.pos)
    if verdict.source:
        status: Literal["chosen", "fallback"] = (
            "chosen" if verdict.status == "chosen" else "fallback"
        )
        return Answer(status, keys, word, verdict.confidence, error=error)
    if error:
        return Answer("error", error=error)
    return Answer("abstained", keys, word, reason=answers[0][1].reason if answers else "")
