"""/word and /columns: what the open reply shows."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from wsd_tui.chat.cards import Entry
from wsd_tui.chat.commands import arguments
from wsd_tui.chat.commands.command import Command, Outcome, Suggestion
from wsd_tui.chat.settings import save_settings
from wsd_tui.render.reply import shown_columns

if TYPE_CHECKING:
    from wsd_tui.chat.conversation import Chat


async def word(chat: Chat, entry: Entry, argument: str) -> Outcome:
    if not argument and chat.reply.word:
        return arguments.choose(chat, "/word ", "Which word?")
    await chat.answering.word(argument)
    _reveal(chat)
    return None


async def columns(chat: Chat, entry: Entry, argument: str) -> Outcome:
    if not argument:
        return arguments.choose(chat, "/columns ", "Name the algorithms to show, or `auto`.")
    given = [] if argument.lower() == "auto" else argument.lower().split()
    for name in given:
        chat.choices.algorithm(name.lstrip("+-").partition(":")[0])
    names = given and arguments.edited(shown(chat), given)
    chat.columns = tuple(dict.fromkeys(names))
    _reveal(chat)
    save_settings(columns=list(chat.columns))
    if idle := [name for name in names if name.partition(":")[0] not in chat.choices.names]:
        return f"{', '.join(idle)} will show once it is in use: /use +{idle[0]}"
    return None if chat.focus else f"Columns: {', '.join(names) or 'automatic'}."


def shown(chat: Chat) -> list[str]:
    if not (chat.focus and chat.reply.comparison.words):
        return list(chat.columns)
    results = shown_columns(chat.reply.word, chat.front.room[0], chat.columns)
    return [result.algorithm for result in results]


def swap_in(chat: Chat, label: str) -> str:
    """The command for a click on an algorithm: it takes the last column, or if shown says why."""
    labels = shown(chat)
    if label in labels:
        return f"/why {chat.reply.names()[chat.reply.index]} {label}"
    return f"/columns {' '.join([*(labels[:-1] or labels), label])}"


def _reveal(chat: Chat) -> None:
    if chat.focus:
        chat.look_at(chat.focus)


def _for_columns(chat: Chat, done: list[str], typing: str) -> Iterator[Suggestion]:
    if not done:
        yield Suggestion("auto", "The verdict's source, and one of each kind of evidence")
    yield from arguments.signed(arguments.algorithms(chat, done, final=False), typing)


WORD = Command(
    *("word", "[WORD]", "Open the reply at another word", word),
    lambda chat, done, _: () if done else arguments.words(chat),
)
COLUMNS = Command(
    *("columns", "[ALGORITHM...]", "Choose whose evidence is shown", columns, _for_columns),
    details="+NAME adds a column, -NAME removes one, and auto goes back to the usual ones. "
    "The choice is remembered.",
)
