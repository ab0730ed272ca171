"""What a plugin can add besides algorithms."""

from collections.abc import Callable, Iterable

from msgspec import Struct

from wsd_tui.core.lexicon import Lexicon, Sense
from wsd_tui.core.source import LexiconSource


class LexiconProvider(Struct, frozen=True, kw_only=True):
    """A lexicon that users choose as `NAME` or `NAME:ARGUMENT`."""

    name: str
    description: str
    open: Callable[[str], LexiconSource]  # takes the argument, or an empty string
    suffixes: tuple[str, ...] = ()  # such as ".xml": these files need no `NAME:` before them


class Annotator(Struct, frozen=True, kw_only=True):
    """Extra lines under a sense, such as its translation."""

    name: str
    description: str
    annotate: Callable[[Sense, Lexicon], Iterable[str]]
