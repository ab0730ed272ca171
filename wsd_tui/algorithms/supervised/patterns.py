"""Local features: words and tags at fixed places around the target (Morariu et al., 4.1)."""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

import numpy as np

from wsd_tui.algorithms.supervised.columns import UNTAGGED, Places, code_of
from wsd_tui.core.document import TAGS, Document, Span, Target
from wsd_tui.core.tables import Array, Tables

KIND_BITS = 6  # A feature's lowest bits say which pattern made it; 0 is for bags of words.
_SIDE = 6  # How far a head can be from the target.
_OFFSETS = np.arange(-_SIDE, _SIDE + 1)
_TAG_WORDS = {
    **dict.fromkeys(["NOUN", "PROPN"], "noun"),
    **dict.fromkeys(["VERB", "AUX"], "verb"),
    **dict.fromkeys(["ADP", "SCONJ", "PART"], "preposition"),
    **dict.fromkeys(["PUNCT", "SYM"], "punctuation"),
    **{"ADJ": "adjective", "ADV": "adverb", "DET": "determiner", "PRON": "pronoun"},
    **{"NUM": "number", "CCONJ": "conjunction", "INTJ": "interjection", "X": "unknown word"},
}


class Pattern(NamedTuple):
    group: str
    offsets: tuple[int, ...]  # for `heads`, the side to look on
    label: str = "phrase"
    tag: str = ""  # the tag that a head has


PATTERNS = (
    Pattern("tags", (-3,), "3 words before"),
    Pattern("tags", (-2,), "2 words before"),
    Pattern("tags", (-1,), "just before"),
    Pattern("tags", (1,), "just after"),
    Pattern("tags", (2,), "2 words after"),
    Pattern("tags", (3,), "3 words after"),
    Pattern("neighbours", (-1,), "previous word"),
    Pattern("neighbours", (1,), "next word"),
    Pattern("collocations", (-2, -1)),
    Pattern("collocations", (-1, 1)),
    Pattern("collocations", (1, 2)),
    Pattern("collocations", (-3, -2, -1)),
    Pattern("collocations", (-2, -1, 1)),  # The paper counts this one, but leaves it out.
    Pattern("collocations", (-1, 1, 2)),
    Pattern("collocations", (1, 2, 3)),
    Pattern("form", (0,), "written as"),
    Pattern("heads", (-1,), "noun before", "NOUN"),
    Pattern("heads", (1,), "noun after", "NOUN"),
    Pattern("heads", (-1,), "verb before", "VERB"),
    Pattern("heads", (1,), "verb after", "VERB"),
)


def pattern_of(feature: int) -> Pattern | None:
    kind = feature % (1 << KIND_BITS)
    return PATTERNS[kind - 1] if kind else None


def local_features(text: Tables, places: Places, groups: tuple[str, ...]) -> tuple[Array, ...]:
    """For each place and pattern: the feature, whether it applies, and the token behind it."""
    kinds, mixers, shown, needs_tags, heads = _plan(groups)
    around = np.where(_OFFSETS < 0, places.first[:, None], places.last[:, None]) + _OFFSETS
    around[:, _SIDE] = places.head
    inside = (around >= places.sentence_start[:, None]) & (around < places.sentence_stop[:, None])
    around *= inside
    tags = (text["tag"][around] + 1) * inside  # 0 stands for the sentence's edge.
    features = np.concatenate([text["word"][around] * inside, tags], axis=1) @ mixers
    applies = (tags[:, _SIDE, None] != UNTAGGED + 1) | ~needs_tags
    tokens = around[:, shown]
    if len(heads.columns):
        # For each kind of head, the nearest content word that has its tag, on its side.
        found = (tags * ~text["stop"][around])[:, heads.nearest_first] == heads.tags
        nearest = heads.nearest_first[:, 0] + found.argmax(axis=2) * heads.sides
        tokens[:, heads.columns] = chosen = around[np.arange(len(around))[:, None], nearest]
        features[:, heads.columns] = text["stem"][chosen]
        applies[:, heads.columns] = found.any(axis=2)
    return features << np.uint64(KIND_BITS) | kinds, applies, tokens


class _Heads(NamedTuple):
    columns: Array
    sides: Array
    nearest_first: Array
    tags: Array


@cache
def _plan(groups: tuple[str, ...]) -> tuple[Array, Array, Array, Array, _Heads]:
    """The chosen patterns as arrays. `mixers` hashes a pattern's words or tags into one number."""
    chosen = [pattern for pattern in PATTERNS if pattern.group in groups]
    mixers = np.zeros((2 * len(_OFFSETS), len(chosen)), np.uint64)
    for column, pattern in enumerate(chosen):
        for offset in pattern.offsets:
            row = _SIDE + offset + len(_OFFSETS) * (pattern.group == "tags")
            mixers[row, column] = code_of(f"high {offset}") << 32 | code_of(f"low {offset}") | 1
    columns = [column for column, pattern in enumerate(chosen) if pattern.tag]
    sides = np.array([chosen[column].offsets[0] for column in columns], int)
    tags = np.array([TAGS.index(chosen[column].tag) + 1 for column in columns], int)
    nearest_first = _SIDE + sides[:, None] * np.arange(1, _SIDE + 1)
    return (
        np.array([PATTERNS.index(pattern) + 1 for pattern in chosen], np.uint64),
        mixers,
        np.array([_SIDE + pattern.offsets[0] for pattern in chosen], int),
        np.array([pattern.group == "tags" for pattern in chosen], bool),
        _Heads(np.array(columns, int), sides, nearest_first, tags[:, None]),
    )


def tokens_of(pattern: Pattern, token: int, target: Target) -> Sequence[int]:
    """The tokens that a pattern takes in, which may lie past the sentence's edge."""
    if pattern.tag or pattern.group == "form":
        return [token]
    return [target.tokens[0 if offset < 0 else -1] + offset for offset in pattern.offsets]


def describe(
    pattern: Pattern, token: int, document: Document, target: Target
) -> tuple[str, Span | None]:
    """A local feature in words, and its place in the input."""
    sentence, wanted = document.sentence(target), tokens_of(pattern, token, target)
    if pattern.group == "collocations":
        wanted = sorted([*wanted, *target.tokens])
    found = [document.tokens[index] for index in wanted if index in sentence]
    if not found:
        return (
            f"nothing {pattern.label}" if pattern.group == "tags" else f"no {pattern.label}",
            None,
        )
    span = found[0].start, found[-1].end
    if pattern.group == "tags":
        return f"{_TAG_WORDS[found[0].tag]} {pattern.label}", span
    # Each place past the sentence's edge is a bar, so that no two patterns read alike.
    words = [document.tokens[index].text if index in sentence else "|" for index in wanted]
    return f'{pattern.label} "{" ".join(words)}"', span
