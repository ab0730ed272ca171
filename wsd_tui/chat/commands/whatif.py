"""/whatif: edit the sentence, and see who changes their mind."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING

from wsd_tui.chat.cards import Entry
from wsd_tui.chat.commands.command import Command, Outcome
from wsd_tui.core.errors import WsdError

if TYPE_CHECKING:
    from wsd_tui.chat.conversation import Chat

_REPLACEMENT = re.compile(r"(.+?)\s*(?:->|→)\s*(.*)", re.DOTALL)


async def whatif(chat: Chat, entry: Entry, argument: str) -> Outcome:
    typed = chat.reply.question.text
    if not argument:
        if chat.front.offer(f"/whatif {typed}"):
            return None
        return "Give the edited sentence, or one change: /whatif river -> road"
    if change := _REPLACEMENT.fullmatch(argument):
        old, new = change.groups()
        whole_word = re.compile(rf"(?<!\w){re.escape(old)}(?!\w)", re.IGNORECASE)
        argument, count = whole_word.subn(lambda _: new, typed, count=1)
        if not count:
            raise WsdError(f"'{old}' is not in the sentence.")
    was = " ".join(chat.reply.text[:200].split())
    return await chat.answering.rerun(entry, f"instead of: {was}", argument)


WHATIF = Command(
    *("whatif", "[TEXT]", "Edit the sentence; see who is swayed", whatif),
    key="f4",
    details="Alone, it puts the sentence in the input to edit. "
    "/whatif river -> road makes one change.",
)
