"""/settings, /theme and /quit."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from wsd_tui.chat.cards import Card, Entry
from wsd_tui.chat.commands import arguments
from wsd_tui.chat.commands.command import Command, Outcome, Suggestion
from wsd_tui.chat.settings import save_settings, settings_file
from wsd_tui.core.errors import WsdError
from wsd_tui.core.options import Option, as_text
from wsd_tui.render.lines import Line, muted, wrap

if TYPE_CHECKING:
    from wsd_tui.chat.conversation import Chat

_TIME_LIMIT = Option("time-limit", 10.0, "Seconds that a plugin gets", minimum=0.1, maximum=86_400)


class Facts(Card):
    facts: dict[str, str]

    def draw(self, width: int) -> list[Line]:
        rows = (wrap(value, width, muted(f"{name:<12}")) for name, value in self.facts.items())
        return [row for wrapped in rows for row in wrapped]


async def settings(chat: Chat, entry: Entry, argument: str) -> Outcome:
    choices = chat.choices
    options = {name: dict(own) for name, own in choices.options.items() if own}
    match argument.lower().split():
        case ["save"]:
            algorithms = list(choices.asked.algorithms)
            save_settings(algorithms=algorithms, context=choices.context, options=options)
            return f"New chats start with these algorithms, options and context: {settings_file()}"
        case [_TIME_LIMIT.name, seconds]:
            chat.worker.time_limit = float(_TIME_LIMIT.parse(seconds))  # type: ignore[arg-type]
            chat.worker.stop()
            save_settings(time_limit=chat.worker.time_limit)
            return f"A plugin now gets {chat.worker.time_limit:g} s to answer."
        case [_, *_]:
            raise WsdError("Write /settings, /settings save or /settings time-limit SECONDS.")
    changed = [f"{n}:{o}={as_text(v)}" for n, own in options.items() for o, v in own.items()]
    facts = {
        "algorithms": " ".join(choices.asked.algorithms) or "all",
        "options": " ".join(changed) or "their defaults",
        "columns": " ".join(chat.columns) or "auto",
        "lexicon": choices.asked.lexicon,
        "trained": choices.asked.trained or "off",
        "context": as_text(choices.context),
        "time-limit": f"{chat.worker.time_limit:g} s",
        "settings": str(settings_file()),
        "chats": str(chat.history.path),
    }
    return Facts(facts)


async def theme(chat: Chat, entry: Entry, argument: str) -> Outcome:
    if not argument and chat.front.theme_names:
        return arguments.choose(chat, "/theme ", "Which theme?")
    chat.front.set_theme(argument.lower())
    save_settings(theme=argument.lower())
    return None


async def leave(chat: Chat, entry: Entry, argument: str) -> Outcome:
    chat.front.leave()
    return None


def _for_settings(chat: Chat, done: list[str], typing: str) -> Iterator[Suggestion]:
    if not done:
        yield Suggestion("save", "Start new chats with these algorithms, options and context")
        yield Suggestion(_TIME_LIMIT.name, _TIME_LIMIT.help, final=False)


SETTINGS = Command(
    *("settings", "[save]", "Show the present choices, or keep them", settings, _for_settings),
    details="/settings time-limit SECONDS sets how long a plugin may take.",
)
THEME = Command(
    *("theme", "[NAME]", "Change the colours", theme),
    lambda chat, done, _: map(Suggestion, () if done else chat.front.theme_names),
    at_once=True,
)
QUIT = Command("quit", "", "Leave; the chat is saved", leave, key="ctrl+q", at_once=True)
