"""Personalised PageRank, word by word (Agirre and Soroa; Rasekh et al., section 2.2).

Random walks start from the senses of the context words, more often from the nearer ones, and never
from the target's own. A candidate's score is its share of all the visits that the candidates get.
"""

from collections.abc import Collection, Iterator
from functools import lru_cache
from itertools import pairwise

import numpy as np

from wsd_tui.algorithms.graph.network import open_network
from wsd_tui.algorithms.graph.walks import Spread, Walks
from wsd_tui.algorithms.knowledge.method import Method, Scores
from wsd_tui.algorithms.knowledge.prior import smoothed_count
from wsd_tui.algorithms.knowledge.steps import Steps
from wsd_tui.algorithms.knowledge.window import Neighbour, Window
from wsd_tui.core.algorithm import Resources
from wsd_tui.core.document import Document, Target
from wsd_tui.core.evidence import Contribution, Evidence, Features, Path, Step
from wsd_tui.core.lexicon import Pos, Sense
from wsd_tui.core.tables import Array

_TRACED_WORDS = 2


class PageRank(Method):
    PRIOR_WEIGHT = 0.5

    def __init__(
        self,
        resources: Resources,
        *,
        window: int,
        scope: str,
        edges: Collection[str],
        damping: float,
        steps: int,
        threshold: float,
        prior: bool,
    ) -> None:
        super().__init__(prior)
        self.lexicon, self.window = resources.lexicon, Window(window, scope)
        self.walks = Walks(open_network(self.lexicon, edges), damping, steps, threshold)
        self.spread = lru_cache(192)(self._spread_from)
        self._steps = Steps.of(self.lexicon)

    def score(self, document: Document, target: Target) -> Scores:
        words = self.window.neighbours(document, target)
        spreads = [self.spread(word.lemma, word.pos) for word in words]
        ranks = self.walks.ranks([sense.concept for sense in target.candidates], spreads)
        ranks /= np.array([word.distance(target) for word in words]).reshape(-1, 1)
        shares = ranks / (ranks.sum() or 1)

        def explain(leading: Collection[int]) -> Iterator[Evidence]:
            for index, sense in enumerate(target.candidates):
                traced = _TRACED_WORDS if index in leading else 0
                yield from self._explain(sense, words, shares[:, index], traced)

        return Scores(shares.sum(axis=0).tolist(), explain, "no walk from the context reaches it")

    def _spread_from(self, lemma: str, pos: Pos) -> Spread:
        """With the prior, walks start more often from a context word's frequent senses."""
        senses = self.lexicon.senses(lemma, pos)
        uses = {
            s.concept: smoothed_count(s.count, s.rank) if self.prior_weight else 1 for s in senses
        }
        total = sum(uses.values())
        return self.walks.spread({concept: count / total for concept, count in uses.items()})

    def _explain(
        self, sense: Sense, words: list[Neighbour], shares: Array, traced: int
    ) -> Iterator[Evidence]:
        rest = []
        for place, index in enumerate(np.argsort(-shares, kind="stable").tolist()):
            word, share = words[index], float(shares[index])
            if share and place < traced and (steps := self._trace(sense.concept, word)):
                yield Path(steps, share, span=word.span, sense=sense.key)
            elif share:
                rest.append(Contribution(word.text, share, word.span))
        if rest:
            yield Features(tuple(rest), "share of the walks from each word", sense=sense.key)

    def _trace(self, concept: int, word: Neighbour) -> tuple[Step, ...]:
        way = self.walks.trace(concept, self.spread(word.lemma, word.pos))
        named = (self._steps.relation(*link) or "gloss word" for link in pairwise(way))
        return tuple(map(self._steps.step, way, ["", *named]))
