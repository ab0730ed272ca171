"""/help, drawn from the table of commands."""

from __future__ import annotations

from typing import TYPE_CHECKING

from wsd_tui.chat.cards import Card, Entry
from wsd_tui.chat.commands.command import Command, Outcome, Suggestion
from wsd_tui.core.errors import unknown
from wsd_tui.render.agreement import LEGEND
from wsd_tui.render.lines import Line, Piece, fit, heading, length, line, muted, strong, wrap

if TYPE_CHECKING:
    from wsd_tui.chat.conversation import Chat

KEYS = {
    "Enter": "Send. Ctrl+J breaks a line",
    "Tab, ← →": "Move between words; Tab also completes a command",
    "Shift+↑ ↓": "Move between replies",
    "↑ ↓": "Recall what you typed",
    "PgUp PgDn": "Scroll",
    "Ctrl+P": "Search the commands",
    "Esc": "Cancel",
    "Click": "A word opens it; an algorithm gets a column, and a second click says why",
    "Drag": "Select text, which Ctrl+C copies",
}
_SIGNS = {
    "*bank*": "Asks about this word. *duck/v* also fixes its part of speech: n, v, a or r",
    "94%": "The verdict's confidence, shown only where it is calibrated",
    "●●◐○": "Families of methods that agree with the verdict, nearly agree, or differ",
    "✓ 3": "Sense 3 of the word. /why-not, /correct and /senses take this number",
    "fallback": "No algorithm had evidence, so the most frequent sense stands",
}
_WIDE = 70


class Help(Card):
    name: str = ""
    keys: bool = True

    def draw(self, width: int) -> list[Line]:
        from wsd_tui.chat.commands import COMMANDS, GROUPS

        if command := COMMANDS.get(self.name):
            usage = wrap(line(_usage(command), muted(f"  {key_name(command.key)}")), width)
            return usage + wrap(f"{command.summary}. {command.details}", width)
        sections = {
            title: [(_usage(c), line(c.summary, muted(f"  {key_name(c.key)}"))) for c in commands]
            for title, commands in GROUPS.items()
        }
        for title, rows in ({"Keys": KEYS} if self.keys else {}).items():
            sections[title] = [(line(strong(key)), line(text)) for key, text in rows.items()]
        sections["Signs"] = [(line(strong(sign)), line(text)) for sign, text in _SIGNS.items()]
        lines: list[Line] = []
        for title, pairs in sections.items():
            lines += [line()] * bool(lines) + [heading(Piece(title, "accent"), width)]
            indent = (
                max(length(name) for name, _ in pairs) + 2 if title in ("Keys", "Signs") else 31
            )
            for name, text in pairs:
                if width >= _WIDE:
                    lines += wrap(text, width, fit(name, indent))
                else:
                    lines += wrap(name, width) + wrap(text, width, "  ")
        return lines + wrap(muted(LEGEND), width)


async def show_help(chat: Chat, entry: Entry, argument: str) -> Outcome:
    name = argument.lower().lstrip("/")
    if name and name not in chat.commands:
        raise unknown("command", name, chat.commands)
    return Help(name, keys=bool(chat.front.theme_names))


def key_name(key: str) -> str:
    return key.title()


def _usage(command: Command) -> Line:
    name = Piece(f"/{command.name}", "link", ("type", f"/{command.name} "))
    return line(name, muted(f" {command.usage}"))


HELP = Command(
    *("help", "[COMMAND]", "This list, or more on one command", show_help),
    lambda chat, done, _: (
        Suggestion(c.name, c.summary) for c in chat.commands.values() if not done
    ),
    key="f1",
    at_once=True,
)
