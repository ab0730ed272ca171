"""/chats, /resume, /new and /delete: saved chats."""

from __future__ import annotations

import time
from collections.abc import Iterator
from typing import TYPE_CHECKING

from wsd_tui.chat.cards import Card, Entry
from wsd_tui.chat.commands import arguments
from wsd_tui.chat.commands.command import Command, Outcome, Suggestion
from wsd_tui.chat.commands.lexicon import adopt
from wsd_tui.chat.history import Summary
from wsd_tui.chat.reply import Reply, last_reply
from wsd_tui.core.errors import WsdError
from wsd_tui.engine.setup import Setup
from wsd_tui.render.lines import Line, Part, Piece, line, muted, table, wrap

if TYPE_CHECKING:
    from wsd_tui.chat.conversation import Chat

_SURE = "yes"
_NONE_GIVEN = Setup()


class ChatList(Card):
    saved = False  # It would keep the words of a chat that has been deleted.

    chats: list[Summary]
    current: int | None

    def draw(self, width: int) -> list[Line]:
        rows: list[list[Part]] = [["no.", "updated", "replies", "first message"]]
        for each in self.chats:
            title = Piece(each.title, "link", ("send", f"/resume {each.number}"))
            here = muted("(this one) " * (each.number == self.current))
            rows.append([str(each.number), _when(each), str(each.replies), line(here, title)])
        hint = wrap(muted("/resume NUMBER opens one, and /delete NUMBER deletes it."), width)
        return table(rows, width, right=(0, 2)) + hint


async def chats(chat: Chat, entry: Entry, argument: str) -> Outcome:
    saved = chat.history.chats()
    return ChatList(saved, chat.history.chat) if saved else "There is no saved chat yet."


async def resume(chat: Chat, entry: Entry, argument: str) -> Outcome:
    summary = chat.history.find(argument or "last")
    if not argument:
        return arguments.choose(chat, "/resume ", "Which chat?")
    _switch(chat, entry, summary.number)
    await restore_choices(chat)
    return f"Resumed chat {summary.number}."


async def restore_choices(chat: Chat, given: Setup = _NONE_GIVEN) -> None:
    """Go on as the chat's last reply was answered, but for what the command line has `given`."""
    if not (chat.choices.catalogue.algorithms and (entry := last_reply(chat.entries))):
        return
    reply, choices = entry.card, chat.choices
    assert isinstance(reply, Reply)
    saved = reply.question.setup
    choices.context = reply.context_on or bool(reply.question.context)
    if not given.algorithms:
        for problem in choices.restore(saved.algorithms, every=reply.every_algorithm):
            chat.complain(f"This chat used an algorithm that is now left out. {problem}")
    lexicon = saved.lexicon if given.lexicon == _NONE_GIVEN.lexicon else given.lexicon
    trained = given.trained or saved.trained
    if (lexicon, trained) != (choices.asked.lexicon, choices.asked.trained):
        try:
            await adopt(chat, lexicon=lexicon, trained=trained)
        except WsdError as error:
            chat.complain(f"This chat goes on with {choices.asked.lexicon}. {error}")


async def new(chat: Chat, entry: Entry, argument: str) -> Outcome:
    _switch(chat, entry, None)
    return "This is a new chat. /resume goes back."


async def delete(chat: Chat, entry: Entry, argument: str) -> Outcome:
    name, sure = arguments.without_flags(argument, _SURE)
    if not name and chat.history.chats():
        return arguments.choose(chat, "/delete ", "Which chat?")
    summary = chat.history.find(name)
    number = summary.number
    if not sure:
        size = f"{summary.replies:,} {'reply' if summary.replies == 1 else 'replies'}"
        return f"Chat {number} has {size}. To delete it for good, send: /delete {number} {_SURE}"
    chat.history.delete(number)
    chat.inputs = chat.history.inputs()
    if number == chat.history.chat:
        _switch(chat, entry, None)
    return f"Deleted chat {number}. Labels given in it are kept."


def _switch(chat: Chat, asking: Entry, number: int | None) -> None:
    chat.switch(number, asking)
    chat.front.show_all()
    chat.fill_soon()


def _when(summary: Summary) -> str:
    return time.strftime("%Y-%m-%d %H:%M", time.localtime(summary.updated))


def _saved(chat: Chat, done: list[str], typing: str) -> Iterator[Suggestion]:
    for each in () if done else chat.history.chats():
        yield Suggestion(str(each.number), f"{_when(each)}  {each.title}")


CHATS = Command("chats", "", "List the saved chats", chats)
RESUME = Command("resume", "[NUMBER|last]", "Carry on with a saved chat", resume, _saved)
NEW = Command("new", "", "Start a new chat", new)
DELETE = Command("delete", "[NUMBER]", "Delete a saved chat", delete, _saved)
