"""Lesk's own method: gloss against gloss (Morariu et al., figure 3.2).

The figure takes one pair of words. Here the target is paired with each word in the window, and
each candidate adds up its best overlaps.
"""

from collections.abc import Collection, Iterator
from functools import cached_property

from wsd_tui.algorithms.knowledge.method import Scores
from wsd_tui.algorithms.knowledge.pairs import SensePairs
from wsd_tui.algorithms.knowledge.window import Neighbour
from wsd_tui.algorithms.lesk.method import NO_SHARED_GLOSS, GlossMethod
from wsd_tui.core.document import Document, Target
from wsd_tui.core.evidence import Overlap

# A context word, its sense that overlaps most, and the terms in common.
Pairing = tuple[Neighbour, int, list[int]]


class OriginalLesk(GlossMethod):
    PRIOR_WEIGHT = 4.0

    def score(self, document: Document, target: Target) -> Scores:
        words = self.window.neighbours(document, target)
        pairings = [list(self.pair(sense.concept, words)) for sense in target.candidates]

        def explain(leading: Collection[int]) -> Iterator[Overlap]:
            for sense, found in zip(target.candidates, pairings, strict=True):
                for word, other, shared in found:
                    weights = self.glosses.weigh(shared)
                    yield self.glosses.between(sense, sense.concept, other, weights, word=word.text)

        values = [sum(len(shared) for _, _, shared in found) for found in pairings]
        return Scores(values, explain, NO_SHARED_GLOSS)

    def pair(self, concept: int, words: list[Neighbour]) -> Iterator[Pairing]:
        gloss = frozenset(self.glosses[concept])
        for word in words:
            if overlaps := self._pairs.overlaps(gloss, word.concepts):
                best = max(word.concepts, key=lambda other: len(overlaps.get(other, ())))
                yield word, best, overlaps[best]

    @cached_property
    def _pairs(self) -> SensePairs:
        return SensePairs(self.glosses.__getitem__)
