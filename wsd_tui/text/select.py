"""Picks the word that a user names, such as `bank`, `hot dog`, `dogs` or `pitcher#2`."""

import re
from collections.abc import Sequence
from typing import Generic, Protocol, TypeVar

from msgspec import Struct

from wsd_tui.core.document import Document, Target
from wsd_tui.core.errors import WsdError
from wsd_tui.core.inflection import regular_bases
from wsd_tui.core.lexicon import POS_NAMES
from wsd_tui.core.terms import fold
from wsd_tui.text import reasons

_NUMBERED = re.compile(r"(.+)#(\d{1,9})", re.DOTALL)
_SEPARATORS = re.compile(r"[-‐_]+")


class Named(Protocol):
    """A word as written and its lemma. It may also have `parts` of the same kind."""

    @property
    def text(self) -> str: ...

    @property
    def lemma(self) -> str: ...


Item = TypeVar("Item", bound=Named)


def pick(words: Sequence[Item], query: str) -> list[Item]:
    """The words that a query names, or the part of a multiword where it names a part."""
    return _Index(words).pick(query)


def find_targets(document: Document, *queries: str) -> list[Target]:
    """Every target that the queries name. If one names none, the error says why."""
    index = _Index([_place(document, word) for word in document.words])
    targets = []
    for query in queries:
        if not (found := index.pick(query)):
            raise WsdError(_why_absent(document, index, query))
        targets += [place.target for place in found]
    return targets


def find_target(document: Document, query: str) -> Target:
    """The first target that a query names."""
    return find_targets(document, query)[0]


class _Place(Struct, frozen=True):
    text: str
    lemma: str
    target: Target
    parts: tuple["_Place", ...]


def _place(document: Document, target: Target) -> _Place:
    start, end = document.span(target)
    parts = tuple(_place(document, part) for part in target.parts)
    return _Place(document.text[start:end], target.lemma, target, parts)


class _Index(Generic[Item]):
    def __init__(self, words: Sequence[Item]) -> None:
        self.words = words
        # For each name: a word's number, and 0 for the word itself or else its part's number.
        self._places: dict[str, list[tuple[int, int]]] = {}
        for number, word in enumerate(words):
            for part, item in enumerate(_with_parts(word)):
                for key in _keys(item):
                    self._places.setdefault(key, []).append((number, part))

    def pick(self, query: str) -> list[Item]:
        name, number = _read(query)
        found = self._named({_key(name)}) or self._named(_bases(_key(name)))
        if number is None:
            return found
        return found[number - 1 : number] if number else []

    def _named(self, names: set[str]) -> list[Item]:
        first: dict[int, int] = {}
        for number, part in sorted(place for name in names for place in self._places.get(name, ())):
            first.setdefault(number, part)
        return [_with_parts(self.words[number])[part] for number, part in first.items()]


def _why_absent(document: Document, index: _Index[_Place], query: str) -> str:
    name, number = _read(query)
    if number is not None and (count := len(index.pick(name))):
        times = "once" if count == 1 else f"{count} times"
        return f"There is no '{query}': '{name}' occurs {times}, counting from #1."
    key, lemmas = _key(name), {token.start: token.lemma for token in document.tokens}
    for skipped in document.skipped:
        text = document.text[skipped.start : skipped.end]
        if key in (_key(text), lemmas.get(skipped.start)):
            if skipped.reason == reasons.NOT_IN_LEXICON:
                return f"'{text}' is {skipped.reason}."
            return f"'{text}' was skipped ({skipped.reason}). Mark it as *{text}* to ask anyway."
    for place in index.words:
        if key in _key(place.text).split():
            return f"'{name}' has no sense of its own here: it is in '{place.text}'."
    return f"'{name}' is not in the text."


def _with_parts(word: Item) -> tuple[Item, ...]:
    return (word, *getattr(word, "parts", ()))


def _bases(name: str) -> set[str]:
    return {base for pos in POS_NAMES for base in regular_bases(name, pos)}


def _keys(item: Named) -> set[str]:
    readings = item.target.readings if isinstance(item, _Place) else ()
    others = [r.lemma for r in readings if "_" in r.lemma or "_" not in item.lemma]
    return {_key(name) for name in {item.text, item.lemma, *others}}


def _read(query: str) -> tuple[str, int | None]:
    query = query.strip()
    numbered = _NUMBERED.fullmatch(query)
    return (numbered[1].rstrip(), int(numbered[2])) if numbered else (query, None)


def _key(text: str) -> str:
    return _SEPARATORS.sub(" ", fold(text)).strip(" *\"'“”.,;:!?")
