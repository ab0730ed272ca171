"""The frame around every knowledge-based method: from its own scores to a Decision."""

from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from functools import partial
from math import isclose
from typing import ClassVar

from msgspec import Struct

from wsd_tui.algorithms.knowledge.prior import belief, log_odds
from wsd_tui.core.decision import ONLY_SENSE, Decision
from wsd_tui.core.document import Document, Target
from wsd_tui.core.evidence import Contribution, Evidence, Features, Note

_SETTLED = Decision("chosen", 0, (0.0,), reason=ONLY_SENSE)


class Scores(Struct, frozen=True):
    values: Sequence[float]  # one for each candidate, and never negative
    # Called only on request, with the winner and its rival, which may get the fuller account.
    explain: Callable[[Collection[int]], Iterable[Evidence]]
    if_none: str  # the reason to give when every value is 0
    unit: float = 1.0  # scales the prior, for values that have no usual size

    @classmethod
    def none(cls, target: Target, reason: str) -> "Scores":
        return cls([0.0] * len(target.candidates), lambda _: (), reason)


Scorer = Callable[[Target], Scores]


class Method:
    """A subclass writes `score`, or `scorer` if a document's targets share some work."""

    # What one unit of log-odds is worth in the method's own score. The weaker a method, the
    # higher this is set, so that the two together do no worse than the first sense.
    PRIOR_WEIGHT: ClassVar[float] = 4.0

    def __init__(self, prior: bool) -> None:
        self.prior_weight = self.PRIOR_WEIGHT if prior else 0.0

    def score(self, document: Document, target: Target) -> Scores:
        raise NotImplementedError

    def scorer(self, document: Document) -> Scorer:
        return partial(self.score, document)

    def disambiguate(self, document: Document, explain: Collection[int]) -> list[Decision]:
        score = self.scorer(document)
        return [
            self._decide(target, score(target), index in explain)
            if len(target.candidates) > 1
            else _SETTLED
            for index, target in enumerate(document.targets)
        ]

    def _decide(self, target: Target, scores: Scores, explain: bool) -> Decision:
        own = list(map(float, scores.values))
        if len(target.readings) > 1:
            beliefs = [belief(r, target) for r in target.readings for _ in r.senses]
            own = [value * share for value, share in zip(own, beliefs, strict=True)]
        decision = Decision.from_scores(own, no_evidence=scores.if_none)
        weight = self.prior_weight * scores.unit
        prior = [weight * odds for odds in log_odds(target)] if weight else []
        if prior:
            decision = _with_prior(decision, prior)
        if not explain:
            return decision
        leading = {n for n in (decision.choice, decision.rival(target)) if n is not None}
        doubts = _doubts(target, scores.values, own)
        return decision.with_evidence([*scores.explain(leading), *doubts, *_priors(target, prior)])


def _with_prior(alone: Decision, prior: list[float]) -> Decision:
    """It is a finding only if the method's own evidence favours the winner over the runner-up."""
    own = alone.scores
    mixed = Decision.from_scores([value + odds for value, odds in zip(own, prior, strict=True)])
    if not any(own):
        return mixed.as_fallback(alone.reason)
    others = (n for n in range(len(own)) if n != mixed.choice)
    won, lost = own[mixed.choice or 0], own[max(others, key=mixed.scores.__getitem__)]
    if won < lost or isclose(won, lost):
        return mixed.as_fallback("sense frequency decided, not the context")
    return mixed


def _doubts(target: Target, full: Sequence[float], kept: Sequence[float]) -> Iterator[Note]:
    for sense, before, after in zip(target.candidates, full, kept, strict=True):
        if after != before:
            text = f"A doubtful reading of the word keeps {after / before:.0%} of its score."
            yield Note(text, after - before, sense=sense.key)


def _priors(target: Target, prior: Sequence[float]) -> Iterator[Features]:
    for place, (sense, weight) in enumerate(zip(target.candidates, prior, strict=False), 1):
        if weight:
            standing = f"tagged {sense.count}×" if sense.count else f"listed no. {place}"
            yield Features((Contribution(f"prior: {standing}", weight),), sense=sense.key)
