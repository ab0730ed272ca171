"""Lesk for a whole sentence at once, by simulated annealing (Morariu et al., section 3.3.2).

A configuration gives each word one sense. Its redundancy R counts n - 1 for a term that is in n of
the chosen glosses. Cowie, Guthrie and Guthrie minimise the energy 1 / (1 + R). The temperature here
is in units of R, which has the same optimum and lets one schedule suit short and long sentences.
"""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from functools import lru_cache, partial
from math import exp
from random import Random
from typing import Any

from wsd_tui.algorithms.knowledge.glosses import open_glosses
from wsd_tui.algorithms.knowledge.method import Method, Scorer, Scores
from wsd_tui.algorithms.knowledge.window import Concepts, Neighbour, is_context_for, words_within
from wsd_tui.algorithms.lesk.method import NO_SHARED_GLOSS
from wsd_tui.core.algorithm import Resources
from wsd_tui.core.document import Document, Target
from wsd_tui.core.evidence import Overlap
from wsd_tui.core.terms import STOP_WORDS

_LONGEST_SENTENCE = 100  # tokens; a longer one is annealed in equal stretches
_COOLING, _TEMPERATURES = 0.8, 10

# Each word, with the concept chosen for it.
Configuration = list[tuple[Neighbour, int]]


def anneal(
    words: Sequence[Sequence[frozenset[int]]], temperature: float, moves: int, random: Random
) -> list[int]:
    """The most redundant choice of one gloss for each word that the search came upon."""
    choice = [0] * len(words)
    uses = Counter(term for glosses in words for term in glosses[0])
    gain, best_gain, best = 0, 0, choice.copy()
    options = [(n, sense) for n, glosses in enumerate(words) for sense in range(len(glosses))]
    for _ in range(_TEMPERATURES):
        for word, sense in random.choices(options, k=moves * len(options)):
            old, new = words[word][choice[word]], words[word][sense]
            dropped, added = old - new, new - old
            change = sum([uses[t] > 0 for t in added]) - sum([uses[t] > 1 for t in dropped])
            # Unlike hill climbing, a move for the worse is sometimes taken.
            if change >= 0 or (temperature and random.random() < exp(change / temperature)):
                for term in dropped:
                    uses[term] -= 1
                for term in added:
                    uses[term] += 1
                choice[word], gain = sense, gain + change
                if gain > best_gain:
                    best_gain, best = gain, choice.copy()
        temperature *= _COOLING
    return best


class AnnealingLesk(Method):
    PRIOR_WEIGHT = 8.0

    def __init__(
        self,
        resources: Resources,
        *,
        temperature: float,
        moves: int,
        seed: int,
        prior: bool,
        **gloss_options: Any,
    ) -> None:
        super().__init__(prior)
        self.glosses = open_glosses(resources.lexicon, **gloss_options)
        self.temperature, self.moves, self.seed = temperature, moves, seed
        self._search = lru_cache(8)(self.search)  # Evidence is asked for after the answer.

    def scorer(self, document: Document) -> Scorer:
        settle = lru_cache(8)(partial(self.settle, document))
        return lambda target: self.redundancy(target, settle(_stretch(document, target)))

    def settle(self, document: Document, tokens: range) -> Configuration:
        unique = {w.lemma: w for w in words_within(document, tokens) if w.lemma not in STOP_WORDS}
        words = [Neighbour.of(word, document) for word in unique.values()]
        choice = self._search(tuple([word.concepts for word in words]))
        return [(word, word.concepts[n]) for word, n in zip(words, choice, strict=True)]

    def search(self, words: tuple[Concepts, ...]) -> list[int]:
        glosses = [[frozenset(self.glosses[concept]) for concept in word] for word in words]
        # A term that only one word could bring is never redundant, so the search need not see it.
        bringers = Counter(term for senses in glosses for term in frozenset().union(*senses))
        shared = {term for term, count in bringers.items() if count > 1}
        glosses = [[gloss & shared for gloss in senses] for senses in glosses]
        return anneal(glosses, self.temperature, self.moves, Random(self.seed))

    def redundancy(self, target: Target, settled: Configuration) -> Scores:
        """What each candidate adds to R, with the other words' senses as they settled."""
        holders = {
            term: (word, concept)
            for word, concept in reversed(settled)
            if is_context_for(target, word.lemma) and target.token not in word.tokens
            for term in self.glosses[concept]
        }
        overlaps = [holders.keys() & self.glosses[sense.concept] for sense in target.candidates]

        def explain(leading: Collection[int]) -> Iterator[Overlap]:
            for sense, shared in zip(target.candidates, overlaps, strict=True):
                by_holder: dict[tuple[Neighbour, int], list[int]] = {}
                for term in sorted(shared):
                    by_holder.setdefault(holders[term], []).append(term)
                for (word, other), terms in by_holder.items():
                    weights = self.glosses.weigh(terms)
                    yield self.glosses.between(sense, sense.concept, other, weights, word=word.text)

        return Scores([len(shared) for shared in overlaps], explain, NO_SHARED_GLOSS)


def _stretch(document: Document, target: Target) -> range:
    sentence = document.sentences[document.tokens[target.token].sentence]
    stretches = -(-len(sentence) // _LONGEST_SENTENCE)
    size = -(-len(sentence) // stretches)
    start = (target.token - sentence.start) // size * size
    return sentence[start : start + size]
