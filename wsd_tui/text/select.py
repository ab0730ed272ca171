"""Picks the word that a user names, such as `bank`, `hot dog`, `dogs` or `pitcher#2`."""

import re
from collections.abc import Sequence
from typing import Protocol, TypeVar

from msgspec import Struct

from wsd_tui.core.document import Document, Target
from wsd_tui.core.errors import WsdError
from wsd_tui.core.inflection import regular_bases
from wsd_tui.core.lexicon import POS_NAMES
from wsd_tui.core.terms import fold
from wsd_tui.text import reasons

_NUMBERED = re.compile(r"(.+?)\s*#(\d{1,9})", re.DOTALL)
_SEPARATORS = re.compile(r"[-‐_]+")


class Named(Protocol):
    """A word as written and its lemma. It may also have `parts` of the same kind."""

    @property
    def text(self) -> str: ...

    @property
    def lemma(self) -> str: ...


Item = TypeVar("Item", bound=Named)


def find(words: Sequence[Named], query: str) -> list[int]:
    """The indexes of the words that a query names, or that have a part that it names."""
    return [index for index, _ in _matches(words, query)]


def pick(words: Sequence[Item], query: str) -> list[Item]:
    """Like `find`, but gives the words themselves, or the part where the query names a part."""
    return [item for _, item in _matches(words, query)]


def find_targets(document: Document, query: str) -> list[Target]:
    """Every target that a query names. If there is none, the error says why."""
    places = [_place(document, word) for word in document.words]
    if found := pick(places, query):
        return [place.target for place in found]
    name, number = _read(query)
    if number is not None and (count := len(pick(places, name))):
        times = "once" if count == 1 else f"{count} times"
        raise WsdError(f"There is no '{query}': '{name}' occurs {times}, counting from #1.")
    lemmas = {token.start: token.lemma for token in document.tokens}
    for skipped in document.skipped:
        text = document.text[skipped.start : skipped.end]
        if _key(name) in (_key(text), lemmas.get(skipped.start)):
            if skipped.reason == reasons.NOT_IN_LEXICON:
                raise WsdError(f"'{text}' is {skipped.reason}.")
            raise WsdError(
                f"'{text}' was skipped ({skipped.reason}). Mark it as *{text}* to ask anyway."
            )
    for place in places:
        if _key(name) in _key(place.text).split():
            raise WsdError(f"'{name}' has no sense of its own here: it is in '{place.text}'.")
    raise WsdError(f"'{name}' is not in the text.")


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


def _matches(words: Sequence[Item], query: str) -> list[tuple[int, Item]]:
    name, number = _read(query)
    found = _named(words, {_key(name)}) or _named(words, _bases(_key(name)))
    if number is None:
        return found
    return found[number - 1 : number] if number else []


def _named(words: Sequence[Item], names: set[str]) -> list[tuple[int, Item]]:
    found = []
    for index, word in enumerate(words):
        for item in (word, *getattr(word, "parts", ())):
            if not names.isdisjoint(_keys(item)):
                found.append((index, item))
                break
    return found


def _bases(name: str) -> set[str]:
    return {base for pos in POS_NAMES for base in regular_bases(name, pos)}


def _keys(item: Named) -> list[str]:
    readings = item.target.readings if isinstance(item, _Place) else ()
    others = [r.lemma for r in readings if "_" in r.lemma or "_" not in item.lemma]
    return [_key(name) for name in (item.text, item.lemma, *others)]


def _read(query: str) -> tuple[str, int | None]:
    query = query.strip()
    numbered = _NUMBERED.fullmatch(query)
    return (numbered[1], int(numbered[2])) if numbered else (query, None)


def _key(text: str) -> str:
    return _SEPARATORS.sub(" ", fold(text)).strip(" *\"'“”.,;:!?")
