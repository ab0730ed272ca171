"""/export and /copy."""

from __future__ import annotations

import time
from collections.abc import Iterator
from contextlib import AbstractContextManager
from pathlib import Path
from typing import TYPE_CHECKING, BinaryIO

from wsd_tui.chat.cards import Entry, Notice
from wsd_tui.chat.commands import arguments
from wsd_tui.chat.commands.command import Command, Outcome, Suggestion
from wsd_tui.chat.export import FORMATS, write_chat
from wsd_tui.chat.view import draw_entry
from wsd_tui.core.errors import WsdError
from wsd_tui.render.lines import to_plain
from wsd_tui.storage.atomic import replacing

if TYPE_CHECKING:
    from wsd_tui.chat.conversation import Chat

FORCE, _ALL = "--force", "--all"


async def export(chat: Chat, entry: Entry, argument: str) -> Outcome:
    name, flags = arguments.without_flags(argument, FORCE, _ALL)
    if not (entries := _answered(chat)):
        raise WsdError("There is nothing to export yet.")
    if not name:
        return arguments.choose(chat, "/export ", "Name a file, whose ending picks the format.")
    path = arguments.as_path(name)
    if (form := FORMATS.get(path.suffix.lower())) is None:
        raise WsdError(f"The name must end in {', '.join(FORMATS)}, which picks the format.")
    with new_file(path, force=FORCE in flags) as file:
        remarks = await write_chat(chat, entries, form, file, every_word=_ALL in flags)
    if _ALL not in flags:
        remarks.append(f"It explains the words that you opened. Add {_ALL} to explain the rest.")
    return "\n".join([f"Wrote {path}.", *remarks])


async def copy(chat: Chat, entry: Entry, argument: str) -> Outcome:
    if not (entries := _answered(chat)):
        raise WsdError("There is nothing to copy yet.")
    chat.front.copy_to_clipboard(to_plain(draw_entry(chat, entries[-1], chat.front.room[0])))
    return "Sent the last answer to the clipboard. If the terminal ignores that, use /export."


def new_file(path: Path, *, force: bool) -> AbstractContextManager[BinaryIO]:
    if not path.parent.is_dir():
        raise WsdError(f"There is no folder {path.parent}.")
    if (path.exists() or path.is_symlink()) and not (force and path.is_file()):
        raise WsdError(f"{path} exists. Choose another name, or add {FORCE} to replace it.")
    return replacing(path)


def _answered(chat: Chat) -> list[Entry]:
    """Less the notices, which are about the chat and not about words."""
    return [each for each in chat.entries if each.kind not in ("", Notice.__name__)]


def _for_export(chat: Chat, done: list[str], typing: str) -> Iterator[Suggestion]:
    stem = typing.rpartition(".")[0] or typing or time.strftime("wsd-%Y-%m-%d-%H%M")
    return (Suggestion(stem + end, form.description) for end, form in FORMATS.items() if not done)


EXPORT = Command(
    *("export", "[FILE]", "Write the chat as Markdown, HTML or JSON", export, _for_export),
    details=f"FILE ends in .md, .html or .json. Add {FORCE} to replace one that exists. "
    f"{_ALL} works out the evidence for the words that you have not opened, which is slower.",
)
COPY = Command("copy", "", "Copy the last answer as text", copy)
