"""/whatif: edit the sentence, and see who changes their mind."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING

from wsd_tui.chat.cards import Entry
from wsd_tui.chat.commands.command import Command, Outcome
from wsd_tui.core.errors import WsdError
from wsd_tui.core.limits import MESSAGE_LIMIT

if TYPE_CHECKING:
    from wsd_tui.chat.conversation import Chat

_ARROWS = ("->", "→")


async def whatif(chat: Chat, entry: Entry, argument: str) -> Outcome:
    typed = chat.reply.question.text
    if not argument:
        whole = f"/whatif {typed}"
        if len(whole) < MESSAGE_LIMIT and chat.front.offer(whole):
            return None
        return "Give the edited sentence, or one change: /whatif river -> road"
    # An arrow that the sentence already has is part of the sentence.
    if arrow := next((each for each in _ARROWS if each in argument[1:] and each not in typed), ""):
        old, _, new = map(str.strip, argument.partition(arrow))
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
