"""Mihalcea and Moldovan: gloss words that two sub-hierarchies share (Morariu et al., equation 7).

Glosses link hierarchies that no relation does, so a verb can be compared with a noun.
"""

from collections.abc import Collection, Iterator
from functools import lru_cache
from math import fsum, log
from typing import Any

from msgspec import Struct

from wsd_tui.algorithms.knowledge.method import Scores
from wsd_tui.algorithms.knowledge.pairs import SensePairs
from wsd_tui.algorithms.knowledge.steps import Steps
from wsd_tui.algorithms.knowledge.window import Neighbour
from wsd_tui.algorithms.lesk.method import GlossMethod
from wsd_tui.core.algorithm import Resources
from wsd_tui.core.document import Document, Target
from wsd_tui.core.evidence import Contribution, Evidence, Features, Path
from wsd_tui.core.lexicon import CHILD_RELATIONS, Sense

_SHOWN_GLOSSES = 2


class Hierarchy(Struct, frozen=True):
    ways: dict[int, tuple[int, ...]]  # each concept, with the way down to it from the top
    holders: dict[int, int]  # each term, with the highest concept whose gloss has it
    terms: frozenset[int]

    def level(self, term: int) -> int:
        """1 for a word of the top concept's own gloss."""
        return len(self.ways[self.holders[term]])


class Pairing(Struct, frozen=True):
    word: Neighbour
    other: int  # its most similar sense
    weights: dict[int, float]  # what each shared term adds


class MihalceaMoldovan(GlossMethod):
    PRIOR_WEIGHT = 15.0

    def __init__(self, resources: Resources, *, concepts: int, **options: Any) -> None:
        super().__init__(resources, **options)
        self.most_concepts = concepts
        self.hierarchy = lru_cache(512)(self._read_hierarchy)
        self._pairs = SensePairs(lambda concept: self.hierarchy(concept).terms)
        self._steps = Steps.of(self.lexicon)

    def score(self, document: Document, target: Target) -> Scores:
        words = self.window.neighbours(document, target)
        pairings = [list(self.pair(sense.concept, words)) for sense in target.candidates]

        def explain(leading: Collection[int]) -> Iterator[Evidence]:
            for index, (sense, found) in enumerate(zip(target.candidates, pairings, strict=True)):
                yield from self._explain(sense, found, _SHOWN_GLOSSES if index in leading else 0)

        values = [fsum([w for each in found for w in each.weights.values()]) for found in pairings]
        return Scores(values, explain, "nothing comparable: the hierarchies share no gloss word")

    def pair(self, concept: int, words: list[Neighbour]) -> Iterator[Pairing]:
        ours = self.hierarchy(concept)
        for word in words:
            best, most = None, 0.0
            for other, shared in self._pairs.overlaps(ours.terms, word.concepts).items():
                # The 1 keeps a hierarchy of one concept from dividing by log 1.
                size = log(1 + len(self.hierarchy(other).ways))
                weights = {term: 1 / ours.level(term) / size for term in shared}
                if (similarity := sum(weights.values())) > most:
                    best, most = Pairing(word, other, weights), similarity
            if best:
                yield best

    def _read_hierarchy(self, top: int) -> Hierarchy:
        """The concepts nearest the top: all of those under "person" would match any word."""
        ways: dict[int, tuple[int, ...]] = {top: (top,)}
        queue = [top]
        for concept in queue:
            if room := self.most_concepts - len(queue):
                for _, child in self.lexicon.related(concept, *CHILD_RELATIONS)[:room]:
                    if child not in ways:
                        ways[child] = (*ways[concept], child)
                        queue.append(child)
        holders = {term: concept for concept in reversed(queue) for term in self.glosses[concept]}
        return Hierarchy(ways, holders, frozenset(holders))

    def _explain(self, sense: Sense, pairings: list[Pairing], shown: int) -> Iterator[Evidence]:
        """For each word, the pairs of glosses that add most, and then a line for the rest."""
        ours, step, rest = self.hierarchy(sense.concept), self._steps.step, []
        for pairing in pairings:
            word, theirs = pairing.word, self.hierarchy(pairing.other)
            pairs: dict[tuple[int, int], dict[str, float]] = {}
            for term, weight in pairing.weights.items() if shown else ():
                pair = ours.holders[term], theirs.holders[term]
                pairs.setdefault(pair, {})[self.glosses.terms[term]] = weight
            best = sorted(pairs, key=lambda pair: -sum(pairs[pair].values()))[:shown]
            for our, their in best:
                source = f"hyponym {step(our, '').name}" if our != sense.concept else ""
                weights = pairs[our, their]
                yield self.glosses.between(
                    sense, our, their, weights, source=source, word=word.text
                )
            if best and best[0] != (sense.concept, pairing.other):
                down, up = ours.ways[best[0][0]], theirs.ways[best[0][1]][::-1]
                named = ["", *["hyponym"] * len(down[1:]), "gloss words", *["hypernym"] * len(up)]
                yield Path(tuple(map(step, down + up, named)), 0.0, span=word.span, sense=sense.key)
            left = [
                weight
                for term, weight in pairing.weights.items()
                if not best or (ours.holders[term], theirs.holders[term]) not in best
            ]
            if left:
                label = f"{word.text}: {len(left)} {'more' if best else 'shared'}"
                rest.append(Contribution(label, fsum(left), word.span))
        if rest:
            yield Features(tuple(rest), "gloss words in common", sense=sense.key)
