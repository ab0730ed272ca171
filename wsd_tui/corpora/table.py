"""Rows of a CSV or TSV file, as spreadsheets and people save them."""

import csv
import re
from collections import deque
from collections.abc import Collection, Iterator, Mapping, Sequence
from itertools import islice

from msgspec import Struct

from wsd_tui.core.errors import FormatError
from wsd_tui.core.limits import RECORD_LIMIT
from wsd_tui.corpora.files import TOO_LONG, File, OnError, name_of, read_lines, stop

TABLE_SUFFIXES = (".csv", ".tsv", ".tab")

_SEPARATORS = "\t,;|"
_NO_SEPARATOR = "\x1f"  # A table of one column, whose commas are text.
_HEADER_WITHIN = 30  # lines
_LONGEST_LATER_HEADER = 100_000  # Trying a long document as the header would be slow.
_LONGEST_DOUBTFUL_ROW = 100


class Row(Struct, frozen=True):
    line: int  # where it starts
    cells: dict[str, str]  # by the caller's names, for the columns that the file has; not stripped

    def get(self, column: str) -> str:
        """A cell without the space around it, or an empty string if there is no such column."""
        return self.cells.get(column, "").strip()


class _Header(Struct, frozen=True):
    line: int
    cells: list[str]
    places: dict[str, int]
    separator: str
    spaced: bool  # each separator is followed by a space that is no part of the cell


def read_table(
    file: File,
    columns: Mapping[str, Sequence[str]],
    required: Collection[str] = (),
    *,
    encoding: str | None = None,
    on_error: OnError = stop,
) -> Iterator[Row]:
    """Stream the rows under the header, which is the line that names most of `columns`.

    `columns` maps each name to its other headings: `{"word": ["term"], "pos": []}`. Case, spaces
    and punctuation in headings don't count. Empty rows and lines above the header are passed over.
    """
    csv.field_size_limit(max(csv.field_size_limit(), 2 * RECORD_LIMIT))
    source, lines = name_of(file), read_lines(file, encoding, on_error)
    opening = list(islice((each for each in lines if each[1].strip()), 1))
    opening += islice(lines, _HEADER_WITHIN)
    header = _find_header(source, opening, columns, required)
    waiting = deque(each for each in opening if each[0] > header.line)
    needed = max((header.places[name] for name in required), default=0) + 1
    for line, cells in _records(source, waiting, lines, header, on_error):
        if cells == header.cells or not any(map(str.strip, cells)):
            continue
        if len(cells) < needed or any(map(str.strip, cells[len(header.cells) :])):
            cause = f"the header has {len(header.cells)} columns and this row has {len(cells)}"
            advice = f"; put quotes around text that holds {header.separator!r}"
            on_error(FormatError(source, line, cause + advice * (len(cells) >= needed)))
            continue
        yield Row(
            line, {k: cells[at] if at < len(cells) else "" for k, at in header.places.items()}
        )


def _find_header(
    source: str,
    lines: list[tuple[int, str]],
    columns: Mapping[str, Sequence[str]],
    required: Collection[str],
) -> _Header:
    if not lines:
        raise FormatError(source, None, "the file is empty")
    readings = [
        _as_header(number, text, separator, columns)
        for number, text in lines
        if len(text) <= _LONGEST_LATER_HEADER or number == lines[0][0]
        for separator in (_NO_SEPARATOR, *(each for each in _SEPARATORS if each in text))
    ]
    best = max(
        readings,
        key=lambda h: (sum(n in h.places for n in required), len(h.places), -h.line, len(h.cells)),
    )
    if lacking := [name for name in required or islice(columns, 1) if name not in best.places]:
        found = ", ".join(cell.strip()[:20] for cell in best.cells[:12])
        cause = f"the header needs a column named '{lacking[0]}', and has: {found}"
        raise FormatError(source, best.line, cause)
    headings = list(map(plain_heading, best.cells))
    for place in best.places.values():
        if headings.count(headings[place]) > 1:
            raise FormatError(source, best.line, f"two columns are named '{best.cells[place]}'")
    return best


def _as_header(
    number: int, text: str, separator: str, columns: Mapping[str, Sequence[str]]
) -> _Header:
    spaced = text.count(separator) == text.count(f"{separator} ") > 0
    cells = next(csv.reader([text.rstrip("\n")], delimiter=separator, skipinitialspace=spaced), [])
    headings, places = list(map(plain_heading, cells)), {}
    for name, aliases in columns.items():
        if present := [each for each in map(plain_heading, (name, *aliases)) if each in headings]:
            places[name] = headings.index(present[0])
    return _Header(number, cells, places, separator, spaced)


def plain_heading(heading: str) -> str:
    return re.sub(r"[\s_.:#*()-]+", "", heading).casefold() or heading


def _records(
    source: str,
    waiting: deque[tuple[int, str]],
    lines: Iterator[tuple[int, str]],
    header: _Header,
    on_error: OnError,
) -> Iterator[tuple[int, list[str]]]:
    """A stray quote costs its own line only: the lines that it swallowed are read again."""
    taken: list[tuple[int, str]] = []
    doubtful_until = size = 0

    def feed() -> Iterator[str]:
        nonlocal size
        while following := waiting.popleft() if waiting else next(lines, None):
            taken.append(following)
            size += len(following[1])
            # Without the second bound, many stray quotes would have each line read many times.
            doubtful = taken[0][0] <= doubtful_until and len(taken) > _LONGEST_DOUBTFUL_ROW
            if size > RECORD_LIMIT + 1 or doubtful:
                raise csv.Error
            yield following[1]

    while True:
        taken, size = [], 0
        reader = csv.reader(
            feed(), delimiter=header.separator, skipinitialspace=header.spaced, strict=True
        )
        try:
            for cells in reader:
                yield taken[0][0], cells
                taken, size = [], 0
            return
        except csv.Error:
            (number, text), *swallowed = taken
            waiting.extendleft(reversed(swallowed))
            doubtful_until = max(doubtful_until, taken[-1][0])
        # Tab-separated text is often written with no quoting at all.
        plain = text.rstrip("\n").split(header.separator)
        if header.separator == "\t" and len(plain) == len(header.cells):
            yield number, plain
        else:
            cause = 'a quote is not closed where its cell ends; inside quotes, write " as ""'
            on_error(FormatError(source, number, TOO_LONG if size > RECORD_LIMIT + 1 else cause))
