"""The tagged examples' sentences as sets of terms."""

from collections.abc import Collection, Sequence
from functools import lru_cache

import numpy as np

from wsd_tui.algorithms.knowledge.arrays import gather
from wsd_tui.algorithms.knowledge.bags import Bags, Matching, compile_bags
from wsd_tui.algorithms.knowledge.glosses import Passage
from wsd_tui.core.examples import ExampleSet
from wsd_tui.core.lexicon import Sense
from wsd_tui.core.tables import Array, Tables


class TaggedSentences(Bags):
    def __init__(self, examples: ExampleSet, matching: Matching) -> None:
        self.examples, self._matching = examples, matching
        self._words = examples.tables["token.lemma" if matching.stemming else "token.word"]
        super().__init__(examples.cached(f"sentence-{matching.name}-1", self._compile))
        self._rows = lru_cache(4096)(examples.rows)
        self._word_terms = lru_cache(8192)(lambda word: matching.terms(examples.words[word]))

    def find(self, senses: Sequence[Sense], terms: Collection[str]) -> list[dict[str, int]]:
        """For each sense, the terms that its examples have, each with the first such example."""
        found: list[dict[str, int]] = [{} for _ in senses]
        groups = [self._rows(sense.key) for sense in senses]
        rows = np.concatenate(groups)
        positions, lengths = gather(self.tables["text.terms"], self._sentence(rows))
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
        tables, sentence = self.examples.tables, self._sentence(row)
        first, stop = tables["sentence.tokens"][sentence : sentence + 2].tolist()
        places = [
            (term, (int(tables["token.start"][token]), int(tables["token.end"][token])))
            for token, word in enumerate(self._words[first:stop].tolist(), first)
            for term in self._word_terms(word)
            if term in terms
        ]
        return Passage(self.examples.sentence(row)[0], places)

    def _sentence(self, rows: Array | int) -> Array:
        tables = self.examples.tables
        sentences: Array = tables["token.sentence"][tables["example.head"][rows]]
        return sentences

    def _compile(self) -> Tables:
        tables = self.examples.tables
        sentences, count = tables["token.sentence"], len(tables["sentence.tokens"]) - 1
        return compile_bags(self._matching, self.examples.words, self._words, sentences, count)
