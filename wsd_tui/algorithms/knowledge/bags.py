"""Texts as sets of numbered terms, which is all that an overlap needs."""

from collections.abc import Iterable, Iterator
from functools import lru_cache

import numpy as np

from wsd_tui.algorithms.knowledge.arrays import gather, run_starts
from wsd_tui.core.document import Span, Token
from wsd_tui.core.tables import Array, Strings, Tables, boundaries, pack_strings
from wsd_tui.core.terms import STOP_WORDS, WORD, fold, stem

_REMEMBERED = 4096


class Matching:
    """When two words count as the same term, and which words don't count."""

    def __init__(self, stemming: bool, stop_words: bool) -> None:
        self.stemming, self.stop_words = stemming, stop_words
        self.name = f"{'stems' if stemming else 'words'}{'' if stop_words else '+stop'}"
        self.terms = lru_cache(_REMEMBERED)(self.split)

    def split(self, text: str) -> tuple[str, ...]:
        words = WORD.findall(fold(text))
        if self.stop_words:
            words = [word for word in words if word not in STOP_WORDS]
        return tuple(map(stem, words) if self.stemming else words)

    def of_token(self, token: Token) -> tuple[str, ...]:
        # A stemmer can't take "sat" to "sit", but the lemma already has.
        return self.terms(token.lemma if self.stemming else token.text)

    def places(self, text: str) -> Iterator[tuple[str, Span]]:
        for word in WORD.finditer(text):
            for term in self.terms(word[0]):
                yield term, word.span()


def compile_bags(
    matching: Matching, words: Iterable[str], token_words: Array, token_texts: Array, texts: int
) -> Tables:
    """The tables of `Bags`, from each token's place in `words` and the number of its text."""
    numbers: dict[str, int] = {}
    word_terms = [[numbers.setdefault(t, len(numbers)) for t in matching.split(w)] for w in words]
    flat = np.array([term for terms in word_terms for term in terms], np.int64)
    positions, lengths = gather(boundaries([len(terms) for terms in word_terms]), token_words)
    pairs = np.sort(np.repeat(token_texts, lengths).astype(np.int64) << 32 | flat[positions])
    pairs = pairs[run_starts(pairs)]
    terms = (pairs & 0xFFFFFFFF).astype(np.int32)
    return {
        "text.terms": boundaries(np.bincount(pairs >> 32, minlength=texts)),
        "terms": terms,
        "term.texts": np.bincount(terms, minlength=len(numbers)).astype(np.int32),
        **pack_strings("term", numbers, searchable=True),
    }


class Bags:
    def __init__(self, tables: Tables) -> None:
        self.tables = tables
        self.terms = Strings(tables, "term")
        self.number = lru_cache(_REMEMBERED)(self.terms.find)
        self._starts, self._items = tables["text.terms"].data, tables["terms"].data

    def __getitem__(self, text: int) -> Iterable[int]:
        return self._items[self._starts[text] : self._starts[text + 1]]

    def numbered(self, terms: Iterable[str]) -> set[int]:
        """The numbers of those terms that occur in some text."""
        return {number for number in map(self.number, terms) if number is not None}
