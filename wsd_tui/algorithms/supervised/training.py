"""One word's training set, built when the word is first met and shared between the learners."""

from typing import ClassVar
from weakref import WeakValueDictionary

import numpy as np
from msgspec import Struct, structs
from scipy.sparse import csr_matrix

from wsd_tui.algorithms.supervised.bags import Related
from wsd_tui.algorithms.supervised.columns import Encoder, Places
from wsd_tui.algorithms.supervised.features import Found, extract, join
from wsd_tui.algorithms.supervised.glosses import (
    Passage,
    passage_features,
    passages_of,
    related_words,
)
from wsd_tui.algorithms.supervised.recipes import ALL_WORDS, LEXICAL_SAMPLE, Recipe
from wsd_tui.algorithms.supervised.shelf import Shelf
from wsd_tui.core.algorithm import Resources
from wsd_tui.core.lexicon import Sense
from wsd_tui.core.tables import Array

# Bytes. The least is a long sentence's worth, so that its evidence needs no second fit.
_LEAST_FOR_MODELS, _MOST_FOR_MODELS = 18 << 20, 56 << 20
_LEAST_FOR_SETS, _MOST_FOR_SETS, _USUAL_SET = 6 << 20, 80 << 20, 100_000
_SOURCE_WEIGHTS = {"definition": 1.0, "related definitions": 0.25, "example": 0.75}
_MANY_EXAMPLES = 150


class Tally(Struct, frozen=True):
    """What a word's models were trained on. A class is a sense that has some example."""

    keys: tuple[str, ...]  # each class's sense
    tagged: Array  # each class's tagged examples
    glossed: Array  # and its passages from the lexicon
    available: int  # tagged examples, before any were left out for speed
    prior: Array


class TrainingSet(Struct, frozen=True):
    """A row for each tagged example, then for each passage from the lexicon."""

    tally: Tally
    vocabulary: Array  # each column's feature, in order
    matrix: csr_matrix
    labels: Array  # each row's class
    weights: Array  # how far each row is trusted
    lengths: Array  # each row's Euclidean length
    rows: Array  # the tagged examples' rows in the ExampleSet
    passages: tuple[Passage, ...]

    @property
    def size(self) -> int:
        return int(12 * self.matrix.nnz + self.vocabulary.nbytes + 400 * len(self.passages))

    def counts(self, presence: bool = False) -> Array:
        """Each feature's total in each class; with `presence`, the examples that have it."""
        matrix, shape = self.matrix, (len(self.tally.keys), len(self.vocabulary))
        sizes = matrix.indptr[1:] - matrix.indptr[:-1]
        amounts = None if presence else self.weights.repeat(sizes) * matrix.data
        cells = self.labels.repeat(sizes) * shape[1] + matrix.indices
        return np.bincount(cells, amounts, shape[0] * shape[1]).reshape(shape)

    def unit_rows(self) -> csr_matrix:
        """The matrix with each row scaled to length 1."""
        matrix = self.matrix
        data = matrix.data / self.lengths.repeat(matrix.indptr[1:] - matrix.indptr[:-1])
        return csr_matrix((data, matrix.indices, matrix.indptr), matrix.shape)


class Trainer:
    """All that the learners on one set of resources have in common."""

    # A trainer holds its resources, so their id can't be reused while it is listed here.
    _alive: ClassVar["WeakValueDictionary[int, Trainer]"] = WeakValueDictionary()

    @classmethod
    def of(cls, resources: Resources) -> "Trainer":
        return cls._alive.get(id(resources)) or cls._alive.setdefault(id(resources), cls(resources))

    def __init__(self, resources: Resources) -> None:
        self._resources = resources
        self.lexicon, self.examples = resources.lexicon, resources.examples
        self.encoder = Encoder(resources.per_million)
        self.models, self._sets = Shelf(_MOST_FOR_MODELS), Shelf(_LEAST_FOR_SETS)
        self._learners = 0
        self._corpus = self.encoder.examples(self.examples)

    def enrol(self) -> None:
        """A lone learner is tagging in bulk. Many are in a chat, where memory is scarcer."""
        self._learners += 1
        self.models.room = max(_LEAST_FOR_MODELS, _MOST_FOR_MODELS // self._learners)

    def expect(self, words: int) -> None:
        """Learners take a text in turn, so its training sets are kept for the next of them."""
        if self._learners > 1:
            self._sets.room = min(_MOST_FOR_SETS, max(_LEAST_FOR_SETS, words * _USUAL_SET))

    @property
    def preset(self) -> str:
        """In a lexical sample, each example comes with a short text of its own."""
        examples = self.examples
        sample = len(examples.usable) <= 3 * len(examples.documents)
        return LEXICAL_SAMPLE if sample else ALL_WORDS

    def related(self, senses: tuple[Sense, ...], recipe: Recipe) -> Related:
        if "related" not in recipe.features:
            return {}
        return self._sets.get(senses, lambda: _Related(related_words(self.lexicon, senses)))

    def training_set(self, senses: tuple[Sense, ...], recipe: Recipe) -> TrainingSet:
        return self._sets.get((senses, recipe), lambda: self._gather(senses, recipe))

    def _gather(self, senses: tuple[Sense, ...], recipe: Recipe) -> TrainingSet:
        tagged = [self.examples.rows(sense.key) for sense in senses]
        available = sum(map(len, tagged))
        if available > recipe.most_examples:
            tagged = [_spread(rows, recipe.most_examples / available) for rows in tagged]
        glossed = [list(passages_of(self.lexicon, s)) if recipe.glosses else [] for s in senses]
        classes = [n for n in range(len(senses)) if len(tagged[n]) or glossed[n]]
        counts = np.array([[len(kind[n]) for n in classes] for kind in (tagged, glossed)], int)
        prior = _prior(counts[0], [senses[n] for n in classes])
        tally = Tally(tuple(senses[n].key for n in classes), counts[0], counts[1], available, prior)

        rows, passages = np.concatenate(tagged), tuple(each for own in glossed for each in own)
        labels = np.array([*range(len(classes))] * 2, int).repeat(counts.ravel())
        trust = [recipe.gloss_weight * _SOURCE_WEIGHTS[each.source] for each in passages]
        weights = np.array([1.0] * len(rows) + trust)
        found = self._features(rows, passages, recipe, self.related(senses, recipe))
        lengths = np.sqrt(np.bincount(found.rows, found.values**2, len(labels)))
        prune = recipe.preset == ALL_WORDS and len(rows) > _MANY_EXAMPLES
        vocabulary, matrix = _tabulate(found, len(labels), len(rows) if prune else 0)
        return TrainingSet(tally, vocabulary, matrix, labels, weights, lengths, rows, passages)

    def _features(
        self, rows: Array, passages: tuple[Passage, ...], recipe: Recipe, related: Related
    ) -> Found:
        parts = []
        if len(rows) or not passages:
            places = Places.of_examples(self.examples, rows)
            nearby = structs.replace(recipe, reach=recipe.example_reach)
            parts.append(extract(self._corpus, places, nearby, [related] * len(rows)))
        if passages:
            parts += passage_features(passages, len(rows), self.encoder, recipe, related)
        return join(parts)


def _tabulate(found: Found, height: int, pruned: int) -> tuple[Array, csr_matrix]:
    """The vocabulary and the matrix, less any feature seen just once, in the first `pruned` rows.

    Most features of a common word are of that kind, and they only slow its models down.
    """
    rows, features, values, _ = found
    vocabulary, columns = np.unique(features, return_inverse=True)
    if pruned:
        useful = np.bincount(columns, 1 + (rows >= pruned)) > 1
        kept = useful[columns]
        vocabulary, columns = vocabulary[useful], useful.cumsum()[columns[kept]] - 1
        rows, values = rows[kept], values[kept]
    starts = rows.searchsorted(np.arange(height + 1)).astype(np.int32)
    matrix = csr_matrix((values, columns.astype(np.int32), starts), (height, len(vocabulary)))
    return vocabulary, matrix


class _Related(dict[int, float]):
    @property
    def size(self) -> int:
        return 100 * len(self)


def _spread(rows: Array, share: float) -> Array:
    """An even sample, of one row at least."""
    count = int(np.ceil(len(rows) * share))
    return rows[np.arange(count) * len(rows) // max(count, 1)]


def _prior(tagged: Array, senses: list[Sense]) -> Array:
    """Each sense's share of the tagged examples. With none, the lexicon's order stands in."""
    ranks = np.array([sense.rank for sense in senses], float)
    weights: Array = tagged + 1.0 if tagged.any() else ranks**-1.7
    return weights / (weights.sum() or 1.0)
