"""Corpus Lesk: glosses and tagged examples, with IDF weights (Morariu et al., figure 3.4)."""

from collections.abc import Collection, Iterator
from math import fsum
from typing import Any

from wsd_tui.algorithms.knowledge.method import Scores
from wsd_tui.algorithms.lesk.method import GlossMethod
from wsd_tui.algorithms.lesk.sentences import TaggedSentences
from wsd_tui.core.algorithm import Resources
from wsd_tui.core.document import Document, Target
from wsd_tui.core.evidence import Overlap


class CorpusLesk(GlossMethod):
    PRIOR_WEIGHT = 7.0

    def __init__(self, resources: Resources, *, reach: int, **options: Any) -> None:
        super().__init__(resources, **options)
        self.sentences = TaggedSentences(resources.examples, self.glosses.matching, reach)

    def score(self, document: Document, target: Target) -> Scores:
        glosses, context = self.glosses, self.context(document, target)
        weight = {word: glosses.idf(word) for word in context}
        words = glosses.numbered(context)
        in_glosses = [
            {glosses.terms[word] for word in words.intersection(glosses[sense.concept])}
            for sense in target.candidates
        ]
        in_examples = self.sentences.find(target.candidates, context)
        finds = list(zip(in_glosses, in_examples, strict=True))

        def explain(leading: Collection[int]) -> Iterator[Overlap]:
            for sense, (in_gloss, rows) in zip(target.candidates, finds, strict=True):
                if weights := {word: weight[word] for word in context if word in in_gloss}:
                    yield glosses.passage(sense.concept).overlap(sense, weights, context)
                by_example: dict[int, dict[str, float]] = {}
                for word, row in rows.items():
                    if word not in in_gloss:
                        by_example.setdefault(row, {})[word] = weight[word]
                for row, weights in by_example.items():
                    source = f"tagged in {self.sentences.examples.source(row)}"
                    example = self.sentences.passage(row, weights)
                    yield example.overlap(sense, weights, context, source)

        values = [fsum(weight[word] for word in gloss.union(rows)) for gloss, rows in finds]
        return Scores(values, explain, "no gloss or example shares a word with the context")
