"""Reads `*word*` and `*word/v*`, with which a user says what to ask about."""

import re

from msgspec import Struct

from wsd_tui.core.lexicon import POS_NAMES, Pos
from wsd_tui.core.terms import fold

_POS: dict[str, Pos] = {"adj": "a", "adv": "r"}
_POS |= {spelling: pos for pos, name in POS_NAMES.items() for spelling in (pos, name)}
_MARK = re.compile(
    rf"(?<![\w*])\*(?=\w)([^*\n]{{0,79}}?[^*\s])(?:/({'|'.join(_POS)}))?\*(?![^\W_]|\*)",
    re.IGNORECASE,
)


class Mark(Struct, frozen=True):
    """Characters that must be a target."""

    start: int
    end: int
    pos: Pos | None = None
    typed: bool = False  # by a user, who would rather be told of a mistake than lose the word


def read_marks(text: str) -> tuple[str, list[Mark]]:
    """The text without its marks, and where the marked words lie in that."""
    marks: list[Mark] = []
    removed = 0

    def unmark(match: re.Match[str]) -> str:
        nonlocal removed
        words, pos = match.groups("")
        if not any(map(str.isalpha, words)):
            return match[0]
        start = match.start() - removed
        marks.append(Mark(start, start + len(words), _POS.get(fold(pos)), typed=True))
        removed += len(match[0]) - len(words)
        return words

    return _MARK.sub(unmark, text), marks
