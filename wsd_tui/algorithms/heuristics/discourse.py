"""One sense per discourse (Morariu et al., section 3.2.2).

Another algorithm judges each occurrence of a word in the document. Each has one vote, split by
that algorithm's probabilities if it has any, and all take the sense with the most votes.
"""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from itertools import chain
from math import fsum
from typing import NamedTuple

from wsd_tui.core.algorithm import Resources
from wsd_tui.core.decision import Decision
from wsd_tui.core.document import Document, Target
from wsd_tui.core.evidence import Evidence, Example, Examples, Note

_SHOWN = 10  # occurrences for one sense
_QUOTED = 15  # tokens on each side of one


class _Vote(NamedTuple):
    word: Target
    shares: dict[str, float]  # by sense key


class OneSensePerDiscourse:
    def __init__(self, resources: Resources, base: str) -> None:
        self._name, self._base = base.partition(":")[0], resources.build(base)

    def disambiguate(self, document: Document, explain: Collection[int]) -> list[Decision]:
        occurrences: dict[tuple[str, str], list[Target]] = {_word(t): [] for t in document.targets}
        for word in document.words:
            if _word(word) in occurrences:
                occurrences[_word(word)].append(word)
        # A target may be none of the document's words: a part of a multiword, or another reading.
        asked = {_place(each): each for each in chain(document.targets, *occurrences.values())}
        answers = self._base.disambiguate(document.asking(asked.values()), ())
        judged = dict(zip(asked, answers, strict=True))
        pools = {
            word: _Pool(_vote(each, judged[_place(each)]) for each in found)
            for word, found in occurrences.items()
        }
        return [
            self._decide(document, each, judged[_place(each)], pools[_word(each)], n in explain)
            for n, each in enumerate(document.targets)
        ]

    def _decide(
        self, document: Document, target: Target, alone: Decision, pool: "_Pool", explain: bool
    ) -> Decision:
        if len(target.candidates) == 1:
            return Decision.from_scores([0.0])
        own = _vote(target, alone)
        scores = [pool.total(sense.key, own) for sense in target.candidates]
        if alone.status == "error" or not any(scores):
            return Decision(alone.status, alone.choice, reason=alone.reason)
        total = fsum(scores)
        odds = [score / total for score in scores] if alone.probabilities else []
        decision = Decision.from_scores(scores, probabilities=odds)
        if not explain:
            return decision
        pool = pool.including(own)
        if (count := len(pool.votes)) == 1:
            text = f"The word occurs only once, so this is the answer of {self._name}."
        else:
            text = f"{self._name} judged the word's {count} occurrences, and each has one vote."
        senses = [target.candidates[n or 0] for n in (decision.choice, decision.rival(target))]
        voters = [record for sense in senses for record in pool.evidence(document, sense.key)]
        return decision.with_evidence([Note(text), *voters])


class _Pool:
    """The votes of one word's occurrences."""

    def __init__(self, votes: Iterable[_Vote]) -> None:
        self.votes = {vote.word.token: vote for vote in votes}
        self._evidence: dict[str, list[Evidence]] = {}
        self._totals: defaultdict[str, float] = defaultdict(float)
        for vote in self.votes.values():
            for key, share in vote.shares.items():
                self._totals[key] += share

    def total(self, key: str, own: _Vote) -> float:
        """A sense's votes, with `own` in the place of any other for the same token."""
        replaced = self.votes.get(own.word.token)
        change = own.shares.get(key, 0.0) - (replaced.shares.get(key, 0.0) if replaced else 0.0)
        return self._totals[key] + change

    def including(self, own: _Vote) -> "_Pool":
        listed = self.votes.get(own.word.token)
        return (
            self if listed and listed.shares == own.shares else _Pool([*self.votes.values(), own])
        )

    def evidence(self, document: Document, key: str) -> list[Evidence]:
        if key not in self._evidence:
            self._evidence[key] = list(_voters(document, self.votes.values(), key))
        return self._evidence[key]


def _word(target: Target) -> tuple[str, str]:
    return target.lemma, target.pos


def _place(target: Target) -> tuple[object, ...]:
    return target.token, target.readings


def _vote(word: Target, decision: Decision) -> _Vote:
    """A fallback found nothing in its context, so it has no vote."""
    if decision.status != "chosen" or decision.choice is None:
        return _Vote(word, {})
    keys = [sense.key for sense in word.candidates]
    if decision.probabilities:
        return _Vote(word, dict(zip(keys, decision.probabilities, strict=True)))
    return _Vote(word, {keys[decision.choice]: 1.0})


def _voters(document: Document, votes: Iterable[_Vote], key: str) -> Iterator[Evidence]:
    cast = [vote for vote in votes if vote.shares.get(key)]
    ranked = sorted(cast, key=lambda vote: -vote.shares[key])
    if ranked:
        shown = tuple(_quote(document, vote, key) for vote in ranked[:_SHOWN])
        yield Examples(shown, "votes", sense=key)
    if rest := [vote.shares[key] for vote in ranked[_SHOWN:]]:
        yield Note(f"Weaker votes from {len(rest)} more.", fsum(rest), sense=key)


def _quote(document: Document, vote: _Vote, key: str) -> Example:
    around, (start, end) = document.sentence(vote.word, _QUOTED), document.span(vote.word)
    origin = document.tokens[around[0]].start
    text = document.text[origin : document.tokens[around[-1]].end]
    return Example(text, (start - origin, end - origin), key, weight=vote.shares[key])
