"""/plugins and /reload."""

from __future__ import annotations

from typing import TYPE_CHECKING

from wsd_tui.chat.cards import Drawn, Entry
from wsd_tui.chat.commands.command import Command, Outcome
from wsd_tui.chat.settings import Settings
from wsd_tui.chat.worker.bench import Bench
from wsd_tui.render.lines import (
    Piece,
    line,
    muted,
    wrap,
)
from wsd_tui.render.plugins import draw_plugins

if TYPE_CHECKING:
    from wsd_tui.chat.conversation import Chat


async def plugins(chat: Chat, entry: Entry, argument: str) -> Outcome:
    return await chat.worker.ask(list_plugins, chat.front.room[0] - 2)


async def reload(chat: Chat, entry: Entry, argument: str) -> Outcome:
    chat.worker.stop()
    chat.worker.aside.clear()
    await chat.load_catalogue(Settings())
    return await chat.answering.rerun(entry, "Plugins and lexicons were reloaded.")


def list_plugins(bench: Bench, width: int) -> Drawn:
    lines = draw_plugins(bench.registry.plugins, width)
    for name, reason in bench.aside.items():
        lines += wrap(f"{name}: {reason}", width, Piece("! ", "bad"))
    for name, supervisor in bench.registry.supervisors.items():
        if supervisor.printed:
            lines += wrap(f"{name} printed: {supervisor.printed}", width, Piece("! ", "warning"))
    hint = "`wsd plugins install` adds one, and /reload then picks it up."
    return Drawn([*lines, line(), *wrap(muted(hint), width)])


PLUGINS = Command("plugins", "", "List the plugins, and what each adds", plugins)
RELOAD = Command("reload", "", "Pick up new and edited plugins, and rerun", reload)
