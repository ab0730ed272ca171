"""/export and /copy."""

from __future__ import annotations

import asyncio
import time
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING

from wsd_tui.chat.cards import Entry, Notice
from wsd_tui.chat.commands import arguments
from wsd_tui.chat.commands.command import Command, Outcome, Suggestion
from wsd_tui.chat.export import FORMATS
from wsd_tui.chat.view import draw_entry
from wsd_tui.core.errors import WsdError
from wsd_tui.render.lines import (
    to_plain,
)
from wsd_tui.storage.atomic import replacing

if TYPE_CHECKING:
    from wsd_tui.chat.conversation import Chat

FORCE = "--force"


async def export(chat: Chat, entry: Entry, argument: str) -> Outcome:
    name, force = arguments.without_flag(argument, FORCE)
    if not (entries := _answered(chat)):
        raise WsdError("There is nothing to export yet.")
    if not name:
        return arguments.choose(chat, "/export ", "Name a file, whose ending picks the format.")
    path = arguments.as_path(name)
    if (write := FORMATS.get(path.suffix.lower())) is None:
        raise WsdError(f"The name must end in {', '.join(FORMATS)}, which picks the format.")
    # A long chat takes seconds to draw, and the screen must not freeze meanwhile.
    await asyncio.to_thread(lambda: write_new(path, write(chat, entries).encode(), force))
    return f"Wrote {path}."


async def copy(chat: Chat, entry: Entry, argument: str) -> Outcome:
    if not (entries := _answered(chat)):
        raise WsdError("There is nothing to copy yet.")
    chat.front.copy_to_clipboard(to_plain(draw_entry(chat, entries[-1], chat.front.room[0])))
    return "Sent the last answer to the clipboard. If the terminal ignores that, use /export."


def write_new(path: Path, content: bytes, force: bool) -> None:
    if not path.parent.is_dir():
        raise WsdError(f"There is no folder {path.parent}.")
    if (path.exists() or path.is_symlink()) and not (force and path.is_file()):
        raise WsdError(f"{path} exists. Choose another name, or add {FORCE} to replace it.")
    with replacing(path) as file:
        file.write(content)


def _answered(chat: Chat) -> list[Entry]:
    """Less the notices, which are about the chat and not about words."""
    return [each for each in chat.entries if each.kind not in ("", Notice.__name__)]


def _for_export(chat: Chat, done: list[str], typing: str) -> Iterator[Suggestion]:
    stem = typing.rpartition(".")[0] or typing or time.strftime("wsd-%Y-%m-%d-%H%M")
    names = {".md": "Markdown", ".html": "A web page in one file", ".json": "Data for a program"}
    return (Suggestion(stem + ending, names[ending]) for ending in FORMATS if not done)


EXPORT = Command(
    *("export", "[FILE]", "Write the chat as Markdown, HTML or JSON", export, _for_export),
    details=f"FILE ends in .md, .html or .json. Add {FORCE} to replace one that exists.",
)
COPY = Command("copy", "", "Copy the last answer as text", copy)
