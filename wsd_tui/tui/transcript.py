"""The whole chat as one widget that paints only the rows in view, so its length costs nothing."""

import time
from bisect import bisect_right
from collections.abc import Iterable, Iterator
from itertools import accumulate

from textual import events
from textual.geometry import Region, Size
from textual.scroll_view import ScrollView
from textual.selection import Selection
from textual.strip import Strip

from wsd_tui.chat.cards import Entry
from wsd_tui.chat.conversation import Chat
from wsd_tui.chat.view import draw_entry
from wsd_tui.render.lines import Line, length, line, to_plain
from wsd_tui.tui.painting import Painted

_SLICE_SECONDS = 0.01
_CHROME = 5  # rows that the bars and the input take
_ROWS_OF_A_REPLY = 26  # kept free under an open reply, so that it does not jump as it fills in


class Transcript(Painted, ScrollView):
    ALLOW_SELECT = True

    def __init__(self, chat: Chat) -> None:
        super().__init__()
        self.chat = chat
        self._drawn: dict[Entry, list[Line]] = {}
        self._order: list[Entry] = []
        self._starts = [0]
        self._stale: list[Entry] = []  # still as drawn for another size; the last goes first
        self._drawn_for = (0, 0)
        self._following: Entry | None = None  # kept in view until the user scrolls
        self._painting = False

    @property
    def room(self) -> tuple[int, int]:
        width, height = self.app.size
        return max(20, width - 2 * self.GUTTER - 1), max(8, height - _CHROME)

    def show(self, entry: Entry, *, reveal: bool = False) -> None:
        self._following = entry if reveal else self._following
        self._redraw([entry])

    def show_all(self) -> None:
        self._drawn.clear()
        self._following = self.chat.entries[-1]
        self._redraw_all()

    def entry_at(self, row: int) -> Entry:
        return self._order[min(bisect_right(self._starts, row), len(self._order)) - 1]

    def row(self, number: int) -> Line:
        if not 0 <= number < self._starts[-1]:
            return []
        index = bisect_right(self._starts, number) - 1
        return self._drawn[self._order[index]][number - self._starts[index]]

    def render_lines(self, crop: Region) -> list[Strip]:
        self._painting = True
        try:
            return super().render_lines(crop)
        finally:
            self._painting = False

    def render_line(self, y: int) -> Strip:
        strip, number = super().render_line(y), y + self.scroll_offset.y
        if not self._painting:
            # Textual is asking what lies under the mouse. Offsets would double a paint's cost.
            return strip.apply_offsets(0, number)
        if self.text_selection and (span := self.text_selection.get_span(number)):
            text = strip.text.rstrip()
            start, end = (length(line(text[: None if at < 0 else at])) for at in span)
            before, inside = strip.crop(0, start), strip.crop(start, end)
            look = self.screen.get_component_rich_style("screen--selection")
            chosen = Strip([part._replace(style=look) for part in inside], inside.cell_length)
            return Strip.join([before, chosen, strip.crop(max(start, end))])
        return strip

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
        top = self.scroll_offset.y
        anchor = self.entry_at(top) if self._order else None
        into = top - self._starts[self._order.index(anchor)] if anchor else 0
        for entry in entries:
            self._drawn[entry] = [*draw_entry(self.chat, entry, *self.room), line()]
        self._order = [entry for entry in self.chat.entries if entry in self._drawn]
        self._starts = [0, *accumulate(len(self._drawn[entry]) for entry in self._order)]
        starts = dict(zip(self._order, self._starts, strict=False))
        if anchor in starts:
            top = starts[anchor] + min(into, len(self._drawn[anchor]))
        height, total = self.size.height, self._starts[-1]
        ends = {entry: self._end(entry, starts) for entry in (self.chat.focus, self._following)}
        following = self._following
        if following in starts:
            top = min(starts[following], max(top, ends[following] - height))
        self.virtual_size = Size(self.size.width - 1, max(total, *ends.values()))
        self.scroll_to(y=top, animate=False, immediate=True, force=True)
        self._following = following
        self.refresh()

    def _end(self, entry: Entry | None, starts: dict[Entry, int]) -> int:
        if entry not in starts:
            return 0
        is_last = entry is self._order[-1] and entry is self.chat.focus
        least = min(_ROWS_OF_A_REPLY, self.size.height) * is_last
        return starts[entry] + max(least, len(self._drawn[entry]))
