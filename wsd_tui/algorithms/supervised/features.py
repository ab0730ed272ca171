"""The feature extractor that every learner shares, for examples and for the input alike."""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

import numpy as np

from wsd_tui.algorithms.supervised import patterns
from wsd_tui.algorithms.supervised.bags import Bag, Related, listed_tokens, term_column
from wsd_tui.algorithms.supervised.columns import Places
from wsd_tui.algorithms.supervised.recipes import GROUPS, Recipe
from wsd_tui.core.document import Document, Span, Target
from wsd_tui.core.tables import Array, Tables

_LOCAL_GROUPS = frozenset(pattern.group for pattern in patterns.PATTERNS)
_WEIGHTS = dict.fromkeys(GROUPS, 1.0) | {
    **{"tags": 0.35, "collocations": 0.3, "form": 0.6, "heads": 0.9},
    **{"window": 0.55, "bag": 0.35, "paragraph": 0.5},
}


class Found(NamedTuple):
    """The features of several places, as parallel arrays in order of row."""

    rows: Array
    features: Array
    values: Array
    tokens: Array  # where each was seen


def extract(text: Tables, places: Places, recipe: Recipe, related: Sequence[Related] = ()) -> Found:
    """`related` has, for each place, the words related to its target, if the recipe uses them."""
    features, applies, tokens = patterns.local_features(text, places, recipe.features)
    rows, columns = applies.nonzero()
    found = [Found(rows, features[applies], _local_weights(recipe)[columns], tokens[applies])]
    if _has_bags(recipe):
        bag = Bag(text, places, recipe)
        values = np.zeros(len(bag.rows))
        for group, in_group in bag.values(related):
            values += in_group * (_WEIGHTS[group] if recipe.weighted else 1.0)
        held = values.nonzero()[0]
        found.append(_words(text, bag.rows[held], bag.tokens[held], values[held], recipe))
    return join(found)


def extract_passages(text: Tables, start: Array, stop: Array, recipe: Recipe) -> Found:
    """The words of passages that hold no target, such as definitions."""
    rows, tokens = listed_tokens(text, start, stop if _has_bags(recipe) else start, recipe)
    _, once = np.unique(rows << 32 | term_column(text, recipe)[tokens], return_index=True)
    return _words(text, rows[once], tokens[once], np.ones(len(once)), recipe)


def join(parts: Sequence[Found]) -> Found:
    columns = [np.concatenate(column) for column in zip(*parts, strict=True)]
    order = columns[0].argsort(kind="stable")
    return Found(*[column[order] for column in columns])


def describe(
    feature: int, token: int, document: Document, target: Target
) -> tuple[str, Span | None]:
    """A feature of the input in words, and its place there."""
    if pattern := patterns.pattern_of(feature):
        return patterns.describe(pattern, token, document, target)
    word = document.tokens[token]
    where = "near" if token in document.sentence(target) else "text has"
    return f'{where} "{word.text}"', (word.start, word.end)


def _words(text: Tables, rows: Array, tokens: Array, values: Array, recipe: Recipe) -> Found:
    if recipe.weighted:
        # An inverse frequency: 0.5 for "make", 0.9 for "boat", 1.4 for "trout".
        values = values * np.log1p(20_000 / (text["rate"][tokens] + 2)) / 6
    features = term_column(text, recipe)[tokens].astype(np.uint64) << np.uint64(patterns.KIND_BITS)
    return Found(rows, features, values, tokens)


def _has_bags(recipe: Recipe) -> bool:
    return not _LOCAL_GROUPS.issuperset(recipe.features)


@cache
def _local_weights(recipe: Recipe) -> Array:
    groups = [pattern.group for pattern in patterns.PATTERNS if pattern.group in recipe.features]
    return np.array([_WEIGHTS[group] if recipe.weighted else 1.0 for group in groups])
