"""What every kind of evidence is drawn with."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import TypeVar

from wsd_tui.core.document import Span
from wsd_tui.core.results import Word
from wsd_tui.render.lines import Line, Piece, clip, length, line, muted

Item = TypeVar("Item")
_LEAST_OF_AN_ASIDE = 22
_ASIDE = re.compile(r" ?\([^()]*\)(?=[ ;,])")


@dataclass(frozen=True)
class Canvas:
    text: str  # the input, which spans refer to
    word: Word
    width: int
    brief: bool  # in a column, where long lists are shortened

    def shorten(self, items: Sequence[Item], most: int) -> tuple[Sequence[Item], Sequence[Item]]:
        """The items to draw, and those to sum up in one line, which must save a line."""
        cut = most if self.brief and len(items) > most + 1 else len(items)
        return items[:cut], items[cut:]

    def name(self, key: str | None) -> str:
        candidate = self.word.candidate(key)
        return candidate.name if candidate else key or ""


def number(value: float, *, signed: bool = False) -> str:
    """About three figures, and never 0 for what is not."""
    sign = "+" if signed and value > 0 else "−" if value < 0 else ""
    size = abs(value)
    if size >= 1e7:
        return f"{sign}{size:.2g}"
    if size >= 100 or size == int(size):
        return f"{sign}{size:,.0f}"
    return sign + (
        f"{size:.1f}" if size >= 10 else f"{size:.2f}" if size >= 0.01 else f"{size:.1g}"
    )


def percent(share: float) -> str:
    """Rounding never claims certainty."""
    return f"{min(share, 0.99):.0%}"


def bar(value: float, largest: float, cells: int) -> Piece:
    """Solid for a positive value and shaded for a negative one, so colour is not the only sign."""
    size = round(cells * abs(value) / largest) if largest else 0
    if value < 0:
        return Piece("░" * max(1, size), "bad")
    return Piece("▇" * size or "▏" * bool(value), "good")


def gist(gloss: Piece | str, width: int) -> Line:
    """A gloss within `width`. Its asides give way before its end does."""
    piece = Piece(gloss) if isinstance(gloss, str) else gloss
    if length(line(piece)) <= width:
        return line(piece)
    text = _ASIDE.sub("", piece.text).strip() or piece.text
    main, _, aside = text.rpartition(" (")
    if main and aside.endswith(")") and len(text) > width > len(main) > width - _LEAST_OF_AN_ASIDE:
        text = f"{main}…"
    return clip(piece._replace(text=text), width)


def sense_number(word: Word, key: str | None) -> str:
    """A sense has the same number wherever it is listed, and commands take that number."""
    return next((str(n) for n, each in enumerate(word.candidates, 1) if each.key == key), "")


def highlighted(text: str, spans: Iterable[Span], reach: int | None = None) -> Line:
    """Text with spans picked out. With `reach`, only that many characters around each are kept."""
    pieces, position = line(), 0
    for start, end in sorted(set(spans)):
        if start >= position:
            pieces += _between(text[position:start], reach, position > 0, True)
            pieces += line(Piece(text[start:end], "highlight"))
            position = end
    return pieces + _between(text[position:], reach, position > 0 or not pieces, False)


def _between(text: str, reach: int | None, after_span: bool, before_span: bool) -> Line:
    if reach is None or len(text) <= reach * (after_span + before_span) + 4:
        return line(text)
    head = text[:reach].rpartition(" ")[0] + " " if after_span else ""
    tail = " " + text[-reach:].partition(" ")[2] if before_span else ""
    return line(head, muted("…"), tail)
