"""Tokens as arrays of numbers: the one form that the input, the corpus and glosses all take."""

import struct
from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple
from zlib import crc32

import numpy as np

from wsd_tui.core.document import TAGS, Document, Target
from wsd_tui.core.examples import ExampleSet
from wsd_tui.core.tables import Array, Tables
from wsd_tui.core.terms import STOP_WORDS, WORD, fold, stem

UNTAGGED = TAGS.index("X")
_PUNCTUATION, _NUMBER, _FUNCTION_WORD, _CONTENT_WORD = range(4)
_TAG_CODES = {tag: code for code, tag in enumerate(TAGS)}
# Corpora and the tagger disagree about these tags, and about "to" and "not".
_MERGED = {"AUX": "VERB", "SCONJ": "ADP", "PART": "ADP", "PROPN": "NOUN", "SYM": "PUNCT"}
_COARSE = np.array([_TAG_CODES[_MERGED.get(tag, tag)] for tag in TAGS], np.uint8)
_NEGATIONS = ("not", "n't")


def code_of(word: str) -> int:
    """A number that stands for a folded word in every process."""
    return crc32(word.encode(errors="replace"))


class Places(NamedTuple):
    """Occurrences of target words: their tokens, and where their sentence and text lie."""

    first: Array
    head: Array
    last: Array
    sentence_start: Array
    sentence_stop: Array
    text_start: Array
    text_stop: Array

    @classmethod
    def of(cls, rows: Sequence[Sequence[int]]) -> "Places":
        return cls(*np.array(rows, np.int32).T)

    @classmethod
    def of_targets(cls, document: Document, targets: Iterable[Target]) -> "Places":
        rows = []
        for target in targets:
            own, sentence = target.tokens, document.sentence(target)
            bounds = sentence.start, sentence.stop, 0, len(document.tokens)
            rows.append((own[0], target.token, own[-1], *bounds))
        return cls.of(rows)

    @classmethod
    def of_examples(cls, examples: ExampleSet, rows: Array) -> "Places":
        tables = examples.tables
        first, head, last = (tables[f"example.{end}"][rows] for end in ("first", "head", "last"))
        sentence, text = tables["token.sentence"][head], tables["example.document"][rows]
        sentences, texts = tables["sentence.tokens"], tables["document.tokens"]
        bounds = sentences[sentence], sentences[sentence + 1], texts[text], texts[text + 1]
        return cls(first, head, last, *np.array(bounds, np.int32))


class Encoder:
    """Makes these columns, with one entry a token:

    - `word`, `stem`: codes of the word and of its lemma's stem; `tag`: an index into TAGS
    - `rate`: the lemma's frequency in a million words of the Brown corpus; `stop`: a function word
    - `step`: how many tokens so far count towards a window, which skips prepositions and numbers

    `words` lists the tokens that are no punctuation, and `content` those that carry meaning.
    """

    def __init__(self, per_million: Callable[[str], float]) -> None:
        self._per_million = per_million
        self._described = lru_cache(1 << 14)(self._describe)

    def document(self, document: Document) -> Tables:
        tokens = document.tokens
        return _columns(
            self._table([token.text for token in tokens]),
            self._table([token.lemma for token in tokens]),
            np.array([_TAG_CODES[token.tag] for token in tokens]),
        )

    def examples(self, examples: ExampleSet) -> Tables:
        def build() -> Tables:
            table, tables = self._table(examples.words), examples.tables
            words, lemmas = table[tables["token.word"]], table[tables["token.lemma"]]
            return _columns(words, lemmas, tables["token.tag"])

        return examples.cached("learner-columns-1", build)

    def untagged(self, words: Sequence[str]) -> Tables:
        table = self._table(words)
        return _columns(table, table, np.full(len(words), UNTAGGED))

    def _table(self, words: Iterable[str]) -> Array:
        return np.frombuffer(b"".join(map(self._described, words)), np.uint32).reshape(-1, 4)

    def _describe(self, word: str) -> bytes:
        word = fold(word)
        pieces = [word] if word.isalpha() else WORD.findall(word)
        if not pieces:
            kind = _PUNCTUATION
        elif all(map(str.isdigit, pieces)):
            kind = _NUMBER
        else:
            kind = _FUNCTION_WORD if STOP_WORDS.issuperset(pieces) else _CONTENT_WORD
        root = stem(word) if kind == _CONTENT_WORD else word
        return struct.pack("=IIfI", code_of(word), code_of(root), self._per_million(word), kind)


def _columns(words: Array, lemmas: Array, tags: Array) -> Tables:
    word, kind, tag = words[:, 0].copy(), words[:, 3], _COARSE[tags]
    for negation in _NEGATIONS:
        tag[(word == code_of(negation)) & (tag != UNTAGGED)] = _TAG_CODES["ADV"]
    counted = (kind >= _FUNCTION_WORD) & (tag != _TAG_CODES["ADP"]) & (tag != _TAG_CODES["NUM"])
    return {
        "word": word,
        "stem": lemmas[:, 1].copy(),
        "tag": tag,
        "rate": np.maximum(words[:, 2].view(np.float32), lemmas[:, 2].view(np.float32)),
        "stop": kind != _CONTENT_WORD,
        "counted": counted,
        "step": counted.cumsum(dtype=np.int32),
        "words": kind.nonzero()[0].astype(np.int32),
        "content": (kind == _CONTENT_WORD).nonzero()[0].astype(np.int32),
    }
