"""Sense-tagged text in columns, so that learners can gather features with array operations."""

from collections.abc import Collection, Iterable
from functools import cached_property

import numpy as np

from wsd_tui.core.document import TAGS, Labelled, Span
from wsd_tui.core.tables import (
    Array,
    Cache,
    Strings,
    Tables,
    boundaries,
    memory_cache,
    pack_strings,
)
from wsd_tui.core.terms import fold

_TAG_CODES = {tag: code for code, tag in enumerate(TAGS)}


class ExampleSet:
    """Tagged examples, numbered by row and sorted by sense.

    `tables` holds these columns:

    - `token.word`, `token.lemma`: folded, as indexes into `words`; `token.tag`: into TAGS
    - `token.sentence`; `token.start`, `token.end`: characters within the sentence's text
    - `sentence.tokens`, `document.tokens`: where each one's tokens start, and the last ones end
    - `example.first`, `example.head`, `example.last`: tokens
    - `example.sense`: an index into `keys`; `example.document`: into `documents`

    `cached` keeps what is worked out from all rows. Read labels only through `rows` and `usable`,
    which leave out what `without` removed.
    """

    def __init__(
        self, name: str, tables: Tables, cached: Cache | None = None, usable: Array | None = None
    ) -> None:
        self.name, self.tables, self.cached = name, tables, cached or memory_cache()
        self.usable = np.ones(len(tables["example.sense"]), bool) if usable is None else usable
        self.words = Strings(tables, "word")
        self.keys = Strings(tables, "sense.key")
        self.documents = Strings(tables, "document.id")
        self._sentences = Strings(tables, "sentence.text")

    @classmethod
    def of(cls, name: str, texts: Iterable[Labelled]) -> "ExampleSet":
        return cls(name, compile_examples(texts))

    def __len__(self) -> int:
        return int(self.usable.sum())

    def rows(self, key: str) -> Array:
        """The examples of one sense."""
        sense = self.keys.find(key)
        if sense is None:
            return np.empty(0, np.int64)
        start, stop = map(int, self.tables["sense.examples"][sense : sense + 2])
        return np.flatnonzero(self.usable[start:stop]) + start

    def sentence(self, row: int) -> tuple[str, Span]:
        """An example's sentence, and the tagged word's place in it."""
        tables = self.tables
        first, last = tables["example.first"][row], tables["example.last"][row]
        span = int(tables["token.start"][first]), int(tables["token.end"][last])
        return self._sentences[tables["token.sentence"][first]], span

    def source(self, row: int) -> str:
        return self.documents[self.tables["example.document"][row]]

    def without(self, documents: Collection[str]) -> "ExampleSet":
        """The same set less some documents, sharing its tables and cache."""
        numbers = [self._document_numbers[name] for name in documents]
        usable = self.usable & ~np.isin(self.tables["example.document"], numbers)
        return ExampleSet(self.name, self.tables, self.cached, usable)

    @cached_property
    def _document_numbers(self) -> dict[str, int]:
        return {name: number for number, name in enumerate(self.documents)}


def compile_examples(texts: Iterable[Labelled]) -> Tables:
    """A target with several right senses is an example of the first."""
    words: dict[str, int] = {}
    keys: dict[str, int] = {}
    names: list[str] = []
    sentences: list[str] = []
    sentence_sizes: list[int] = []
    token_blocks, examples, offset = [np.empty((0, 6), np.int32)], [], 0
    for text in texts:
        document = text.document
        origins = [document.tokens[run.start].start for run in document.sentences]
        columns = [
            (
                words.setdefault(fold(token.text), len(words)),
                words.setdefault(token.lemma, len(words)),
                _TAG_CODES[token.tag],
                len(sentences) + token.sentence,
                token.start - origins[token.sentence],
                token.end - origins[token.sentence],
            )
            for token in document.tokens
        ]
        token_blocks.append(np.array(columns, np.int32).reshape(-1, 6))
        for origin, run in zip(origins, document.sentences, strict=True):
            sentences.append(document.text[origin : document.tokens[run[-1]].end])
            sentence_sizes.append(len(run))
        for target, gold in zip(document.targets, text.gold, strict=True):
            if gold:
                place = (target.tokens[0], target.token, target.tokens[-1])
                sense = keys.setdefault(gold[0], len(keys))
                examples.append((sense, len(names), *(offset + token for token in place)))
        names.append(document.id or str(len(names)))
        offset += len(document.tokens)
    token_columns = ("word", "lemma", "tag", "sentence", "start", "end")
    example_columns = ("sense", "document", "first", "head", "last")
    rows = np.array(sorted(examples), np.int32).reshape(-1, 5)
    return {
        **_named("token", token_columns, np.concatenate(token_blocks)),
        **_named("example", example_columns, rows),
        "sense.examples": boundaries(np.bincount(rows[:, 0])),
        "sentence.tokens": boundaries(sentence_sizes),
        "document.tokens": boundaries([len(block) for block in token_blocks[1:]]),
        **pack_strings("word", words, searchable=True),
        **pack_strings("sense.key", keys, searchable=True),
        **pack_strings("document.id", names),
        **pack_strings("sentence.text", sentences),
    }


def _named(prefix: str, names: tuple[str, ...], rows: Array) -> dict[str, Array]:
    return {f"{prefix}.{name}": column.copy() for name, column in zip(names, rows.T, strict=True)}
