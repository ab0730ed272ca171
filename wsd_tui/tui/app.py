"""Joins the widgets to a Chat. It implements `wsd_tui.chat.front.Front`."""

import os
import shutil
import subprocess
from collections.abc import Sequence
from typing import ClassVar

from textual.app import App, ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Container

from wsd_tui.chat.cards import Entry, Notice
from wsd_tui.chat.commands import COMMANDS
from wsd_tui.chat.commands.word import swap_in
from wsd_tui.chat.conversation import Chat
from wsd_tui.chat.reply import last_reply
from wsd_tui.chat.settings import mistake
from wsd_tui.core.errors import WsdError, unknown
from wsd_tui.render.lines import printable
from wsd_tui.tui.bars import KeyBar, TitleBar
from wsd_tui.tui.menu import Menu
from wsd_tui.tui.painting import Followed
from wsd_tui.tui.palette import SlashCommands
from wsd_tui.tui.prompt import Prompt
from wsd_tui.tui.themes import THEMES
from wsd_tui.tui.transcript import Transcript

_WITH_KEYS = [command for command in COMMANDS.values() if command.key]


class ChatApp(App[None]):
    TITLE = "wsd"
    CSS_PATH = "style.tcss"
    COMMANDS: ClassVar = {SlashCommands}
    BINDINGS: ClassVar[list[BindingType]] = [
        *(Binding(c.key, f"send('/{c.name}')", priority=True) for c in _WITH_KEYS),
        Binding("pageup", "page(-1)", priority=True),
        Binding("pagedown", "page(1)", priority=True),
        Binding("ctrl+c", "interrupt", priority=True),
    ]

    def __init__(self, chat: Chat) -> None:
        super().__init__()
        self.chat = chat
        self.transcript, self.menu = Transcript(chat), Menu()
        self.title_bar, self.key_bar = TitleBar(chat), KeyBar(chat, self.transcript.more_below)
        for theme in THEMES:
            self.register_theme(theme)
        self.theme = "dark"
        try:
            self.set_theme(chat.settings.theme)
        except WsdError as error:
            chat.entries.append(Entry("", Notice(str(mistake(error, "theme")), error=True)))

    def compose(self) -> ComposeResult:
        self.prompt = Prompt(self.chat, self.menu)
        yield self.title_bar
        yield Container(self.transcript, self.menu, id="body")
        yield self.prompt
        yield self.key_bar

    def on_mount(self) -> None:
        self.watch(self.transcript, "scroll_y", self.show_state, init=False)
        self.run_worker(self.chat.begin(self))

    @property
    def room(self) -> tuple[int, int]:
        return self.transcript.room

    @property
    def theme_names(self) -> Sequence[str]:
        return list(dict.fromkeys([*(theme.name for theme in THEMES), *self.available_themes]))

    def show(self, entry: Entry, *, reveal: bool = False) -> None:
        self.transcript.show(entry, reveal=reveal)
        self.key_bar.refresh()

    def show_all(self) -> None:
        self.transcript.show_all()

    def show_state(self) -> None:
        self.title_bar.refresh()
        self.key_bar.update()

    def flash(self, notice: Notice) -> None:
        if len(notice.text) > self.size.width - 2 and notice.error:
            self.notify(printable(notice.text), severity="error", markup=False, timeout=8)
        else:
            self.key_bar.flash(notice)

    def offer(self, text: str, *, choosing: bool = False) -> bool:
        self.prompt.put(text, choosing=choosing)
        return True

    def set_theme(self, name: str) -> None:
        if name not in self.available_themes:
            raise unknown("theme", name, self.theme_names)
        self.theme = name

    def copy_to_clipboard(self, text: str) -> None:
        super().copy_to_clipboard(text)
        if pbcopy := shutil.which("pbcopy"):  # macOS's Terminal ignores the escape code.
            in_utf8 = os.environ | {"LC_ALL": "en_US.UTF-8"}
            subprocess.run([pbcopy], input=text.encode(), env=in_utf8, capture_output=True)

    def leave(self) -> None:
        self.exit()

    def action_send(self, text: str) -> None:
        self.chat.send(text, typed=not text.startswith("/"))

    def action_page(self, direction: int) -> None:
        rows = max(1, self.transcript.size.height - 2)
        self.transcript.scroll_relative(y=direction * rows, animate=False)

    def action_interrupt(self) -> None:
        """Copy the selection; or else cancel, clear the input, or say how to leave."""
        if text := self.prompt.selected_text or self.screen.get_selected_text():
            self.copy_to_clipboard(text)
            self.screen.clear_selection()
            self.flash(Notice("Copied."))
        elif self.prompt.text:
            self.prompt.put("")
        elif not self.chat.cancel():
            self.flash(Notice("Ctrl+Q or /quit leaves the chat."))

    def on_prompt_listed(self) -> None:
        self.key_bar.choosing = bool(self.menu.options)
        self.key_bar.flash(None)

    def on_followed(self, message: Followed) -> None:
        if message.source is self.transcript:
            self._focus_on(self.transcript.entry_at(message.row))
        match message.link:
            case "option", int(index):
                self.prompt.accept(self.menu.options[index], send=True)
            case "word", int(index) if self.chat.focus:
                self.chat.look_at(self.chat.focus, self.chat.reply.words[index].id)
            case "algorithm", str(label) if self.chat.focus:
                self.action_send(swap_in(self.chat, label))
            case "send", str(text):
                self.action_send(text)
            case "type", str(text):
                self.prompt.put(text, menu=True)

    def _focus_on(self, entry: Entry) -> None:
        """A link in a command's answer is about the reply that the command was run on."""
        above = self.chat.entries[: self.chat.entries.index(entry) + 1]
        nearest = last_reply(above)
        reply = entry if entry is nearest else entry.about or nearest
        if reply and reply is not self.chat.focus:
            self.chat.select(reply, reveal=False)
