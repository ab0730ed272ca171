"""Styled lines, and laying them out. Nothing here is parsed as markup, so text stays text."""

import re
from collections.abc import Iterable, Sequence
from itertools import zip_longest
from typing import Literal, NamedTuple

from rich.cells import cell_len, chop_cells, set_cell_size

Style = Literal[
    "",
    "strong",
    "muted",
    "accent",
    "good",
    "bad",
    "warning",
    "highlight",
    "rule",
    "link",
    "prompt",  # starts a line that the user said
    "cursor",  # starts the selected row
]
# What a click means: ("word", index), ("algorithm", label), or text to ("send", …) or ("type", …).
Link = tuple[str, int | str]


class Piece(NamedTuple):
    text: str
    style: Style = ""
    link: Link | None = None


Line = list[Piece]
Part = str | Piece | Line

_SPACING = re.compile(r"[\t\n\r\v\f\x85\u2028\u2029]")
_UNSAFE = re.compile(r"[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")
_WORDS = re.compile(r" +|[^ ]+")


def printable(text: str) -> str:
    """Text that can't move the cursor, restyle the terminal or reverse a line; same length."""
    return text if text.isprintable() else _UNSAFE.sub("�", _SPACING.sub(" ", text))


def line(*parts: Part) -> Line:
    pieces: Line = []
    for part in parts:
        if isinstance(part, list):
            pieces += part
        elif isinstance(part, str):
            pieces.append(Piece(printable(part)))
        else:
            pieces.append(
                part if part.text.isprintable() else Piece(printable(part.text), *part[1:])
            )
    return pieces


def muted(text: str) -> Piece:
    return Piece(text, "muted")


def strong(text: str) -> Piece:
    return Piece(text, "strong")


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'s' * (count != 1)}"


def length(pieces: Line) -> int:
    return sum([len(text) if text.isascii() else cell_len(text) for text, _, _ in pieces])


def clip(part: Part, width: int) -> Line:
    """At most `width` cells, ending in an ellipsis if anything was cut."""
    pieces = line(part)
    if length(pieces) <= width:
        return pieces
    kept, room = line(), width - 1
    for piece in pieces:
        if cell_len(piece.text) > room:
            cut = set_cell_size(piece.text, max(0, room)).rstrip() + "…" * (width > 0)
            return [*kept, piece._replace(text=cut)]
        kept.append(piece)
        room -= cell_len(piece.text)
    return kept


def fit(part: Part, width: int, *, right: bool = False) -> Line:
    """Exactly `width` cells."""
    pieces = clip(part, width)
    padding = Piece(" " * (width - length(pieces)))
    return [padding, *pieces] if right else [*pieces, padding]


def wrap(part: Part, width: int, first: Part = "", rest: Part | None = None) -> list[Line]:
    """Break at spaces. `first` starts the first line, and `rest` (or as much space) the others."""
    opening = line(first)
    indent = line(" " * length(opening) if rest is None else rest)
    room = max(4, width - max(length(opening), length(indent)))
    pieces = line(part)
    if length(pieces) <= room:
        return [opening + pieces]
    lines: list[Line] = [[]]
    used = 0
    for word in _words(pieces, room):
        size = length(word)
        if used + size > room:
            lines.append([])
            used = 0
        if used or len(lines) == 1 or not word[0].text.isspace():
            for piece in word:
                _append(lines[-1], piece)
            used += size
    return [(indent if n else opening) + each for n, each in enumerate(lines) if each or not n]


def _words(pieces: Line, room: int) -> Iterable[Line]:
    """Runs of spaces, and words. A word may change style midway, and an overlong one is cut."""
    word: Line = []
    for piece in pieces:
        for text in _WORDS.findall(piece.text):
            for chunk in chop_cells(text, room) if cell_len(text) > room else (text,):
                if word and (
                    " " in (chunk[0], word[-1].text[0]) or length(word) + cell_len(chunk) > room
                ):
                    yield word
                    word = []
                word.append(Piece(chunk, piece.style, piece.link))
    if word:
        yield word


def _append(pieces: Line, piece: Piece) -> None:
    if pieces and pieces[-1][1:] == piece[1:]:
        pieces[-1] = Piece(pieces[-1].text + piece.text, piece.style, piece.link)
    else:
        pieces.append(piece)


def indented(lines: Iterable[Line], by: int = 2) -> list[Line]:
    return [[Piece(" " * by), *each] if each else each for each in lines]


def heading(title: Part, width: int) -> Line:
    pieces = clip(title, width - 2)
    return line(pieces, " ", Piece("─" * (width - length(pieces) - 1), "rule"))


def side_by_side(columns: Sequence[Sequence[Line]], width: int) -> list[Line]:
    """Columns that are each `width` wide, with a rule between them."""
    rows = []
    for cells in zip_longest(*columns, fillvalue=line()):
        row: Line = []
        for cell in cells[:-1]:
            row += [*fit(cell, width), Piece(" │ ", "rule")]
        rows.append(row + clip(cells[-1], width))
    return rows


def table(
    rows: Sequence[Sequence[Part]], width: int, *, right: Iterable[int] = (), header: bool = True
) -> list[Line]:
    """Aligned cells. The widest columns give way to fit; `right` lists those of numbers."""
    cells = [[line(cell) for cell in row] for row in rows]
    if header and cells:
        cells[0] = [[piece._replace(style="muted") for piece in cell] for cell in cells[0]]
    sizes = [max(map(length, column)) for column in zip_longest(*cells, fillvalue=line())]
    sizes = [min(size, width) for size in sizes]
    for _ in range(sum(sizes) + 2 * (len(sizes) - 1) - width):
        sizes[sizes.index(max(sizes))] = max(1, max(sizes) - 1)
    numbers = set(right)
    return [
        line(
            *(
                line("  " * bool(n), fit(cell, sizes[n], right=n in numbers))
                for n, cell in enumerate(row)
            )
        )
        for row in cells
    ]


def to_plain(lines: Iterable[Line]) -> str:
    return "\n".join("".join(printable(piece.text) for piece in each).rstrip() for each in lines)
