"""/open and /next: step through a text, a sentence at a time."""

from __future__ import annotations

import textwrap
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING

from wsd_tui.chat.cards import Entry
from wsd_tui.chat.commands import arguments
from wsd_tui.chat.commands.command import Command, Outcome
from wsd_tui.chat.worker.bench import Bench
from wsd_tui.core.errors import WsdError
from wsd_tui.core.limits import MESSAGE_LIMIT

if TYPE_CHECKING:
    from wsd_tui.chat.conversation import Chat

_BATCH = 500


@dataclass
class Reading:
    """A place in a file. Only the sentences around it are held, so the file can be of any size."""

    path: Path
    place: int = 0  # the number of the sentence last shown
    held: dict[int, str] = field(default_factory=dict)
    total: int | None = None  # once the end has been seen


async def open_file(chat: Chat, entry: Entry, argument: str) -> Outcome:
    if not argument:
        return arguments.choose(chat, "/open ", "Which file?")
    return await _go_to(chat, entry, Reading(arguments.as_path(argument).absolute()), 1)


async def next_sentence(chat: Chat, entry: Entry, argument: str) -> Outcome:
    if chat.reading is None:
        raise WsdError("No file is open. /open FILE starts one.")
    if argument and not (argument.isdecimal() and len(argument) < 10 and int(argument)):
        raise WsdError("/next takes the number of a sentence, counting from 1.")
    return await _go_to(chat, entry, chat.reading, int(argument or chat.reading.place + 1))


async def _go_to(chat: Chat, entry: Entry, reading: Reading, place: int) -> Outcome:
    if place not in reading.held:
        batch = await chat.worker.ask(sentences, str(reading.path), place)
        reading.held = dict(enumerate(batch, place))
        if 0 < len(batch) < _BATCH:
            reading.total = place + len(batch) - 1
    if place not in reading.held:
        if place == 1:
            raise WsdError(f"{reading.path.name} has no text.")
        if place > reading.place + 1:
            raise WsdError(f"{reading.path.name} has fewer than {place:,} sentences.")
        chat.reading = None
        return f"That was the end of {reading.path.name}."
    chat.reading, reading.place = reading, place
    total = f" of {reading.total:,}" if reading.total else ""
    question = chat.answering.question(reading.held[place], marks=False)
    await chat.answering.reply(entry, question, f"{reading.path.name}, sentence {place:,}{total}")
    return None


def sentences(bench: Bench, path: str, first: int) -> list[str]:
    return list(islice(_sentences(path), first - 1, first - 1 + _BATCH))


def _sentences(path: str) -> Iterator[str]:
    from wsd_tui.corpora.unlabelled import read_records
    from wsd_tui.text.tokens import sentence_ranges, token_spans

    for record in read_records([path]):
        text = record.text()
        spans = token_spans(text, lambda _: True)
        for tokens in filter(None, sentence_ranges(text, spans)):
            sentence = text[spans[tokens[0]][0] : spans[tokens[-1]][1]]
            yield from textwrap.wrap(" ".join(sentence.split()), MESSAGE_LIMIT)


OPEN = Command(
    *("open", "FILE", "Step through a text, a sentence at a time", open_file),
    lambda chat, done, typing: () if done else arguments.files(typing),
    details="It reads what wsd tag reads. Enter on an empty line goes to the next sentence.",
)
NEXT = Command("next", "[NUMBER]", "The open file's next sentence, or this one", next_sentence)
