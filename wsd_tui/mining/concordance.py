"""A concordance as plain records, and as styled lines. It imports nothing heavy."""

from typing import Literal

from msgspec import Struct
from rich.cells import cell_len

from wsd_tui.render.lines import Line, Piece, clip, fit, heading, line, muted, strong, wrap

Likeness = Literal["encoder", "words"]  # what lines are clustered by

LIMIT = 8  # lines listed for each group
REACH = 300  # characters kept on each side of the word
_SOURCE_CELLS, _ROOM_FOR_SOURCES = 18, 70


class Occurrence(Struct, frozen=True):
    left: str
    word: str
    right: str
    source: str

    @classmethod
    def at(cls, text: str, start: int, end: int, source: str) -> "Occurrence":
        """The word at these characters, with whole words around it and its spacing tidied."""
        left, right = text[max(0, start - REACH) : start], text[end : end + REACH]
        before, after = left.split(), right.split()
        before, after = before[start > REACH :], after[: -1 if end + REACH < len(text) else None]
        return cls(
            " ".join(before) + " " * bool(before and left[-1].isspace()),
            " ".join(text[start:end].split()),
            " " * bool(after and right[0].isspace()) + " ".join(after),
            source,
        )


class Group(Struct, frozen=True):
    """The lines of one sense, or of one cluster."""

    name: str  # bank.n.01, or "cluster 1"
    key: str | None  # a sense's key
    description: str  # a gloss, or a cluster's telling words
    count: int  # all of its lines, listed or not
    lines: tuple[Occurrence, ...]
    fallbacks: int = 0  # lines that are here for want of evidence


class Concordance(Struct, frozen=True):
    word: str
    origin: str  # where the lines are from, and what grouped them
    groups: tuple[Group, ...]  # largest first


def draw_concordance(concordance: Concordance, width: int) -> list[Line]:
    total = sum(group.count for group in concordance.groups)
    summary = muted(f"  {_lines(total)} {concordance.origin}")
    drawn = wrap(line(strong(concordance.word), summary), width)
    shown = [each for group in concordance.groups for each in group.lines]
    sources = max((cell_len(each.source) for each in shown), default=0)
    sources = min(sources, _SOURCE_CELLS) if width >= _ROOM_FOR_SOURCES else 0
    for group in concordance.groups:
        share = f"  {_lines(group.count)}, {group.count / total:.0%}"
        guessed = f" ({group.fallbacks:,} by frequency alone)" * bool(group.fallbacks)
        drawn += [line(), heading(line(Piece(group.name, "accent"), muted(share + guessed)), width)]
        drawn += wrap(strong(group.description), width)
        drawn += [_aligned(each, width, sources) for each in group.lines]
        if more := group.count - len(group.lines):
            drawn.append(clip(muted(f"  and {more:,} more"), width))
    return drawn


def _aligned(occurrence: Occurrence, width: int, sources: int) -> Line:
    room = width - (sources + 2 if sources else 0)
    before = max(0, room // 2 - 3)
    after = line(Piece(occurrence.word, "highlight"), occurrence.right)
    return line(
        fit(_ending(occurrence.left, before), before, right=True),
        fit(after, room - before),
        line("  ", muted(_ending(occurrence.source, sources))) if sources else "",
    )


def _ending(text: str, width: int) -> str:
    """Like `clip`, but it is the start that gives way."""
    return "".join(piece.text for piece in clip(text[::-1], width))[::-1]


def _lines(count: int) -> str:
    return f"{count:,} line{'s' * (count != 1)}"
