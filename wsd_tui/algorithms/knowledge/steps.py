"""Concepts as the steps of a path that people can read."""

from functools import lru_cache

from wsd_tui.core.evidence import Step
from wsd_tui.core.lexicon import Lexicon


class Steps:
    def __init__(self, lexicon: Lexicon) -> None:
        self._lexicon = lexicon
        self.step = lru_cache(2048)(self._step)
        self.relation = lru_cache(1024)(self._relation)

    @staticmethod
    @lru_cache(4)
    def of(lexicon: Lexicon) -> "Steps":
        return Steps(lexicon)

    def _step(self, concept: int, relation: str) -> Step:
        entry = self._lexicon.concept(concept)
        return Step(entry.name, entry.words[0], relation)

    def _relation(self, start: int, end: int, *among: str) -> str:
        """The name of the link from one concept to another, which may be stored the other way."""
        for one, other, wording in ((start, end, "{}"), (end, start, "{} of")):
            for relation, concept in self._lexicon.related(one, *among):
                if concept == other:
                    return wording.format(relation)
        return ""
