"""Completions, listed above the input. Commands also use it to offer a choice."""

from wsd_tui.chat.commands.command import Suggestion
from wsd_tui.render.lines import Line, Piece, clip, fit, length, line, muted
from wsd_tui.tui.painting import Painted

_MOST_ROWS = 10


class Menu(Painted):
    def __init__(self) -> None:
        super().__init__()
        self.options: list[Suggestion] = []
        self.index: int | None = None  # With none chosen, Enter sends the line as it is.
        self._first = self._rows = self._labels = 0

    @property
    def chosen(self) -> Suggestion | None:
        return None if self.index is None else self.options[self.index]

    def offer(self, options: list[Suggestion], *, choose_first: bool = False) -> None:
        self.options, self._first = options, 0
        self.index = 0 if options and choose_first else None
        self._labels = max((length(line(option.label)) for option in options), default=0)
        self._rows = min(len(options), _MOST_ROWS, max(3, self.app.size.height // 2 - 3))
        if options:
            self.styles.height = self._rows + 1
        self.display = bool(options)
        self.refresh()

    def move(self, by: int) -> None:
        start = self.index if self.index is not None else -1 if by > 0 else 0
        self.index = (start + by) % len(self.options)
        self._first = min(self.index, max(self._first, self.index - self._rows + 1))
        self.refresh()

    def on_mouse_scroll_down(self) -> None:
        self.move(1)

    def on_mouse_scroll_up(self) -> None:
        self.move(-1)

    def row(self, number: int) -> Line:
        width, index = self.size.width - 2, self._first + number - 1
        if number == 0:
            shown = f"{self._first + 1}–{self._first + self._rows}"
            count = f" {shown} of {len(self.options)} " * (len(self.options) > self._rows)
            return line(Piece("─" * (width - len(count)), "rule"), muted(count))
        if index >= len(self.options):
            return []
        option, chosen, link = self.options[index], index == self.index, ("option", index)
        labels = min(self._labels, width // 2 if option.help else width)
        label = fit(Piece(option.label, "accent" if chosen else "link", link), labels)
        about = Piece(f"  {option.help}", "" if chosen else "muted", link)
        return clip(line(Piece("▸ ", "cursor") if chosen else "  ", label, about), width)
