"""Reads each window once, and scores every target in it."""

from bisect import bisect_right
from collections.abc import Collection, Iterator

import numpy as np

from wsd_tui.algorithms.neural import MULTIWORD, READING, TEMPERATURE
from wsd_tui.algorithms.neural.masking import masking_evidence
from wsd_tui.algorithms.neural.nearest import NearestExamples
from wsd_tui.algorithms.neural.networks import shared_networks
from wsd_tui.algorithms.neural.scoring import Passage, Scorer
from wsd_tui.algorithms.neural.threads import in_parallel
from wsd_tui.algorithms.neural.windows import cut_windows
from wsd_tui.core.algorithm import Resources
from wsd_tui.core.decision import Decision
from wsd_tui.core.document import Document
from wsd_tui.core.progress import WORTH_REPORTING, report
from wsd_tui.core.tables import Array

_CERTAIN = Decision.from_scores([0.0], probabilities=[1.0])


class Neural:
    def __init__(self, resources: Resources, prior: float, topic: float, hide: int) -> None:
        self.networks = shared_networks(resources.cached)
        self.scorer = Scorer(self.networks, resources.lexicon)
        self._nearest = NearestExamples(self.networks, resources)
        self.weights = np.array([1, topic, prior, READING, MULTIWORD]) / TEMPERATURE
        self._hide = hide

    def disambiguate(self, document: Document, explain: Collection[int]) -> list[Decision]:
        targets = document.targets
        decisions = [_CERTAIN] * len(targets)
        for passage, contexts in self.read(document):
            for index, context in contexts.items():
                scores = self.scorer.terms(targets[index], context[None])[0] @ self.weights
                odds = np.exp(scores - scores.max())
                decisions[index] = Decision.from_scores(
                    scores.tolist(), probabilities=(odds / odds.sum()).tolist()
                )
            wanted = [index for index in contexts if index in explain]
            if len(explain) >= WORTH_REPORTING:
                report("Finding neural's evidence", min(contexts), len(targets))
            cases = [(targets[index], decisions[index], contexts[index]) for index in wanted]
            effects = masking_evidence(passage, cases, self.scorer, self.weights, self._hide)
            for index, case, effect in zip(wanted, cases, effects, strict=True):
                nearest = self._nearest.evidence(document, *case)
                decisions[index] = decisions[index].with_evidence([*effect, *nearest])
        return decisions

    def read(self, document: Document) -> Iterator[tuple[Passage, dict[int, Array]]]:
        """Each window that holds an open question, with the context vectors by target index."""
        windows = list(cut_windows(document))
        starts = [window.answered.start for window in windows]
        asked: dict[int, list[int]] = {}
        for index, target in enumerate(document.targets):
            if len(target.candidates) > 1:
                asked.setdefault(bisect_right(starts, target.token) - 1, []).append(index)
        known = {each.token for word in document.words for each in (word, *word.parts)}
        known.update(target.token for target in document.targets)

        def encode(number: int) -> tuple[Passage, dict[int, Array]]:
            passage = Passage(self.networks, document, windows[number])
            # Rounding depends on the number of rows, so words that were not asked about go in too.
            heads = [token for token in passage.window.answered if token in known]
            contexts = dict(zip(heads, passage.encode(heads)[0], strict=True))
            return passage, {n: contexts[document.targets[n].token] for n in asked[number]}

        return in_parallel(encode, asked)
