"""/plugins and /reload."""

from __future__ import annotations

from typing import TYPE_CHECKING

from wsd_tui.chat.cards import Drawn, Entry
from wsd_tui.chat.commands.command import Command, Outcome
from wsd_tui.chat.settings import Settings
from wsd_tui.chat.worker.bench import Bench
from wsd_tui.render.lines import Line, Piece, line, muted, wrap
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
    registry = bench.registry
    troubles = [f"{name}: {reason}" for name, reason in bench.aside.items()]
    troubles += [
        f"{s.plugin} printed: {s.printed}" for s in registry.supervisors.values() if s.printed
    ]
    hint = muted("`wsd plugins install` adds one, and /reload then picks it up.")

    def draw(width: int) -> list[Line]:
        notes = [row for text in troubles for row in wrap(text, width, Piece("! ", "bad"))]
        return [*draw_plugins(registry.plugins, width), *notes, line(), *wrap(hint, width)]

    return Drawn.of(draw, width)


PLUGINS = Command("plugins", "", "List the plugins, and what each adds", plugins)
RELOAD = Command("reload", "", "Pick up new and edited plugins, and rerun", reload)
