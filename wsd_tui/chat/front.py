"""What a chat needs of whatever shows it."""

from collections.abc import Sequence
from typing import Protocol

from wsd_tui.chat.cards import Entry, Notice


class Front(Protocol):
    @property
    def room(self) -> tuple[int, int]:
        """The columns and rows that an entry can fill."""

    @property
    def theme_names(self) -> Sequence[str]: ...

    def show(self, entry: Entry, *, reveal: bool = False) -> None:
        """An entry is new, has changed or has gone. `reveal` brings it into view."""

    def show_all(self) -> None:
        """The transcript is another one."""

    def show_state(self) -> None:
        """The chat's progress, or one of its choices, has changed."""

    def flash(self, notice: Notice) -> None:
        """Say something that does not belong in the transcript."""

    def offer(self, text: str, *, choosing: bool = False) -> bool:
        """Put text in the input, with its completions open if `choosing`. False if it can't."""

    def set_theme(self, name: str) -> None: ...

    def copy_to_clipboard(self, text: str) -> None: ...

    def leave(self) -> None: ...
