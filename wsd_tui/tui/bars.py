"""The row above the transcript, with the chat's choices, and the row of keys under the input."""

from collections.abc import Callable

from textual.timer import Timer

from wsd_tui.chat.cards import Notice
from wsd_tui.chat.commands.help import key_name
from wsd_tui.chat.conversation import Chat
from wsd_tui.render.lines import Line, Piece, clip, fit, length, line, muted
from wsd_tui.tui.painting import Painted

_SPINNER = "⠋⠙⠹⠸⠼⠴⠦⠧⠇⠏"
_TICK_SECONDS, _FLASH_SECONDS = 0.1, 4
_QUIET_TICKS = 3  # A reply this quick needs no spinner.


class TitleBar(Painted):
    def __init__(self, chat: Chat) -> None:
        super().__init__()
        self.chat = chat

    def row(self, number: int) -> Line:
        width = self.size.width - 2
        name = line(Piece("wsd", "accent"), muted("  what a word means, and why" * (width > 90)))
        facts = line()
        for text, command in self.chat.choices.summary():
            short = text if len(text) < 30 else f"…{text[-28:]}"
            facts += line(muted(" · " * bool(facts)), Piece(short, "muted", ("type", command)))
        return name + fit(facts, width - length(name), right=True)


class KeyBar(Painted):
    """The keys that work now. It gives way to progress, and to a passing message."""

    def __init__(self, chat: Chat, more_below: Callable[[], bool]) -> None:
        super().__init__()
        self.chat, self._more_below = chat, more_below
        self.choosing = False
        self._notice: Notice | None = None
        self._expiry: Timer | None = None
        self._ticks = 0

    def on_mount(self) -> None:
        self._clock = self.set_interval(_TICK_SECONDS, self._tick, pause=True)

    def update(self) -> None:
        if self.chat.runner.busy or self.chat.progress.message:
            self._clock.resume()
        else:
            self._clock.pause()
            self._ticks = 0
        self.refresh()

    def flash(self, notice: Notice | None) -> None:
        self._notice = notice
        if self._expiry:
            self._expiry.stop()
        self._expiry = self.set_timer(_FLASH_SECONDS, lambda: self.flash(None)) if notice else None
        self.refresh()

    def row(self, number: int) -> Line:
        width = self.size.width - 2
        if self._notice:
            return clip(Piece(self._notice.text, "bad" if self._notice.error else "good"), width)
        working = self._ticks >= _QUIET_TICKS
        pieces = clip(self._activity(), width - 12) + line("  ") if working else line()
        for key, action, command in [("Esc", "cancel", "")] if working else self._keys():
            link = ("send", command) if command else None
            hint = line(Piece(key, "link", link), Piece(f" {action}", "muted", link))
            if length(pieces + hint) > width:
                break
            pieces += hint + line("  ")
        return pieces

    def _tick(self) -> None:
        self._ticks += 1
        if self._ticks >= _QUIET_TICKS:
            self.refresh()

    def _activity(self) -> Line:
        progress = self.chat.progress
        spinner = Piece(f"{_SPINNER[self._ticks % len(_SPINNER)]} ", "accent")
        doing = progress.message or f"Running {self.chat.worker.running or 'the engine'}"
        if progress.done is None:
            return line(spinner, doing)
        if not progress.total:
            return line(spinner, doing, muted(f" {progress.done:,}"))
        share = min(1, progress.done / progress.total)
        cells = round(16 * share)
        bar = line(Piece("━" * cells, "accent"), Piece("━" * (16 - cells), "rule"))
        return line(spinner, bar, f" {share:.0%}  ", doing)

    def _keys(self) -> list[tuple[str, str, str]]:
        """The most useful first, since those that don't fit are left out."""

        def of(name: str) -> tuple[str, str, str]:
            key = key_name(self.chat.commands[name].key).replace("Ctrl+", "^")
            return key, name, f"/{name}"

        if self.choosing:
            keys = {"↑↓": "choose", "Tab": "complete", "Enter": "send", "Esc": "close"}
            return [(key, action, "") for key, action in keys.items()]
        palette, more = ("^P", "commands", ""), [("PgDn", "more", "")] * self._more_below()
        if self.chat.focus is None:
            return [
                ("Enter", "send", ""),
                ("Tab", "a sample", ""),
                *more,
                of("help"),
                palette,
                of("quit"),
            ]
        reading = [("Enter", "next", "/next")] * bool(self.chat.reading)
        first = [*reading, ("Tab", "word", ""), *more, *map(of, ["help", "why", "matrix"])]
        return [*first, *map(of, ["confirm", "quit", "correct", "whatif"]), palette]
