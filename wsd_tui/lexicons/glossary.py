"""A user's glossary as a lexicon. Nothing about it depends on the order of its rows."""

import hashlib
import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from functools import cache
from operator import itemgetter
from pathlib import Path

import msgspec
import numpy as np
from msgspec import Struct, structs

from wsd_tui.core.errors import FormatError, WsdError
from wsd_tui.core.lexicon import POS_NAMES, Lexicon, Pos
from wsd_tui.core.source import Entry, Lemma, LexiconSource
from wsd_tui.core.tables import Tables, memory_cache
from wsd_tui.core.terms import fold
from wsd_tui.corpora import shelf
from wsd_tui.corpora.fetch import corpus
from wsd_tui.lexicons.glossary_file import RawRow, read_rows
from wsd_tui.lexicons.princeton import read_irregular_forms
from wsd_tui.lexicons.private import private_cache

MOST_BYTES = 50_000_000
_QUICK_BYTES = 100_000
_VERSION = 1  # Raise it when the same rows come to give other entries.
_SPELLINGS: dict[Pos, str] = {
    "n": "n noun nouns nn nns nnp propn propernoun nounphrase",
    "v": "v verb verbs vb vt vi phrasalverb",
    "a": "a s adj adjective adjectives jj",
    "r": "r adv adverb adverbs rb",
}
_POS_OF = {spelling: pos for pos, group in _SPELLINGS.items() for spelling in group.split()}
_BLANKS = ("", "-", "?", "any", "n/a")
_CONCEPT = re.compile(r".+(\.[nvasr]\.\w+|%.+:.*)")  # bank.n.01, or a sense key
_UNRANKED = 1 << 20


class _Meaning(Struct, frozen=True, order=True, gc=False):
    """One row. The fields are in the order by which a word's senses are sorted."""

    lemma: str
    rank: int
    gloss: str
    pos: str  # empty for any
    id: str
    words: tuple[str, ...]
    examples: tuple[str, ...]
    parents: tuple[str, ...]

    def key(self, word: str) -> str:
        # A synonym's key holds the row's word too, since two words' rows may share an id.
        own = self.id if fold(word) == self.lemma else f"{self.lemma}.{self.id}"
        return f"{fold(word)}%{self.pos or 'x'}:{own}"

    @property
    def name(self) -> str:
        # An id of digits alone could give a name that WordNet has, such as bank.n.01.
        return f"{self.lemma}.{self.pos or 'x'}.{'g' * self.id.isdigit()}{self.id}"


_Rows = dict[_Meaning, RawRow]


def open_glossary(argument: str) -> LexiconSource:
    if not argument:
        raise WsdError("Name the glossary's file, as in --lexicon terms.csv.")
    file = Path(argument).expanduser()
    if file.is_file() and file.stat().st_size > MOST_BYTES:
        raise FormatError(file, None, f"a glossary can hold at most {MOST_BYTES // 10**6} MB")
    rows = cache(lambda: _meanings(file))
    # WordNet knows that "mice" is "mouse", but a glossary is no reason to download it.
    wordnet = shelf.installed("wordnet")
    return LexiconSource(
        file.stem.encode(errors="replace").decode(),
        f"glossary-{_VERSION}-{_checksum(file, rows)}-{bool(wordnet)}",
        entries=lambda: _entries(rows(), None),
        irregular_forms=lambda: read_irregular_forms(corpus("wordnet")) if wordnet else (),
        entries_above=lambda base: _entries(rows(), base),
    )


def _checksum(file: Path, rows: Callable[[], _Rows]) -> str:
    """Of the meanings, however they were saved. A long file is parsed only when it changes."""

    def build() -> Tables:
        digest = hashlib.sha256(msgspec.json.encode(list(rows()))).digest()
        return {"digest": np.frombuffer(digest, np.uint8)}

    cached = memory_cache()
    if file.is_file() and file.stat().st_size > _QUICK_BYTES:
        edition = hashlib.sha256(file.read_bytes()).hexdigest()
        cached = private_cache(f"checksum of {file.absolute()}", file.name, edition)
    return cached(f"checksum-{_VERSION}", build)["digest"].tobytes().hex()


def _meanings(file: Path) -> _Rows:
    """In sorted order. Rows that repeat a meaning are merged."""
    pairs = [(_meaning(row), row) for row in read_rows(file) if row.cells]
    if not pairs:
        raise FormatError(file, None, "the glossary has no rows")
    repeats: dict[str, list[tuple[_Meaning, RawRow]]] = {}
    for pair in sorted(pairs, key=itemgetter(0)):
        repeats.setdefault(pair[0].name, []).append(pair)
    return {_merged(group): group[0][1] for group in repeats.values()}


def _merged(group: list[tuple[_Meaning, RawRow]]) -> _Meaning:
    (first, _), *others = group
    if not others:
        return first
    for meaning, row in others:
        if fold(meaning.gloss) != fold(first.gloss):
            raise row.error(f"two meanings of '{meaning.words[0]}' have the id '{meaning.id}'")
    lists = {
        field: _distinct(item for meaning, _ in group for item in getattr(meaning, field))
        for field in ("words", "examples", "parents")
    }
    return structs.replace(first, **lists)


def _meaning(row: RawRow) -> _Meaning:
    word, gloss = row.text("word"), row.text("definition")
    if not fold(word):
        raise row.error("this row has no word")
    if not gloss:
        raise row.error(f"'{word}' has no definition")
    pos = _pos(row)
    id = fold(row.text("id")) or hashlib.sha256(fold(gloss).encode()).hexdigest()[:8]
    synonyms = re.split("[,;|]", "|".join(row.cells.get("synonyms", ())))
    words = _distinct([word, *map(str.strip, synonyms)])
    examples, parents = (_distinct(row.cells.get(name, ())) for name in ("examples", "parent"))
    return _Meaning(fold(word), _rank(row), gloss, pos, id, words, examples, parents)


def _pos(row: RawRow) -> str:
    given = row.text("pos")
    if given.lower() in _BLANKS:
        return ""
    if pos := _POS_OF.get(re.sub(r"[\W_]", "", fold(given))):
        return pos
    choices = ", ".join(POS_NAMES.values())
    raise row.error(f"'{given}' is no part of speech; write {choices}, or leave it empty")


def _rank(row: RawRow) -> int:
    if (given := row.text("rank")).lower() in _BLANKS:
        return _UNRANKED
    with suppress(ValueError):
        if (number := float(given.replace(",", "."))).is_integer() and 0 <= number < _UNRANKED:
            return int(number)
    raise row.error(f"the rank must be a whole number up to a million, not '{given}'")


def _distinct(texts: Iterable[str]) -> tuple[str, ...]:
    kept: dict[str, str] = {}
    for text in texts:
        kept.setdefault(fold(text), text)
    return tuple(text for folded, text in kept.items() if folded)


def _entries(rows: _Rows, base: Lexicon | None) -> Iterator[Entry]:
    labelled: dict[str, list[_Meaning]] = {}
    for meaning in rows:
        for label in {*map(fold, meaning.words), meaning.id, meaning.name}:
            labelled.setdefault(label, []).append(meaning)
    for meaning, row in rows.items():
        parents = (_parent(text, meaning, row, labelled, base) for text in meaning.parents)
        yield Entry(
            meaning.name,
            _POS_OF.get(meaning.pos, "n"),
            meaning.gloss,
            tuple(Lemma(word, meaning.key(word), rank=meaning.rank) for word in meaning.words),
            meaning.examples,
            tuple(("hypernym", parent) for parent in parents if parent),
            any_pos=not meaning.pos,
        )


def _parent(
    text: str,
    child: _Meaning,
    row: RawRow,
    labelled: dict[str, list[_Meaning]],
    base: Lexicon | None,
) -> str | None:
    """The name of the entry meant: another row if there is one, or else a concept of `base`."""
    rows = [meaning for meaning in labelled.get(fold(text), ()) if meaning is not child]
    fitting = [meaning for meaning in rows if meaning.pos in (child.pos, "")] or rows
    choices = {meaning.name: meaning.gloss for meaning in fitting}
    if not choices and base:
        named = base.sense(text) or base.sense(fold(text))
        senses = [named] if named else base.senses(text, _POS_OF.get(child.pos, "n"))
        choices = {sense.name: sense.gloss for sense in senses}
    if len(choices) == 1:
        return next(iter(choices))
    if choices:
        some = "; ".join(f"{name} ({gloss[:40]})" for name, gloss in list(choices.items())[:5])
        raise row.error(f"the parent '{text}' has {len(choices)} senses; name one, such as {some}")
    if not base and _CONCEPT.fullmatch(text):
        return None  # The same file serves alone and on top of WordNet.
    below = f" or in {base.name}" if base else "; add a row for it"
    raise row.error(f"the parent '{text}' is in no other row{below}")
