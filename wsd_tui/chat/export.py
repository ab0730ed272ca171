"""A chat as a file: Markdown, self-contained HTML or JSON."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from msgspec import json, structs

from wsd_tui.chat.cards import Entry
from wsd_tui.chat.reply import Reply
from wsd_tui.chat.view import draw_entry, draw_open_part
from wsd_tui.core.results import SCHEMA
from wsd_tui.render.html import to_page
from wsd_tui.render.lines import to_plain
from wsd_tui.render.markdown import fenced, quoted, verdict_table

if TYPE_CHECKING:
    from wsd_tui.chat.conversation import Chat

TITLE, WIDTH = "A wsd chat", 120


def as_markdown(chat: Chat, entries: list[Entry]) -> str:
    blocks = [f"# {TITLE}"]
    for entry in entries:
        card = entry.card
        if isinstance(card, Reply) and card.comparison.words:
            blocks += [quoted(card.text), verdict_table(card.comparison)]
            blocks.append(fenced(draw_open_part(chat, card, WIDTH, None)))
        elif isinstance(card, Reply):
            blocks += [quoted(card.text), "No word here is in the lexicon."]
        elif card:
            blocks += [quoted(entry.said), fenced(card.draw(WIDTH))]
    return "\n\n".join(blocks) + "\n"


def as_html(chat: Chat, entries: list[Entry]) -> str:
    return to_page(TITLE, (draw_entry(chat, entry, WIDTH) for entry in entries))


def as_json(chat: Chat, entries: list[Entry]) -> str:
    """A reply is the record that `wsd explain --json` prints, with the evidence fetched so far."""
    records: list[dict[str, Any]] = []
    for entry in entries:
        card = entry.card
        if isinstance(card, Reply):
            labels = chat.labels.of(card.comparison.text).values()
            given = [{"start": each.start, "end": each.end, "key": each.key} for each in labels]
            reply = structs.replace(card.comparison, id=len(records) + 1)
            reruns = sorted(card.reruns)
            records.append({"said": entry.said, "reply": reply, "labels": given, "reruns": reruns})
        elif card:
            records.append({"said": entry.said, "shown": to_plain(card.draw(WIDTH))})
    return json.encode({"schema": SCHEMA, "entries": records}).decode() + "\n"


FORMATS: dict[str, Callable[[Chat, list[Entry]], str]] = {
    ".md": as_markdown,
    ".html": as_html,
    ".json": as_json,
}
