"""From a measure between two concepts to a choice of sense (Morariu et al., section 3.4).

Each word in the window gives a candidate its similarity to that word's most similar sense.
"""

from collections.abc import Collection, Iterator
from functools import lru_cache

from wsd_tui.algorithms.knowledge.method import Method, Scores
from wsd_tui.algorithms.knowledge.taxonomy import Taxonomy
from wsd_tui.algorithms.knowledge.window import Concepts, Window
from wsd_tui.core.algorithm import Resources
from wsd_tui.core.document import Document, Target
from wsd_tui.core.evidence import Path
from wsd_tui.core.lexicon import POS_NAMES

# A similarity, the common ancestor that gives it, and the other concept.
Meeting = tuple[float, int, int]


def nothing_comparable(target: Target) -> Scores:
    """For when the likeliest reading can't be measured: a doubtful one must not win by that."""
    word = POS_NAMES[target.pos]
    return Scores.none(target, f"nothing comparable: no word nearby has a path to this {word}")


class TaxonomyMeasure(Method):
    """A subclass writes `similarity`. Concepts with no common ancestor are not compared."""

    def __init__(self, resources: Resources, *, window: int, scope: str, prior: bool) -> None:
        super().__init__(prior)
        self.window = Window(window, scope)
        self.taxonomy = Taxonomy.of(resources.lexicon)
        self._ancestors = resources.lexicon.ancestors
        self._below = lru_cache(128)(self._best_below_each_ancestor)

    def similarity(self, one: int, other: int, ancestor: int, links: int) -> float:
        """How alike two concepts are, by a path of so many links through a common ancestor."""
        raise NotImplementedError

    def closest(self, concept: int, others: Concepts) -> Meeting | None:
        """The most similar of `others`, over every common ancestor."""
        below, best = self._below(others), None
        for ancestor, up in self._ancestors(concept).items():
            if ancestor in below:
                other, down = below[ancestor]
                value = self.similarity(concept, other, ancestor, up + down)
                if best is None or value > best[0]:
                    best = value, ancestor, other
        return best

    def score(self, document: Document, target: Target) -> Scores:
        words = self.window.neighbours(document, target)
        meetings = [
            [
                (word, meeting)
                for word in words
                if word.pos == sense.pos and (meeting := self.closest(sense.concept, word.concepts))
            ]
            for sense in target.candidates
        ]
        if not any(meetings[: len(target.readings[0].senses)]):
            return nothing_comparable(target)

        def explain(leading: Collection[int]) -> Iterator[Path]:
            for sense, found in zip(target.candidates, meetings, strict=True):
                for word, (value, ancestor, other) in found:
                    if value:
                        steps, name = self.taxonomy.path(sense.concept, ancestor, other)
                        yield Path(steps, value, name, word.span, sense=sense.key)

        values = [sum([meeting[0] for _, meeting in found]) for found in meetings]
        return Scores(values, explain, "the words meet only at the top of the taxonomy")

    def _best_below_each_ancestor(self, concepts: Concepts) -> dict[int, tuple[int, int]]:
        """For each ancestor, which of a word's senses to compare through it, and its distance.

        Under every measure here, the sense most like an ancestor is also the one most like
        anything else below it. So a word with forty senses costs no more than a word with one.
        """
        best: dict[int, tuple[int, int]] = {}
        for concept in concepts:
            for ancestor, down in self._ancestors(concept).items():
                if ancestor in best:
                    held, links = best[ancestor]
                    value = self.similarity(ancestor, concept, ancestor, down)
                    if (value, -down) <= (self.similarity(ancestor, held, ancestor, links), -links):
                        continue
                best[ancestor] = concept, down
        return best
