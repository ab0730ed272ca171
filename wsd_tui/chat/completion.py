"""What a half-typed command could become."""

from __future__ import annotations

from typing import TYPE_CHECKING

from msgspec import structs

from wsd_tui.chat.commands.command import Suggestion
from wsd_tui.core.errors import WsdError

if TYPE_CHECKING:
    from wsd_tui.chat.conversation import Chat

_LONGEST = 300


def complete(chat: Chat, text: str) -> list[Suggestion]:
    """Each suggestion's `text` is the whole line that choosing it gives."""
    if not text.startswith("/") or "\n" in text or len(text) > _LONGEST:
        return []
    name, space, rest = text[1:].partition(" ")
    if not space:
        options = [
            Suggestion(f"/{c.name}", c.summary, f"/{c.name} {c.usage}", final=not c.needs_argument)
            for c in chat.commands.values()
        ]
        return _matching(options, f"/{name}", "", in_help=False)
    command = chat.commands.get(name.lower())
    if command is None:
        return []
    *done, last = rest.split(" ")
    try:
        options = list(command.suggest(chat, [word for word in done if word], last))
    except (WsdError, OSError):
        return []
    return _matching(options, last, text[: len(text) - len(last)], in_help=True)


def _matching(options: list[Suggestion], typed: str, start: str, in_help: bool) -> list[Suggestion]:
    """The exact match, then those that start with it, then those that hold it."""
    typed = typed.lower()

    def rank(option: Suggestion) -> int:
        text, label = option.text.lower(), option.label.lower()
        holds = typed.lstrip("/") in text
        described = in_help and len(typed) > 2 and typed in f"{label} {option.help.lower()}"
        return [text == typed, text.startswith(typed), holds, described, True].index(True)

    return [
        structs.replace(option, text=start + option.text, label=option.label or option.text)
        for option in sorted(options, key=rank)
        if rank(option) < 4
    ]
