"""A user's own labels, as a small lexicon on top of the one in use."""

from collections.abc import Collection, Iterable
from functools import partial

import msgspec
from msgspec import Struct

from wsd_tui.core.lexicon import Pos
from wsd_tui.core.source import Entry, Lemma, LexiconSource
from wsd_tui.core.tables import Cache, memory_cache
from wsd_tui.core.terms import fold
from wsd_tui.lexicons.store import CompiledLexicon


class OwnLabel(Struct, frozen=True):
    key: str
    text: str  # as the user wrote it; it serves as the gloss
    lemma: str
    pos: Pos | None  # None holds for every part of speech
    count: int = 0
    beside_senses: bool = False  # the corpus also labels this word with the lexicon's senses


def label_key(lemma: str, label: str) -> str:
    """`bass%fish`, whether the label is `Fish` or already that key."""
    return f"{lemma}%{fold(label).removeprefix(f'{lemma}%')}"


def with_labels(
    base: CompiledLexicon, name: str, labels: Collection[OwnLabel], cache: Cache | None = None
) -> CompiledLexicon:
    """Labels replace a word's senses, unless the corpus uses both. Concepts keep their numbers."""
    lexicon, cache = base, cache or memory_cache()
    for beside in sorted({label.beside_senses for label in labels}):
        group = [label for label in labels if label.beside_senses == beside]
        fingerprint = msgspec.json.encode(group).decode()
        entries = partial(_entries, group, base)
        source = LexiconSource(name, fingerprint, entries, replaces_words=not beside)
        layer = partial(_section, cache, "added" if beside else "own")
        lexicon = CompiledLexicon(source, lexicon, cache=layer)
    return lexicon


def _entries(labels: Iterable[OwnLabel], base: CompiledLexicon) -> Iterable[Entry]:
    for label in sorted(labels, key=lambda label: (-label.count, label.key)):
        word = Lemma(label.lemma.replace("_", " "), label.key, label.count)
        # The links keep the word's real meanings within reach of methods that follow relations.
        links = tuple(("usage_domain", s.name) for s in base.senses(label.lemma, label.pos))
        gloss, pos = label.text.removeprefix(f"{label.lemma}%"), label.pos or "n"
        yield Entry(label.key, pos, gloss, (word,), relations=links, any_pos=not label.pos)


def _section(cache: Cache, prefix: str, *_: str) -> Cache:
    return lambda name, build: cache(f"{prefix}-{name}", build)
