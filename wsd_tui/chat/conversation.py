"""A chat: its transcript, the reply in focus, and what happens to each line that is sent."""

import re
from collections.abc import Awaitable, Callable, Coroutine
from contextlib import suppress
from typing import Any

from msgspec import structs

from wsd_tui.chat.answering import Answering
from wsd_tui.chat.cards import Card, Entry, Notice
from wsd_tui.chat.choices import Choices, anchored
from wsd_tui.chat.commands import COMMANDS, read_command
from wsd_tui.chat.commands.chats import restore_choices
from wsd_tui.chat.commands.command import Command, Outcome
from wsd_tui.chat.commands.files import Reading
from wsd_tui.chat.front import Front
from wsd_tui.chat.history import History
from wsd_tui.chat.labels import Labels
from wsd_tui.chat.reply import Reply, last_reply
from wsd_tui.chat.runner import Runner
from wsd_tui.chat.settings import Settings, load_settings
from wsd_tui.chat.warm_up import WarmUp
from wsd_tui.chat.welcome import Welcome
from wsd_tui.chat.worker import jobs
from wsd_tui.chat.worker.client import Worker
from wsd_tui.chat.worker.protocol import Progress
from wsd_tui.core.errors import WsdError, describe
from wsd_tui.core.limits import check_message
from wsd_tui.engine.setup import Setup
from wsd_tui.plugins.supervisor import time_limit

# Of packed cards, which are some thirty times larger unpacked.
_BYTES_HELD = 150_000
_UNSTORABLE = re.compile("[\0\ud800-\udfff]")
_NO_PROGRESS = Progress("", None, None)


class Chat:
    front: Front
    commands: dict[str, Command] = COMMANDS

    def __init__(self, setup: Setup, resume: str | None = None, worker: Worker | None = None):
        self.entries = [Entry("", Welcome())]
        self.history = History()
        self.labels = Labels(self.history)
        self.focus: Entry | None = None
        if resume:
            self.switch(self.history.find(resume).number)
        try:
            self.settings = load_settings()
        except WsdError as error:
            self.settings = Settings()
            self.entries.append(Entry("", Notice(f"{error}\nThe defaults are in use.", error=True)))
        self.choices = Choices(
            structs.replace(setup, lexicon=anchored(setup.lexicon)), context=self.settings.context
        )
        self.columns = self.settings.columns
        self.worker = worker or Worker(setup.plugins, self.settings.time_limit or time_limit())
        self.worker.on_progress = self._show_progress
        self.worker.start()
        self._worker_progress = self._own_progress = _NO_PROGRESS
        self.answering = Answering(self)
        self._warm_up = WarmUp(self.worker, self.complain)
        self.runner = Runner(lambda: self._warm_up.step(self.choices.setup), self._show_work)
        self.reading: Reading | None = None
        self.inputs: list[str] = []
        with suppress(WsdError):
            self.inputs = self.history.inputs()
        self._unsaved = False

    def begin(self, front: Front) -> Coroutine[Any, Any, None]:
        """Attach what shows the chat. The chat answers for as long as the result is awaited."""
        self.front = front
        self.later(lambda: self.load_catalogue(self.settings))
        if self.focus:
            given = self.choices.asked
            self.later(lambda: restore_choices(self, given))
        self.fill_soon()
        return self.runner.run()

    def close(self) -> None:
        self.worker.stop()
        self.history.close()

    def send(self, text: str, *, typed: bool = True) -> None:
        """Take a message or a command. Only one past the limit raises, and nothing is then done.

        What a key or a click sends is not `typed`, and shows only if it has a card to show.
        """
        text = _UNSTORABLE.sub("�", check_message(text.replace("\r\n", "\n"))).rstrip()
        if not text:
            if self.reading:
                return self.send("/next", typed=False)
            return self.front.flash(Notice("Type a sentence, or /help for the commands."))
        entry, self._warm_up.paused = Entry(text), False
        command, argument = read_command(text)
        if typed:
            self.inputs = [*(each for each in self.inputs if each != text), text]
            self._keep(lambda: self.history.remember(text))
            self.add(entry)

        async def act(entry: Entry) -> Outcome:
            entry.about = self.focus
            if not (self.choices.catalogue.algorithms or (command and command.at_once)):
                await self.load_catalogue(self.settings)  # The first try failed or was cancelled.
            if command:
                return await command.run(self, entry, argument)
            await self.answering.reply(entry, self.answering.question(text))
            return None

        if command and command.at_once:
            self.runner.beside(lambda: self._attempt(entry, act))
        else:
            cancelled = Notice("Cancelled.")
            self.runner.add(
                lambda: self._take_turn(entry, act), lambda: self._end(entry, cancelled)
            )
        return None

    def cancel(self) -> bool:
        """Stop whatever is running or waiting. Says whether there was anything."""
        if not (self.runner.busy or self._worker_progress.message):
            return False
        # Warming up would only start the same download again.
        self._warm_up.paused = bool(self._worker_progress.message) and not self._warm_up.finished
        self.runner.cancel()
        return True

    @property
    def progress(self) -> Progress:
        return self._worker_progress if self._worker_progress.message else self._own_progress

    def report(self, message: str, done: int | None = None, total: int | None = None) -> None:
        """The progress of work that asks the worker many things. No message ends it."""
        self._own_progress = Progress(message, done, total)
        self.front.show_state()

    @property
    def reply(self) -> Reply:
        """The reply in focus, which commands act on."""
        if self.focus and isinstance(self.focus.card, Reply):
            return self.focus.card
        raise WsdError("There is no reply yet. Type a sentence first.")

    def replies(self) -> list[Entry]:
        return [entry for entry in self.entries if entry.holds(Reply)]

    def add(self, entry: Entry) -> None:
        if entry not in self.entries:
            self.entries.append(entry)
        self.front.show(entry, reveal=True)

    def complain(self, problem: object) -> None:
        self.add(Entry("", Notice(str(problem), error=True)))

    def save(self, entry: Entry) -> None:
        if entry.held and entry.held.saved:
            self._keep(lambda: self.history.save(entry))

    def select(self, entry: Entry, word: str | None = None, *, reveal: bool = True) -> None:
        """Put a reply in focus, at one of its words."""
        before, self.focus = self.focus, entry
        if word is not None:
            self.reply.selected = word
        if before and before is not entry:
            self.front.show(before)
        self.front.show(entry, reveal=reveal)
        self.front.show_state()

    def look_at(self, entry: Entry, word: str | None = None, *, reveal: bool = True) -> None:
        """Select, and fetch whatever that leaves to be shown."""
        self.select(entry, word, reveal=reveal)
        self.fill_soon()

    def fill_soon(self) -> None:
        if self.focus and self.answering.is_wanting(self.reply):
            self.later(self.answering.fill)

    def move_word(self, by: int) -> None:
        if self.focus and (words := self.reply.words):
            self.look_at(self.focus, words[(self.reply.index + by) % len(words)].id)

    def move_reply(self, by: int) -> None:
        place = self.entries.index(self.focus) if self.focus else 0
        if entry := last_reply(self.entries[:place] if by < 0 else self.entries[:place:-1]):
            self.look_at(entry)

    def switch(self, number: int | None, asking: Entry | None = None) -> None:
        """Carry on with a saved chat, or with a new one. `asking` is the command's own entry."""
        saved = [] if number is None else self.history.load(number)
        self.history.chat, self.reading = number, None
        waiting = [entry for entry in self.entries if entry.said and not (entry.held or entry.kind)]
        self.entries = (saved or [Entry("", Welcome())]) + [e for e in waiting if e is not asking]
        self.focus = last_reply(saved)

    async def load_catalogue(self, settings: Settings) -> None:
        catalogue = await self.worker.ask(jobs.catalogue)
        for problem in (*catalogue.warnings, *self.choices.adopt(catalogue, settings)):
            self.complain(problem)
        self.front.show_state()

    def later(self, act: Callable[[], Awaitable[Outcome]], *, patient: bool = False) -> None:
        """Queue work that answers no line. If `patient`, whatever else comes goes before it."""
        add = self.runner.add_last if patient else self.runner.add
        add(lambda: self._take_turn(Entry(""), lambda _: act()))

    async def _take_turn(self, entry: Entry, act: Callable[[Entry], Awaitable[Outcome]]) -> None:
        await self._attempt(entry, act)
        held = 0
        for each in reversed(self.entries):
            held += len(each.packed)
            growing = isinstance(each.held, Reply) and each.held.unfinished
            if held > _BYTES_HELD and not (growing or each is self.focus):
                each.release()

    async def _attempt(self, entry: Entry, act: Callable[[Entry], Awaitable[Outcome]]) -> None:
        outcome: Outcome
        try:
            outcome = await act(entry)
        except OSError as error:
            outcome = Notice(f"{error.filename or 'A file'}: {error.strerror or error}", error=True)
        except Exception as error:  # Not even a bug in a command may end the chat.
            outcome = Notice(describe(error), error=True)
        self._end(entry, Notice(outcome) if isinstance(outcome, str) else outcome)

    def _end(self, entry: Entry, card: Card | None) -> None:
        listed = entry in self.entries
        if entry.held is not None:  # A reply, which stands as far as it got.
            self.save(entry)
            if isinstance(card, Notice):
                self.front.flash(card)
        elif card is None and listed:
            self.entries.remove(entry)
            self.front.show(entry)
        elif isinstance(card, Notice) and not listed:
            self.front.flash(card)
        elif card is not None:
            entry.held = card
            self.add(entry)
            self.save(entry)
        self.front.show_state()

    def _keep(self, write: Callable[[], None]) -> None:
        try:
            write()
            self._unsaved = False
        except (WsdError, UnicodeError) as error:  # A card may name a file that is not text.
            if not self._unsaved:
                self.complain(f"This chat is not being saved. {error}")
            self._unsaved = True

    def _show_progress(self, progress: Progress) -> None:
        if progress != self._worker_progress:
            self._worker_progress = progress
            self.front.show_state()

    def _show_work(self) -> None:
        if not self.runner.busy:
            self._own_progress = _NO_PROGRESS
        self.front.show_state()
