"""The input. It always has the focus, so it decides what the arrows, Tab and Enter mean."""

from textual import events
from textual.message import Message
from textual.widgets import TextArea

from wsd_tui.chat.cards import Notice
from wsd_tui.chat.commands.command import Suggestion
from wsd_tui.chat.completion import complete
from wsd_tui.chat.conversation import Chat
from wsd_tui.chat.welcome import SAMPLES
from wsd_tui.core.errors import WsdError
from wsd_tui.core.limits import check_message
from wsd_tui.render.lines import printable
from wsd_tui.tui.menu import Menu

_STEPS = {"up": -1, "down": 1, "left": -1, "right": 1, "shift+tab": -1, "tab": 1}
_REPLY_KEYS = {f"{held}+{key}": key for held in ("shift", "ctrl", "alt") for key in ("up", "down")}
_LONGEST_PASTE = 100_000  # Laying out more would freeze the screen.


class Prompt(TextArea):
    class Listed(Message):
        """The menu has opened or closed."""

    def __init__(self, chat: Chat, menu: Menu) -> None:
        super().__init__(
            highlight_cursor_line=False, placeholder="Type a sentence, or / for commands"
        )
        self.chat, self.menu = chat, menu
        self.cursor_blink = self.match_cursor_bracket = False
        self._listed_for = ""
        self._recalled: int | None = None
        self._draft = ""

    def put(self, text: str, *, menu: bool = False, choosing: bool = False) -> None:
        """Replace the text, as one edit that Ctrl+Z undoes."""
        self.replace(_safe(text), (0, 0), self.document.end, maintain_selection_offset=False)
        self._list(complete(self.chat, self.text) if menu or choosing else [], choosing)

    def accept(self, option: Suggestion, *, send: bool) -> None:
        if send and option.final:
            self.put(option.text)
            return self._send()
        joined = option.text.endswith(("/", "=")) or (option.final and " " in option.text)
        return self.put(option.text + " " * (not joined), menu=True)

    async def on_key(self, event: events.Key) -> None:
        # This runs in order with the keys that type, which a binding would overtake.
        if self._take(event.key):
            event.stop()
            event.prevent_default()

    def on_paste(self, event: events.Paste) -> None:
        event.stop()
        if len(event.text) > _LONGEST_PASTE:
            event.prevent_default()
            self._refuses(event.text)
        event.text = _safe(event.text[:_LONGEST_PASTE])

    def on_text_area_changed(self) -> None:
        self._update_menu()

    def _take(self, key: str) -> bool:
        self._update_menu()
        menu, chat, step = self.menu, self.chat, _STEPS.get(key, 0)
        match key:
            case "enter" if menu.chosen:
                self.accept(menu.chosen, send=True)
            case "enter":
                self._send()
            case "ctrl+j" | "shift+enter" | "alt+enter":
                self.replace("\n", *self.selection, maintain_selection_offset=False)
            case "escape" if menu.options:
                self._list([])
            case "escape":
                if not chat.cancel():
                    self.screen.clear_selection()
                    self.put("")
            case "tab" if menu.options:
                self.accept(menu.chosen or menu.options[0], send=False)
            case "up" | "down" | "shift+tab" if menu.options:
                menu.move(step)
            case "tab" | "shift+tab":
                self._tab(step)
            case "left" | "right" if not self.text:
                chat.move_word(step)
            case "up" if (
                self.navigator.is_first_wrapped_line(self.cursor_location) or self._recalling
            ):
                self._recall(step)
            case "down" if self._recalling:
                self._recall(step)
            case _ if key in _REPLY_KEYS and not self.text:
                chat.move_reply(_STEPS[_REPLY_KEYS[key]])
            case _:
                return False
        return True

    def _send(self) -> None:
        text = self.text
        if not self._refuses(text):
            self.load_text("")
            self._list([])
            self._recalled = None
            self.chat.send(text)

    def _refuses(self, text: str) -> bool:
        try:
            check_message(text)
        except WsdError as error:
            self.chat.front.flash(Notice(str(error), error=True))
            return True
        return False

    def _tab(self, step: int) -> None:
        samples = list(SAMPLES)
        if self.text.startswith("/"):
            self._list(complete(self.chat, self.text))
        elif self.text in samples and not self.chat.focus:
            self.put(samples[(samples.index(self.text) + step) % len(samples)])
        elif self.chat.focus:
            self.chat.move_word(step)
        elif not self.text:
            self.put(samples[0])

    @property
    def _recalling(self) -> bool:
        recalled = self.chat.inputs[self._recalled :][:1] if self._recalled is not None else []
        return [_safe(text) for text in recalled] == [self.text]

    def _recall(self, step: int) -> None:
        inputs = self.chat.inputs
        if self._recalled is None or not self._recalling:
            self._recalled, self._draft = len(inputs), self.text
        self._recalled = max(0, self._recalled + step)
        self.put(inputs[self._recalled] if self._recalled < len(inputs) else self._draft)

    def _update_menu(self) -> None:
        if self.text != self._listed_for:
            # A name is chosen as it is typed. An argument is only if a list was being picked from.
            picking = self.menu.index is not None and " " in self._listed_for
            picking = picking and self.text.count(" ") == self._listed_for.count(" ")
            options = complete(self.chat, self.text)
            naming = (
                " " not in self.text and bool(options) and options[0].text.startswith(self.text)
            )
            self._list(options, picking or naming)

    def _list(self, options: list[Suggestion], choose_first: bool = False) -> None:
        self._listed_for = self.text
        if options or self.menu.options:
            self.menu.offer(options, choose_first=choose_first)
            self.post_message(self.Listed())


def _safe(text: str) -> str:
    """The input draws its text as it is, so an escape character must not get into it."""
    return "\n".join(map(printable, text.replace("\r\n", "\n").replace("\r", "\n").split("\n")))
