"""A chat as a file: Markdown, self-contained HTML or JSON, written an entry at a time."""

from __future__ import annotations

import asyncio
from collections.abc import Callable
from typing import TYPE_CHECKING, BinaryIO, NamedTuple

from msgspec import json, structs

from wsd_tui.chat.cards import Entry
from wsd_tui.chat.reply import Reply
from wsd_tui.chat.view import draw_entry, draw_open_part
from wsd_tui.chat.worker import jobs
from wsd_tui.core.errors import WsdError
from wsd_tui.core.results import SCHEMA, Word
from wsd_tui.render.html import PAGE_END, page_start, to_html
from wsd_tui.render.lines import to_plain
from wsd_tui.render.markdown import fenced, quoted, verdict_table
from wsd_tui.render.reply import shown_columns

if TYPE_CHECKING:
    from wsd_tui.chat.conversation import Chat

TITLE, WIDTH = "A wsd chat", 120
MOST_EXPLAINED = 60  # words of one message; the evidence for thousands would take an hour


class Format(NamedTuple):
    description: str
    start: str
    entry: Callable[[Chat, Entry, int], str]  # takes the entry's number, from 1
    end: str
    in_full: bool = False  # It holds every algorithm's evidence, and not just that in the columns.


async def write_chat(
    chat: Chat, entries: list[Entry], form: Format, file: BinaryIO, *, every_word: bool
) -> list[str]:
    """Evidence is for the words that were opened, or for `every_word`. Says what is missing."""
    remarks: dict[str, None] = {}
    file.write(form.start.encode())
    for number, own in enumerate(entries, 1):
        chat.report("Exporting", number - 1, len(entries))
        await asyncio.sleep(0)  # for the screen, and for Esc
        entry = own.copy()  # What is added here would only make the chat larger.
        if isinstance(entry.card, Reply):
            if every_word and len(entry.card.comparison.words) > MOST_EXPLAINED:
                remarks[f"Of a long message, {MOST_EXPLAINED} words are explained."] = None
            try:
                await _complete(chat, entry.card, form, MOST_EXPLAINED * every_word)
            except WsdError as error:
                remarks[f"A reply has only the evidence that was saved. {error}"] = None
        file.write(form.entry(chat, entry, number).encode())
    file.write(form.end.encode())
    chat.report("")
    return list(remarks)


async def _complete(chat: Chat, reply: Reply, form: Format, first: int) -> None:
    """Fetch all that the format shows of the words that were opened, and of the `first` few."""
    # A remote algorithm may charge for each call, so it explains only what the user has seen.
    remote = {name for name, each in chat.choices.catalogue.algorithms.items() if each.remote}

    def wanted() -> list[Word]:
        ids = {reply.selected, *reply.explained}
        for word in reply.comparison.words[:first]:
            shown = (word, *word.parts) if form.in_full else [word] * (len(word.candidates) != 1)
            ids.update(each.id or "" for each in shown)
        return [word for word in reply.words if word.id in ids]

    def lacking(word: Word) -> tuple[str, ...]:
        columns = shown_columns(word, WIDTH, chat.columns) * (len(word.candidates) > 1)
        labels = (result.algorithm for result in (word.results if form.in_full else columns))
        done = reply.explained.get(word.id or "", ())
        return tuple(each for each in labels if not (each in done or each.split(":")[0] in remote))

    while reply.unfinished:
        await chat.answering.more_verdicts(reply)
    for word in wanted():
        if word.id not in reply.compared:
            answer = await chat.worker.ask(jobs.compare, reply.question, word.id)
            reply.add_words(answer, compared=True)
    groups: dict[tuple[str, ...], list[str | None]] = {}
    for word in wanted():
        groups.setdefault(lacking(word), []).append(word.id)
    for labels in filter(None, groups):
        answer = await chat.worker.ask(jobs.explain, reply.question, groups[labels], labels)
        reply.add_evidence(answer, labels)


def _markdown(chat: Chat, entry: Entry, number: int) -> str:
    card = entry.card
    assert card
    if not isinstance(card, Reply):
        blocks = [quoted(entry.said), fenced(card.draw(WIDTH))]
    elif card.comparison.words:
        blocks = [quoted(card.text), verdict_table(card.comparison)]
        blocks.append(fenced(draw_open_part(chat, card, WIDTH, None)))
    else:
        blocks = [quoted(card.text), "No word here is in the lexicon."]
    return "".join(f"\n{block}\n" for block in blocks)


def _html(chat: Chat, entry: Entry, number: int) -> str:
    return f"<section>{to_html(draw_entry(chat, entry, WIDTH))}</section>\n"


def _json(chat: Chat, entry: Entry, number: int) -> str:
    """A reply is the record that `wsd explain --json` prints."""
    card = entry.card
    assert card
    record: dict[str, object] = {"said": entry.said}
    if isinstance(card, Reply):
        labels = chat.labels.of(card.comparison.text).values()
        record["reply"] = structs.replace(card.comparison, id=number)
        record["labels"] = [{"start": e.start, "end": e.end, "key": e.key} for e in labels]
        record["reruns"] = sorted(card.reruns)
    else:
        record["shown"] = to_plain(card.draw(WIDTH))
    return "," * (number > 1) + json.encode(record).decode()


FORMATS = {
    ".md": Format("Markdown", f"# {TITLE}\n", _markdown, ""),
    ".html": Format("A web page in one file", page_start(TITLE), _html, PAGE_END),
    ".json": Format(
        "Data for a program", f'{{"schema":{SCHEMA},"entries":[', _json, "]}\n", in_full=True
    ),
}
