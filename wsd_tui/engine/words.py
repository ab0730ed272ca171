"""Turns decisions into the Word records that users see."""

from collections.abc import Callable, Iterator

from msgspec import structs

from wsd_tui.core.decision import Decision
from wsd_tui.core.document import Document, Target
from wsd_tui.core.lexicon import Lexicon, Sense
from wsd_tui.core.results import Candidate, Result, Score, Word
from wsd_tui.engine.kinship import are_near
from wsd_tui.engine.setup import Choice
from wsd_tui.engine.verdict import Answers, count_agreement, give_verdict


def write_words(
    document: Document,
    answers: list[Answers],
    lexicon: Lexicon,
    annotate: Callable[[Sense], tuple[str, ...]],
    *,
    detailed: bool,
) -> tuple[Word, ...]:
    """Words in text order that never overlap, each multiword holding its parts."""
    words = {
        id(target): _word(document, target, answered, lexicon, annotate, detailed)
        for target, answered in zip(document.targets, answers, strict=True)
    }
    inner = {id(part) for target in document.targets for part in target.parts}

    def outermost() -> Iterator[Word]:
        for target in document.targets:
            if id(target) in inner:
                continue
            word = words[id(target)]
            parts = [words[id(part)] for part in target.parts if id(part) in words]
            inside = [part for part in parts if word.start <= part.start < word.end]
            # The verdict may have taken the words one by one, and not as a multiword.
            head = document.tokens[target.token]
            alone = (word.start, word.end) == (head.start, head.end) and not word.particle
            yield word if alone or not inside else structs.replace(word, parts=tuple(inside))
            yield from (part for part in parts if part not in inside)

    return tuple(sorted(outermost(), key=lambda word: word.start))


def _word(
    document: Document,
    target: Target,
    answers: Answers,
    lexicon: Lexicon,
    annotate: Callable[[Sense], tuple[str, ...]],
    detailed: bool,
) -> Word:
    sense, verdict = give_verdict(target, answers, lexicon)
    if annotations := annotate(sense):
        verdict = structs.replace(verdict, annotations=annotations)
    reading = target.reading_of(sense)
    start, end = document.span(reading)
    particle = None if reading.particle is None else document.tokens[reading.particle]
    word = Word(
        start,
        end,
        document.text[start:end],
        sense.lemma,
        sense.pos,
        verdict,
        id=target.id,
        marked=target.marked,
        particle=(particle.start, particle.end) if particle else None,
    )
    if not detailed:
        return word
    results = tuple(_result(choice, decision, target) for choice, decision in answers)
    candidates = tuple(
        Candidate(
            *(other.key, other.name, other.lemma, other.pos, other.gloss, other.supersense),
            near=other != sense and are_near(lexicon, sense, other),
        )
        for other in target.candidates
    )
    agreement = count_agreement(sense.key, results, candidates)
    return structs.replace(word, results=results, candidates=candidates, agreement=agreement)


def _result(choice: Choice, decision: Decision, target: Target) -> Result:
    keys, odds = [sense.key for sense in target.candidates], decision.probabilities
    order = sorted(
        range(len(decision.scores)), key=lambda n: (n != decision.choice, -decision.scores[n])
    )
    return Result(
        choice.label,
        choice.algorithm.family or choice.algorithm.name,
        decision.status,
        None if decision.choice is None else keys[decision.choice],
        decision.reason,
        tuple([Score(keys[n], decision.scores[n], odds[n] if odds else None) for n in order]),
        decision.evidence,
    )
