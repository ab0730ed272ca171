"""From several algorithms' decisions on a target to one verdict."""

from collections import Counter
from collections.abc import Iterable

from wsd_tui.core.decision import Decision
from wsd_tui.core.document import Target
from wsd_tui.core.lexicon import Lexicon, Sense
from wsd_tui.core.results import Agreement, Alternative, Candidate, Result, Verdict
from wsd_tui.engine.kinship import are_near
from wsd_tui.engine.setup import Choice

# How likely a second sense must be to be shown: the more it differs, the sooner.
TORN_BETWEEN_KINDS, TORN_BETWEEN_MEANINGS, TORN_BETWEEN_SHADES = 0.1, 0.2, 0.3

Answers = list[tuple[Choice, Decision]]


def give_verdict(target: Target, answers: Answers, lexicon: Lexicon) -> tuple[Sense, Verdict]:
    """The first answer that names a sense stands, so a weak method never outvotes a strong one."""
    for choice, decision in answers:
        if decision.choice is not None:
            sense = target.candidates[decision.choice]
            odds = decision.probabilities if choice.algorithm.calibrated else ()
            confidence = round(odds[decision.choice], 4) if odds else None
            return sense, Verdict(
                sense.key,
                sense.name,
                sense.gloss,
                decision.status,
                confidence,
                sense.supersense,
                source=choice.label,
                alternative=_alternative(sense, target, odds, lexicon),
            )
    first = target.candidates[0]
    return first, Verdict(
        first.key, first.name, first.gloss, "fallback", None, first.supersense, None
    )


def _alternative(
    winner: Sense, target: Target, odds: tuple[float, ...], lexicon: Lexicon
) -> Alternative | None:
    found = []
    for sense, chance in zip(target.candidates, odds, strict=False):
        if chance >= TORN_BETWEEN_KINDS and sense.concept != winner.concept:
            near = are_near(lexicon, winner, sense)
            # Verbs that mean much the same often differ in supersense, so only nouns' count.
            kinds = "n" in (sense.pos, winner.pos) and sense.supersense != winner.supersense
            alike = TORN_BETWEEN_SHADES if near else TORN_BETWEEN_MEANINGS
            if kinds or chance >= alike:
                found.append(
                    Alternative(sense.key, sense.name, sense.gloss, round(chance, 4), near)
                )
    return max(found, key=lambda other: (not other.near, other.confidence), default=None)


def count_agreement(
    key: str, results: Iterable[Result], candidates: Iterable[Candidate]
) -> Agreement:
    """Each family has one voice: the sense that most of its members found."""
    found: dict[str, Counter[str | None]] = {}
    for result in results:
        if result.status == "chosen":
            found.setdefault(result.family, Counter())[result.key] += 1
    voices = [votes.most_common(1)[0][0] for votes in found.values()]
    near = {candidate.key for candidate in candidates if candidate.near}
    return Agreement(voices.count(key), sum(voice in near for voice in voices), len(voices))
