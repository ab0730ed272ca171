"""The command palette, fed by the table of slash commands."""

from functools import partial
from typing import TYPE_CHECKING, cast

from textual.command import DiscoveryHit, Hit, Hits, Provider
from textual.content import Content

from wsd_tui.chat.commands import COMMANDS
from wsd_tui.chat.commands.command import Command

if TYPE_CHECKING:
    from wsd_tui.tui.app import ChatApp


class SlashCommands(Provider):
    async def discover(self) -> Hits:
        for command in COMMANDS.values():
            yield DiscoveryHit(_shown(command), partial(self._run, command), command.name)

    async def search(self, query: str) -> Hits:
        query = query.lstrip("/").lower()
        matcher = self.matcher(query)
        for command in COMMANDS.values():
            score = matcher.match(command.name) + 0.5 * (query in command.summary.lower())
            if score:
                yield Hit(score, _shown(command), partial(self._run, command), command.name)

    def _run(self, command: Command) -> None:
        app = cast("ChatApp", self.app)
        if command.needs_argument:
            app.offer(f"/{command.name} ", choosing=True)
        else:
            app.action_send(f"/{command.name}")


def _shown(command: Command) -> Content:
    return Content.assemble((f"/{command.name:<12}", "bold $text-primary"), command.summary)
