"""The same conversation line by line, for screen readers, dumb terminals and pipes."""

import asyncio
import re
import sys
import threading
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import wait
from contextlib import suppress

from wsd_tui.chat.aloud import draw_aloud
from wsd_tui.chat.cards import Entry, Notice
from wsd_tui.chat.conversation import Chat
from wsd_tui.chat.reply import Reply
from wsd_tui.chat.view import echo, safely
from wsd_tui.core.errors import WsdError
from wsd_tui.render.lines import Line, line

_GREETING = "Type a sentence to see what its words mean. /help lists commands, and /quit ends."
_ROWS = 24
_UNDECODED = re.compile("[\0\udc80-\udcff]")


class PlainChat:
    """The chat runs on a thread of its own, so that it warms up while the user types."""

    theme_names: Sequence[str] = ()

    def __init__(
        self,
        chat: Chat,
        width: Callable[[], int],
        write: Callable[[Iterable[Line]], None],
        warn: Callable[[str], None],
    ) -> None:
        self.chat, self._width, self._write, self._warn = chat, width, write, warn
        self.failed = False
        self._due = dict.fromkeys(entry for entry in chat.entries if entry.kind or _is_error(entry))
        self._loop = asyncio.new_event_loop()
        self._left, self._progress, self._typed = False, "", ""
        self._interactive = sys.stdin.isatty()

    def run(self) -> None:
        threading.Thread(target=self._loop.run_forever, daemon=True).start()
        running = asyncio.run_coroutine_threadsafe(self._run(), self._loop)
        if sys.platform != "win32" and self._interactive:  # Windows' console recalls by itself.
            with suppress(ImportError):
                import readline

                for text in self.chat.inputs:
                    readline.add_history(text)
        if self._interactive:
            self._write([line(_GREETING)])
        try:
            self._turn(None)
            while not self._left:
                self._turn(input("> " * self._interactive))
        except EOFError:
            pass
        finally:
            self._loop.call_soon_threadsafe(self.chat.close)
            running.cancel()
            asyncio.run_coroutine_threadsafe(asyncio.sleep(0.01), self._loop).result()
            self._loop.call_soon_threadsafe(self._loop.stop)

    @property
    def room(self) -> tuple[int, int]:
        return self._width(), _ROWS

    def show(self, entry: Entry, *, reveal: bool = False) -> None:
        if reveal:
            self._due[entry] = None

    def show_all(self) -> None:
        self._due = dict.fromkeys(entry for entry in self.chat.entries if entry.kind)

    def show_state(self) -> None:
        message = self.chat.progress.message
        if message and message != self._progress:
            self._warn(message)
            self._progress = message

    def flash(self, notice: Notice) -> None:
        self._due[Entry("", notice)] = None

    def offer(self, text: str, *, choosing: bool = False) -> bool:
        return False

    def set_theme(self, name: str) -> None:
        raise WsdError("The plain chat has no themes.")

    def copy_to_clipboard(self, text: str) -> None:
        raise WsdError("The plain chat leaves copying to the terminal.")

    def leave(self) -> None:
        self._left = True

    async def _run(self) -> None:
        await self.chat.begin(self)

    def _turn(self, text: str | None) -> None:
        turn = asyncio.run_coroutine_threadsafe(self._answer(text), self._loop)
        try:
            while wait([turn], timeout=0.25).not_done:  # Windows sees Ctrl+C between waits.
                pass
        except KeyboardInterrupt:
            if not self._interactive:
                raise
            self._loop.call_soon_threadsafe(self.chat.cancel)
        turn.result()

    async def _answer(self, text: str | None) -> None:
        self._typed, self._progress = (text or "").rstrip(), ""
        try:
            if text and _UNDECODED.search(text):
                raise WsdError("That line is not UTF-8 text. /open FILE reads other encodings.")
            if text is not None and (text.strip() or self._interactive or self.chat.reading):
                self.chat.send(text)
        except WsdError as error:
            self.flash(Notice(str(error), error=True))
        await self.chat.runner.settle()
        due, self._due = self._due, {}
        for entry in due:
            if entry.card:
                self.failed |= _is_error(entry)
                self._write([*self._draw(entry), line()])

    def _draw(self, entry: Entry) -> list[Line]:
        card, width = entry.card, self._width()
        assert card
        # On a terminal, what was just typed is already there.
        on_screen = self._interactive and entry.said == self._typed
        said = [] if on_screen else echo(entry.said, width)
        if isinstance(card, Reply):
            return said + safely(lambda: draw_aloud(self.chat, card, width), width)
        return said + safely(lambda: card.draw(width), width)


def _is_error(entry: Entry) -> bool:
    return isinstance(entry.card, Notice) and entry.card.error
