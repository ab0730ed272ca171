"""/confirm, /correct, /undo and /labels: a corpus made while reading."""

from __future__ import annotations

from typing import TYPE_CHECKING

from msgspec import structs

from wsd_tui.chat.cards import Card, Entry
from wsd_tui.chat.commands import arguments
from wsd_tui.chat.commands.command import Command, Outcome
from wsd_tui.chat.commands.export import FORCE, new_file
from wsd_tui.chat.labels import Label
from wsd_tui.chat.reply import Reply
from wsd_tui.core.errors import WsdError
from wsd_tui.core.results import Candidate, Word
from wsd_tui.render.evidence.examples import aligned
from wsd_tui.render.lines import Line, clip, counted, line, muted, table, wrap

if TYPE_CHECKING:
    from wsd_tui.chat.conversation import Chat

_MOST_SHOWN, _REACH = 20, 200


class LabelList(Card):
    labels: list[Label]  # the latest, each with only the text near its word
    total: int

    def draw(self, width: int) -> list[Line]:
        half = width // 2
        rows = [
            [aligned(each.text, (each.start, each.end), half), clip(muted(each.gloss), half - 2)]
            for each in self.labels
        ]
        hint = "/labels FILE.jsonl writes them as a corpus for wsd eval and wsd train."
        summary = wrap(line(counted(self.total, "label"), muted(f". {hint}")), width)
        return summary + table(rows, width, header=False)


async def confirm(chat: Chat, entry: Entry, argument: str) -> Outcome:
    word = await chat.answering.word(argument)
    text = chat.reply.comparison.text
    given = chat.labels.of(text).get(word.start)
    if given and given.key == word.verdict.key:
        chat.labels.set(text, word.start, None)
        return _shown(chat, text, f"'{word.text}' is no longer confirmed.")
    return _label(chat, word, arguments.find_sense(word, word.verdict.key))


async def correct(chat: Chat, entry: Entry, argument: str) -> Outcome:
    query, _, name = argument.rpartition(" ")
    if not (name.isdecimal() or any(sign in name for sign in ".%:")):
        query, name = argument, ""
    word = await chat.answering.word(query)
    if not name:
        return arguments.choose(chat, "/correct ", f"Which sense of '{word.text}' is right?")
    return _label(chat, word, arguments.find_sense(word, name))


async def undo(chat: Chat, entry: Entry, argument: str) -> Outcome:
    return _shown(chat, chat.labels.undo(), "The last change to a label is undone.")


async def labels(chat: Chat, entry: Entry, argument: str) -> Outcome:
    given = chat.labels.all()
    if not given:
        return "There are no labels yet. /confirm and /correct make them."
    if not argument:
        return LabelList(list(map(_excerpt, given[-_MOST_SHOWN:])), len(given))
    name, flags = arguments.without_flags(argument, FORCE)
    path = arguments.as_path(name)
    if path.suffix.lower() != ".jsonl":
        raise WsdError("Labels are written as JSON Lines, so the name must end in .jsonl.")
    with new_file(path, force=FORCE in flags) as file:
        file.write(chat.labels.corpus())
    return f"Wrote {counted(len(given), 'label')} to {path}, for wsd eval and wsd train."


def _label(chat: Chat, word: Word, sense: Candidate) -> str:
    text = chat.reply.comparison.text
    chat.labels.set(text, word.start, Label(text, word.start, word.end, sense.key, sense.gloss))
    return _shown(chat, text, f"'{word.text}' is labelled {sense.name}. /undo takes it back.")


def _shown(chat: Chat, text: str, message: str) -> str:
    for entry in chat.replies():
        if isinstance(entry.held, Reply) and entry.held.comparison.text == text:
            chat.front.show(entry)
    return message


def _excerpt(label: Label) -> Label:
    cut = max(0, label.start - _REACH)
    text = label.text[cut : label.end + _REACH]
    return structs.replace(label, text=text, start=label.start - cut, end=label.end - cut)


CONFIRM = Command(
    *("confirm", "[WORD]", "Label a word with its verdict", confirm),
    lambda chat, done, _: () if done else arguments.words(chat),
    key="ctrl+y",
    details="Doing it again takes the label back.",
)
CORRECT = Command(
    *("correct", "[WORD] [SENSE]", "Label it with another sense", correct),
    lambda chat, done, _: () if done else arguments.senses(chat.reply.word),
    key="ctrl+r",
)
UNDO = Command("undo", "", "Take back the last label", undo)
LABELS = Command(
    *("labels", "[FILE]", "List your labels, or write a corpus", labels),
    details=f"FILE ends in .jsonl. Add {FORCE} to replace one that exists.",
)
