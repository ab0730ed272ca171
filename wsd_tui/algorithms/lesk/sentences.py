"""The words around each tagged example, as a set of terms."""

from collections.abc import Collection, Sequence
from functools import lru_cache

import numpy as np

from wsd_tui.algorithms.knowledge.arrays import gather, runs
from wsd_tui.algorithms.knowledge.bags import Bags, Matching, compile_bags
from wsd_tui.algorithms.knowledge.glosses import Passage
from wsd_tui.core.examples import ExampleSet
from wsd_tui.core.lexicon import Sense
from wsd_tui.core.tables import Array, Tables


class TaggedSentences(Bags):
    def __init__(self, examples: ExampleSet, matching: Matching, reach: int) -> None:
        self.examples, self._matching, self._reach = examples, matching, reach
        self._words = examples.tables["token.lemma" if matching.stemming else "token.word"]
        super().__init__(examples.cached(f"nearby-{matching.name}-{reach}-1", self._compile))
        self._rows = lru_cache(1024)(examples.rows)
        self._word_terms = lru_cache(2048)(lambda word: matching.terms(examples.words[word]))

    def find(self, senses: Sequence[Sense], terms: Collection[str]) -> list[dict[str, int]]:
        """For each sense, the terms that its examples have, each with the first such example."""
        found: list[dict[str, int]] = [{} for _ in senses]
        groups = [self._rows(sense.key) for sense in senses]
        rows = np.concatenate(groups)
        positions, lengths = gather(self.tables["text.terms"], rows)
        wanted = np.zeros(len(self.terms), bool)
        wanted[list(self.numbered(terms))] = True
        present = self.tables["terms"][positions]
        hits = np.flatnonzero(wanted[present])
        examples = np.searchsorted(np.cumsum(lengths), hits, side="right")
        owners = np.repeat(np.arange(len(senses)), [len(group) for group in groups])[examples]
        pairs, firsts = np.unique(owners.astype(np.int64) << 32 | present[hits], return_index=True)
        for pair, row in zip(pairs.tolist(), rows[examples[firsts]].tolist(), strict=True):
            found[pair >> 32][self.terms[pair & 0xFFFFFFFF]] = row
        return found

    def passage(self, row: int, terms: Collection[str]) -> Passage:
        """An example's sentence, knowing where these terms are."""
        tables = self.examples.tables
        first, stop = map(int, self._nearby(row))
        places = [
            (term, (int(tables["token.start"][token]), int(tables["token.end"][token])))
            for token, word in enumerate(self._words[first:stop].tolist(), first)
            for term in self._word_terms(word)
            if term in terms
        ]
        return Passage(self.examples.sentence(row)[0], places)

    def _nearby(self, rows: int | slice) -> tuple[Array, Array]:
        """Where the tokens within reach start and stop."""
        tables = self.examples.tables
        first, last = tables["example.first"][rows], tables["example.last"][rows]
        sentences, starts = tables["token.sentence"][first], tables["sentence.tokens"]
        return (
            np.maximum(starts[sentences], first - self._reach),
            np.minimum(starts[sentences + 1], last + self._reach + 1),
        )

    def _compile(self) -> Tables:
        firsts, stops = self._nearby(slice(None))
        tokens, count = self._words[runs(firsts, stops - firsts)], len(firsts)
        rows = np.repeat(np.arange(count), stops - firsts)
        return compile_bags(self._matching, self.examples.words, tokens, rows, count)
