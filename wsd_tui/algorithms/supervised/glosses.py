"""The lexicon's own text as training examples, for senses that a corpus seldom or never has."""

import re
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import Literal

import numpy as np
from msgspec import Struct, structs

from wsd_tui.algorithms.supervised.bags import Related
from wsd_tui.algorithms.supervised.columns import Encoder, Places, code_of
from wsd_tui.algorithms.supervised.features import Found, extract, extract_passages
from wsd_tui.algorithms.supervised.recipes import Recipe
from wsd_tui.core.document import Span
from wsd_tui.core.lexicon import Concept, Lexicon, Sense
from wsd_tui.core.terms import STOP_WORDS, WORD, fold, stem

_TOKEN = re.compile(r"\w+|[^\w\s]")
_MOST_LINKS = 12
_NEED_TAGS = ("tags", "heads")
_RELATED_LEVELS, _MOST_RELATED_CONCEPTS = 3, 2000


class Passage(Struct, frozen=True, gc=False):
    source: Literal["definition", "related definitions", "example"]
    sense: str
    text: str
    span: Span = (0, 0)  # the word that an example shows


def passages_of(lexicon: Lexicon, sense: Sense) -> Iterator[Passage]:
    concept = lexicon.concept(sense.concept)
    if _is_placeholder(sense):
        return
    yield Passage("definition", sense.key, _defined(concept), (0, len(concept.words[0])))
    linked = islice(
        dict.fromkeys(other for _, other in lexicon.related(sense.concept)), _MOST_LINKS
    )
    if text := "; ".join([_defined(lexicon.concept(other)) for other in linked]):
        yield Passage("related definitions", sense.key, text)
    for example in concept.examples:
        yield Passage("example", sense.key, example, _locate(example, concept, lexicon))


def passage_features(
    passages: Sequence[Passage], offset: int, encoder: Encoder, recipe: Recipe, related: Related
) -> list[Found]:
    """Their rows are numbered from `offset`. Only an example has words beside a target."""
    words: list[str] = []
    placed, unplaced = [], []
    for row, passage in enumerate(passages, offset):
        start, (left, right) = len(words), passage.span
        if passage.source == "example" and right:
            words += _TOKEN.findall(passage.text[:left])
            head = len(words)
            words += [passage.text[left:right], *_TOKEN.findall(passage.text[right:]), "."]
            placed.append((row, head, head, head, start, len(words), start, len(words)))
        else:
            words += WORD.findall(passage.text)
            unplaced.append((row, start, len(words)))
    text = encoder.untagged(words)
    rows, starts, stops = np.array(unplaced, np.int32).T
    found = [(rows, extract_passages(text, starts, stops, recipe))]
    if placed:
        groups = tuple(group for group in recipe.features if group not in _NEED_TAGS)
        recipe = structs.replace(recipe, features=groups)
        rows, *places = np.array(placed, np.int32).T
        found.append((rows, extract(text, Places(*places), recipe, [related] * len(rows))))
    return [part._replace(rows=rows[part.rows]) for rows, part in found]


def related_words(lexicon: Lexicon, senses: Sequence[Sense]) -> Related:
    """The senses' synonyms weigh 1, words a link away 1/2, and words two links away 1/3."""
    weights: dict[int, float] = {}
    concepts = [sense.concept for sense in senses]
    if all(map(_is_placeholder, senses)):  # Own labels are linked to the word's real senses.
        concepts = [other for concept in concepts for _, other in lexicon.related(concept)]
    for level in range(1, _RELATED_LEVELS + 1):
        if level > 1:
            linked = (other for concept in concepts for _, other in lexicon.related(concept))
            concepts = list(dict.fromkeys(linked))[:_MOST_RELATED_CONCEPTS]
        for concept in concepts:
            for word in WORD.findall(" ".join(lexicon.concept(concept).words).lower()):
                if word not in STOP_WORDS:
                    weights.setdefault(code_of(stem(word)), 1 / level)
    return weights


def _defined(concept: Concept) -> str:
    return f"{', '.join(concept.words)}: {concept.gloss}"


def _is_placeholder(sense: Sense) -> bool:
    """A user's own label stands in for a definition that was never written."""
    return not sense.gloss or ("%" in sense.key and sense.key.endswith(fold(sense.gloss)))


def _locate(example: str, concept: Concept, lexicon: Lexicon) -> Span:
    """Where an example uses one of the concept's words, if it does."""
    lemmas = {word.lower() for word in concept.words}
    stems, initials = set(map(stem, lemmas)), {lemma[:1] for lemma in lemmas}
    words = [word for word in WORD.finditer(example) if word[0][0].lower() in initials]
    for word in words:
        if stem(word[0]) in stems:
            return word.span()
    for word in words:
        if not lemmas.isdisjoint(lexicon.base_forms(word[0], concept.pos)):
            return word.span()
    return 0, 0
