"""Overlaps between one gloss and every sense of a word, without trying each pair."""

from collections.abc import Callable, Iterable
from functools import lru_cache

from wsd_tui.algorithms.knowledge.window import Concepts


class SensePairs:
    def __init__(self, terms_of: Callable[[int], Iterable[int]]) -> None:
        self._terms_of = terms_of
        self._index = lru_cache(64)(self._senses_by_term)

    def overlaps(self, terms: frozenset[int], senses: Concepts) -> dict[int, list[int]]:
        """For each of the senses that has any of these terms, the ones that it has."""
        vocabulary, index = self._index(senses)
        shared: dict[int, list[int]] = {}
        for term in sorted(terms & vocabulary):
            for concept in index[term]:
                shared.setdefault(concept, []).append(term)
        return shared

    def _senses_by_term(self, senses: Concepts) -> tuple[frozenset[int], dict[int, Concepts]]:
        index: dict[int, Concepts] = {}
        for concept in dict.fromkeys(senses):
            for term in self._terms_of(concept):
                index[term] = (*index.get(term, ()), concept)
        return frozenset(index), index
