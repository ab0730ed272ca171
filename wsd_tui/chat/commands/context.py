"""/context: one discourse, or messages apart."""

from __future__ import annotations

from typing import TYPE_CHECKING

from wsd_tui.chat.cards import Entry
from wsd_tui.chat.commands.command import Command, Outcome, Suggestion
from wsd_tui.core.errors import WsdError

if TYPE_CHECKING:
    from wsd_tui.chat.conversation import Chat

_MEANINGS = {
    "on": "Each message is read after the earlier ones, as one discourse.",
    "off": "Each message is read alone.",
}


async def context(chat: Chat, entry: Entry, argument: str) -> Outcome:
    wanted = argument.lower() or ("off" if chat.choices.context else "on")
    if wanted not in _MEANINGS:
        raise WsdError("Write /context on or /context off.")
    chat.choices.context = wanted == "on"
    return f"Context is {wanted}. {_MEANINGS[wanted]}"


CONTEXT = Command(
    *("context", "[on|off]", "Read the conversation as one discourse", context),
    lambda chat, done, _: (Suggestion(*pair) for pair in _MEANINGS.items() if not done),
)
