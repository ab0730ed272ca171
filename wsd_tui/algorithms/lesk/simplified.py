"""Simplified Lesk: each gloss against the context (Morariu et al., figure 3.3)."""

from collections.abc import Collection, Iterator

from wsd_tui.algorithms.knowledge.method import Scores
from wsd_tui.algorithms.lesk.method import NO_OVERLAP, GlossMethod
from wsd_tui.core.document import Document, Target
from wsd_tui.core.evidence import Overlap


class SimplifiedLesk(GlossMethod):
    PRIOR_WEIGHT = 1.5

    def score(self, document: Document, target: Target) -> Scores:
        glosses, context = self.glosses, self.context(document, target)
        words = glosses.numbered(context)
        overlaps = [words.intersection(glosses[sense.concept]) for sense in target.candidates]

        def explain(leading: Collection[int]) -> Iterator[Overlap]:
            for sense, shared in zip(target.candidates, overlaps, strict=True):
                if shared:
                    gloss = glosses.passage(sense.concept)
                    yield gloss.overlap(sense, glosses.weigh(shared), context)

        return Scores([len(shared) for shared in overlaps], explain, NO_OVERLAP)
