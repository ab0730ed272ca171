"""One sense per collocation (Morariu et al., section 3.2.3).

A collocation is the target with up to three words beside it, one of them a content word or a
preposition. Of those that the tagged examples know, the one whose examples agree best decides.
"""

from collections.abc import Iterator, Sequence

import numpy as np

from wsd_tui.algorithms.supervised.learner import Learner, Model, Query
from wsd_tui.algorithms.supervised.patterns import pattern_of, tokens_of
from wsd_tui.algorithms.supervised.training import TrainingSet
from wsd_tui.core.algorithm import Resources
from wsd_tui.core.decision import Decision
from wsd_tui.core.evidence import Contribution, Evidence, Features, Note
from wsd_tui.core.tables import Array
from wsd_tui.core.terms import STOP_WORDS

_GROUPS = ("neighbours", "collocations")


class OneSensePerCollocation(Learner):
    def __init__(self, resources: Resources, minimum: int, purity: float) -> None:
        super().__init__(resources, preset="morariu", features=_GROUPS)
        self.minimum, self.purity = minimum, purity

    def learnable(self, training: TrainingSet) -> bool:
        return len(training.vocabulary) > 0

    def fit(self, training: TrainingSet) -> Model:
        return _Collocations(training, self.minimum, self.purity)

    def unlearned(self, decision: Decision) -> Decision:
        return Decision.abstain(decision.reason)


class _Collocations(Model):
    clueless = "the tagged examples have too few of its collocations"

    def __init__(self, training: TrainingSet, minimum: int, purity: float) -> None:
        counts = training.counts(presence=True).T
        known = counts.sum(axis=1) >= minimum
        self.vocabulary, self._counts = training.vocabulary[known], counts[known].astype(np.uint16)
        self._purity, self.size = purity, self.vocabulary.nbytes + self._counts.nbytes

    def strongest(self, query: Query) -> int | None:
        """The query's most reliable collocation, by Yarowsky's smoothed likelihood ratio."""
        ratios = {}
        for index, counts in enumerate(self._counts[query.columns].tolist()):
            most, total = max(counts), sum(counts)
            if most >= self._purity * total and _is_telling(query, index):
                ratios[index] = (most + 0.1) / (total - most + 0.1)
        return max(ratios, key=ratios.__getitem__, default=None)

    def scores(self, query: Query) -> Array:
        index = self.strongest(query)
        if index is None:
            return np.zeros(self._counts.shape[1])
        counts: Array = self._counts[query.columns[index]].astype(float)
        return counts

    def floor(self, scores: Array) -> float:
        return 0.0

    def review(self, decision: Decision, query: Query) -> Decision:
        if any(decision.scores):
            return decision
        mixed = any(_is_telling(query, index) for index in range(len(query.columns)))
        reason = "its known collocations have several senses" if mixed else self.clueless
        return Decision.abstain(reason)

    def evidence(
        self, query: Query, keys: Sequence[str], winner: int, rival: int
    ) -> Iterator[Evidence]:
        counts, (label, span) = self.scores(query), query.describe(self.strongest(query) or 0)
        yield Note(f"With the {label}, {counts[winner]:g} of {counts.sum():g} examples agree.")
        for sense in dict.fromkeys([winner, rival]):
            if count := float(counts[sense]):
                yield Features((Contribution(label, count, span),), "examples", sense=keys[sense])


def _is_telling(query: Query, index: int) -> bool:
    """An article or a comma makes no collocation, as "river bank" and "bank of" do."""
    pattern, sentence = (
        pattern_of(int(query.features[index])),
        query.document.sentence(query.target),
    )
    tokens = tokens_of(pattern, int(query.tokens[index]), query.target) if pattern else ()
    words = [query.document.tokens[token] for token in tokens if token in sentence]
    return any(
        word.tag in ("ADP", "PART") or (word.text[:1].isalpha() and word.lemma not in STOP_WORDS)
        for word in words
    )
