"""The whole chat as one widget that paints only the rows in view, so its length costs nothing."""

import time
from bisect import bisect_right
from collections.abc import Iterable, Iterator
from functools import lru_cache, partial
from itertools import accumulate
from typing import NamedTuple

from msgspec import msgpack
from textual import events
from textual.geometry import Region, Size
from textual.scroll_view import ScrollView
from textual.selection import Selection
from textual.strip import Strip

from wsd_tui.chat.cards import Entry
from wsd_tui.chat.conversation import Chat
from wsd_tui.chat.view import draw_entry, safely
from wsd_tui.render.lines import Line, length, line, to_plain
from wsd_tui.tui.painting import Painted

_SLICE_SECONDS = 0.01
_CHROME = 5  # rows that the bars and the input take
_ROWS_OF_A_REPLY = 28


class _Sheet(NamedTuple):
    """An entry as drawn. Its lines take a quarter of the memory when they are packed."""

    rows: int
    packed: bytes


_unpacked = lru_cache(32)(msgpack.Decoder(list[Line]).decode)


class Transcript(Painted, ScrollView):
    ALLOW_SELECT = True

    def __init__(self, chat: Chat) -> None:
        super().__init__()
        self.chat = chat
        self._drawn: dict[Entry, _Sheet] = {}
        self._order: list[Entry] = []
        self._starts = [0]
        self._stale: list[Entry] = []  # still as drawn for another size; the last goes first
        self._drawn_for = (0, 0)
        self._following: Entry | None = None  # kept in view until the user scrolls
        self._tallest: tuple[Entry | None, int] = (None, 0)

    @property
    def room(self) -> tuple[int, int]:
        width, height = self.app.size
        return max(20, width - 2 * self.GUTTER - 1), max(8, height - _CHROME)

    def show(self, entry: Entry, *, reveal: bool = False) -> None:
        self._following = entry if reveal else self._following
        self._redraw([entry])

    def show_all(self) -> None:
        self._drawn, self._order, self._starts = {}, [], [0]
        self.refresh()
        self._following = self.chat.entries[-1]
        self._redraw_all()

    def more_below(self) -> bool:
        return self.scroll_offset.y + self.size.height < self._starts[-1] - 1

    def row_of(self, entry: Entry) -> int:
        return self._starts[self._order.index(entry)]

    def entry_at(self, row: int) -> Entry:
        return self._order[min(bisect_right(self._starts, row), len(self._order)) - 1]

    def row(self, number: int) -> Line:
        if not 0 <= number < self._starts[-1]:
            return []
        index = bisect_right(self._starts, number) - 1
        return _unpacked(self._drawn[self._order[index]].packed)[number - self._starts[index]]

    def strip(self, number: int, width: int) -> Strip:
        strip = super().strip(number, width)
        if not (self.text_selection and (span := self.text_selection.get_span(number))):
            return strip
        text = strip.text.rstrip()
        start, end = (length(line(text[: None if at < 0 else at])) for at in span)
        look = self.screen.get_component_rich_style("screen--selection")
        chosen = self.filtered(
            Strip([part._replace(style=look) for part in strip.crop(start, end)])
        )
        return Strip.join([strip.crop(0, start), chosen, strip.crop(max(start, end))])

    def render_line(self, y: int) -> Strip:
        """Only for Textual to learn what lies under the mouse, since offsets are slow to add."""
        number = y + self.scroll_offset.y
        return self.strip(number, self.size.width).apply_offsets(0, number)

    def get_selection(self, selection: Selection) -> tuple[str, str]:
        first = selection.start.y if selection.start else 0
        last = selection.end.y if selection.end else self._starts[-1]
        rows = []
        for number in range(first, last + 1):
            start, end = selection.get_span(number) or (0, 0)
            text = " " * self.GUTTER + to_plain([self.row(number)])
            rows.append(text[max(start, self.GUTTER) : None if end < 0 else end])
        return "\n".join(rows), "\n"

    def selection_updated(self, selection: Selection | None) -> None:
        self.refresh()

    def on_resize(self, event: events.Resize) -> None:
        if not self._drawn:
            self.show_all()
        elif self.room != self._drawn_for:
            self._redraw_all()
            self.chat.fill_soon()  # A wider screen has more columns.
        else:
            self._redraw([])

    def watch_scroll_y(self, old_value: float, new_value: float) -> None:
        super().watch_scroll_y(old_value, new_value)
        self._following = None

    def _redraw_all(self) -> None:
        """What is in view first, and the rest a slice at a time so that typing goes on."""
        entries, self._drawn_for = self.chat.entries, self.room
        top = self._following or self.entry_at(self.scroll_offset.y)
        middle = entries.index(top) if top in entries else len(entries)
        nearest = sorted(range(len(entries)), key=lambda index: -abs(index - middle))
        self._stale = [entries[index] for index in nearest]
        self._redraw([self._stale.pop() for _ in range(min(8, len(entries)))])
        self._redraw_later()

    def _redraw_later(self) -> None:
        def redraw_some() -> None:
            self._redraw(self._a_slice())
            self._redraw_later()

        if self._stale:
            self.set_timer(_SLICE_SECONDS / 2, redraw_some)

    def _a_slice(self) -> Iterator[Entry]:
        until = time.monotonic() + _SLICE_SECONDS
        while self._stale and time.monotonic() < until:
            entry = self._stale.pop()
            was_packed = entry.held is None
            yield entry
            if was_packed and entry is not self.chat.focus:
                entry.release()

    def _redraw(self, entries: Iterable[Entry]) -> None:
        """Draw these entries again, without moving what the user is looking at."""
        top, before = self.scroll_offset.y, self._in_view()
        anchor = self.entry_at(top) if self._order else None
        into = top - self.row_of(anchor) if anchor else 0
        for entry in entries:
            draw = partial(draw_entry, self.chat, entry, *self.room)
            lines = [*safely(draw, self.room[0]), line()]
            self._drawn[entry] = _Sheet(len(lines), msgpack.encode(lines))
        self._order = [entry for entry in self.chat.entries if entry in self._drawn]
        self._starts = [0, *accumulate([self._drawn[entry].rows for entry in self._order])]
        if anchor in self._order:
            top = self.row_of(anchor) + min(into, self._drawn[anchor].rows)
        following, total = self._following, self._starts[-1] + self._spare_rows()
        if following in self._order:
            index = self._order.index(following)
            start, end = self._starts[index : index + 2]
            top = min(start, total if end == self._starts[-1] else max(top, end - self.size.height))
        # Setting `virtual_size` in the usual way would lay the whole screen out again.
        self.set_reactive(ScrollView.virtual_size, Size(self.size.width, total))
        self.vertical_scrollbar.window_virtual_size = total
        self.scroll_to(y=top, animate=False, immediate=True, force=True)
        self._following = following
        if changed := [y for y, row in enumerate(self._in_view()) if row != before[y]]:
            self.refresh(Region(0, changed[0], self.size.width, changed[-1] - changed[0] + 1))

    def _in_view(self) -> list[Line]:
        return [self.row(self.scroll_offset.y + y) for y in range(self.size.height)]

    def _spare_rows(self) -> int:
        """Kept under the last reply, so that it does not jump as it fills in or changes word."""
        last = self._order[-1] if self._order else None
        awaited = last is not None and last.card is None and not last.said.startswith("/")
        if last is None or not (awaited or last is self.chat.focus):
            return 0
        rows = self._drawn[last].rows
        most = max(rows, self._tallest[1] if self._tallest[0] is last else _ROWS_OF_A_REPLY)
        self._tallest = (last, most)
        return max(0, min(most, self.size.height) - rows)
