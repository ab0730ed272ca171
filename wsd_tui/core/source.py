"""What a lexicon plugin hands over. The host compiles it, so a source needs no index."""

from collections.abc import Callable, Iterable

from msgspec import Struct

from wsd_tui.core.lexicon import Lexicon, Pos


class Lemma(Struct, frozen=True, gc=False):
    """One word for an entry's meaning."""

    text: str
    key: str  # unique and lasting, because saved results and labels refer to it
    count: int = 0
    rank: int = 0  # orders a word's senses; equal ranks keep the entries' order


class Entry(Struct, frozen=True, gc=False):
    """One meaning, with the words that have it."""

    name: str  # unique; relations refer to it
    pos: Pos
    gloss: str
    lemmas: tuple[Lemma, ...]
    examples: tuple[str, ...] = ()
    relations: tuple[tuple[str, str], ...] = ()  # (one of RELATIONS, an entry's name)
    supersense: str = ""
    any_pos: bool = False  # its words have this meaning under every part of speech


class LexiconSource(Struct, frozen=True):
    """A sense inventory, read only when its compiled copy is missing or out of date."""

    name: str
    fingerprint: str  # changes whenever the entries do
    entries: Callable[[], Iterable[Entry]]
    irregular_forms: Callable[[], Iterable[tuple[str, Pos, str]]] = tuple  # ("mice", "n", "mouse")
    replaces_words: bool = False  # on top of another lexicon, hide its senses of the same words
    # Read in place of `entries` on top of another lexicon, by a source that looks things up there.
    entries_above: Callable[[Lexicon], Iterable[Entry]] | None = None
    public: bool = False  # it holds no text of the user's, so its compiled copy may be shared
