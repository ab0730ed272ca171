"""Extended Lesk: a gloss is joined by those of related senses (Morariu et al., section 3.3.1)."""

from collections.abc import Collection, Iterator
from math import sqrt
from typing import Any

from wsd_tui.algorithms.knowledge.method import Scores
from wsd_tui.algorithms.knowledge.steps import Steps
from wsd_tui.algorithms.lesk import RELATION_GROUPS
from wsd_tui.algorithms.lesk.method import NO_OVERLAP, GlossMethod
from wsd_tui.core.algorithm import Resources
from wsd_tui.core.document import Document, Target
from wsd_tui.core.evidence import Overlap

_USUAL_COSINE = 0.1

# A relation (empty for the sense itself), the concept it leads to, and what its gloss adds.
Find = tuple[str, int, dict[str, float]]


class ExtendedLesk(GlossMethod):
    PRIOR_WEIGHT = 1.5

    def __init__(
        self, resources: Resources, *, relations: Collection[str], measure: str, **options: Any
    ) -> None:
        super().__init__(resources, **options)
        self.relations = [name for group in relations for name in RELATION_GROUPS[group]]
        self.cosine = measure == "cosine"
        self._steps = Steps.of(self.lexicon)

    def score(self, document: Document, target: Target) -> Scores:
        context = self.context(document, target)
        finds = [list(self.search(sense.concept, context)) for sense in target.candidates]

        def explain(leading: Collection[int]) -> Iterator[Overlap]:
            for sense, found in zip(target.candidates, finds, strict=True):
                for relation, concept, weights in found:
                    name = self._steps.step(concept, "").name
                    source = relation and f"{relation.replace('_', ' ')} {name}"
                    yield self.glosses.passage(concept).overlap(sense, weights, context, source)

        values = [sum(sum(weights.values()) for _, _, weights in found) for found in finds]
        return Scores(values, explain, NO_OVERLAP, _USUAL_COSINE if self.cosine else 1.0)

    def search(self, concept: int, context: Collection[str]) -> Iterator[Find]:
        """Each context word counts once, for the first gloss that has it."""
        glosses = self.glosses
        family = [("", concept), *self.lexicon.related(concept, *self.relations)]
        weight = 1.0
        if self.cosine:
            extended = {term for _, member in family for term in glosses[member]}
            weight /= sqrt(len(extended) * len(context)) or 1
        unmatched = glosses.numbered(context)
        for relation, member in family:
            if shared := unmatched.intersection(glosses[member]):
                unmatched -= shared
                yield relation, member, glosses.weigh(shared, weight)
