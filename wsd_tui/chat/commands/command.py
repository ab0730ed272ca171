"""What a slash command is. One declaration serves the help, the palette, completion and keys."""

from __future__ import annotations

from collections.abc import Awaitable, Callable, Iterable
from typing import TYPE_CHECKING

from msgspec import Struct

from wsd_tui.chat.cards import Card, Entry

if TYPE_CHECKING:
    from wsd_tui.chat.conversation import Chat

# A card or a sentence to show. None leaves nothing, unless the command answered into its entry.
Outcome = Card | str | None


class Suggestion(Struct, frozen=True):
    text: str
    help: str = ""
    label: str = ""  # what is listed, if not the text
    final: bool = True  # choosing it sends the line; otherwise there is more to type


Run = Callable[["Chat", Entry, str], Awaitable[Outcome]]
# Takes the arguments that are finished, and the one that is being typed.
Suggest = Callable[["Chat", list[str], str], Iterable[Suggestion]]


class Command(Struct, frozen=True):
    name: str
    usage: str  # in brackets if it can be left out
    summary: str
    run: Run
    suggest: Suggest = lambda *_: ()
    key: str = ""
    details: str = ""  # for /help NAME
    at_once: bool = False  # it needs no worker, and does not wait its turn

    @property
    def needs_argument(self) -> bool:
        return self.usage[:1] not in ("", "[")
