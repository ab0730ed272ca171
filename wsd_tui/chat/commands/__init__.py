"""The table of slash commands. A new one is a module here, and its name in `GROUPS`."""

from __future__ import annotations

import difflib
import re
from typing import TYPE_CHECKING

from wsd_tui.chat.cards import Entry
from wsd_tui.chat.commands import (
    algorithms,
    chats,
    context,
    evaluate,
    export,
    files,
    help,
    kwic,
    labelling,
    lexicon,
    matrix,
    path,
    plugins,
    senses,
    settings,
    whatif,
    why,
    word,
)
from wsd_tui.chat.commands.command import Command, Outcome
from wsd_tui.core.errors import WsdError

if TYPE_CHECKING:
    from wsd_tui.chat.conversation import Chat

GROUPS = {
    "Understand a reply": (
        *(why.WHY, why.WHY_NOT, matrix.MATRIX, matrix.COMPARE, whatif.WHATIF),
        *(word.WORD, word.COLUMNS),
    ),
    "Explore": (senses.SENSES, path.PATH, kwic.KWIC, algorithms.ALGORITHMS, plugins.PLUGINS),
    "Choose how to answer": (
        *(algorithms.USE, algorithms.SET, context.CONTEXT, lexicon.LEXICON, lexicon.TRAINED),
        plugins.RELOAD,
    ),
    "Work through a text": (
        *(files.OPEN, files.NEXT, labelling.CONFIRM, labelling.CORRECT, labelling.UNDO),
        *(labelling.LABELS, evaluate.EVAL),
    ),
    "The chat": (
        *(export.EXPORT, export.COPY, chats.CHATS, chats.RESUME, chats.NEW, chats.DELETE),
        *(settings.SETTINGS, settings.THEME, help.HELP, settings.QUIT),
    ),
}
COMMANDS = {command.name: command for group in GROUPS.values() for command in group}

_ALIASES = {"?": "help", "exit": "quit", "q": "quit", "clear": "new"}
_COMMAND = re.compile(r"/([A-Za-z][\w-]{0,30}|\?)(?:\s+(.*))?", re.DOTALL)


def read_command(text: str) -> tuple[Command | None, str]:
    """A line's command and its argument. `/usr/bin`, or a line after a space, is text."""
    found = _COMMAND.fullmatch(text)
    if not found:
        return None, text
    name = _ALIASES.get(found[1].lower(), found[1].lower())
    if name not in COMMANDS and "\n" in text:
        return None, text
    return COMMANDS.get(name) or _mistyped(name), found[2] or ""


def _mistyped(name: str) -> Command:
    async def complain(chat: Chat, entry: Entry, argument: str) -> Outcome:
        close = difflib.get_close_matches(name, COMMANDS, n=1)
        advice = f"Did you mean /{close[0]}?" if close else "/help lists them."
        raise WsdError(
            f"There is no command /{name}. {advice} To send it as text, start with a space."
        )

    return Command(name, "", "", complain, at_once=True)
