"""/why and /why-not: one algorithm's whole case."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from wsd_tui.chat.cards import Card, Entry
from wsd_tui.chat.commands import arguments
from wsd_tui.chat.commands.command import Command, Outcome, Suggestion
from wsd_tui.chat.reply import bare
from wsd_tui.chat.view import RERUN
from wsd_tui.core.results import Result, Word
from wsd_tui.render.lines import Line, Piece, wrap
from wsd_tui.render.why import draw_why, draw_why_not
from wsd_tui.text.select import pick

if TYPE_CHECKING:
    from wsd_tui.chat.conversation import Chat


class Why(Card):
    text: str
    word: Word
    result: Result
    rerun: bool
    method: str = ""
    rival: str | None = None

    def draw(self, width: int) -> list[Line]:
        if self.rival:
            lines = draw_why_not(self.text, self.word, self.result, self.rival, width)
        else:
            lines = draw_why(self.text, self.word, self.result, width, self.method)
        return lines + wrap(Piece(f"This is {RERUN}.", "warning"), width) * self.rerun


async def why(chat: Chat, entry: Entry, argument: str) -> Outcome:
    reply = chat.reply
    query, _, label = argument.rpartition(" ")
    is_algorithm = label.partition(":")[0].lower() in chat.choices.catalogue.algorithms
    # "path" is a word as well as an algorithm, and a misspelt algorithm is not part of the word.
    if pick(reply.comparison.words, argument) or not (query or is_algorithm or "-" in label):
        query, label = argument, ""
    word = await chat.answering.word(query.strip())
    result, rerun = await chat.answering.evidence(word, label.lower())
    listing = chat.choices.catalogue.algorithms.get(result.algorithm.partition(":")[0])
    return Why(reply.comparison.text, bare(word), result, rerun, listing.summary if listing else "")


async def why_not(chat: Chat, entry: Entry, argument: str) -> Outcome:
    word = await chat.answering.word()
    if len(word.candidates) == 1:
        return f"'{word.text}' has only one sense."
    if not argument:
        return arguments.choose(chat, "/why-not ", f"Which sense of '{word.text}'?")
    name, _, label = argument.partition(" ")
    sense = arguments.find_sense(word, name)
    result, rerun = await chat.answering.evidence(word, label.strip().lower(), sense.key)
    if result.key == sense.key:
        return f"{sense.name} is the sense that {result.algorithm} chose. /why shows its case."
    return Why(chat.reply.comparison.text, bare(word), result, rerun, rival=sense.key)


def _for_why(chat: Chat, done: list[str], typing: str) -> Iterator[Suggestion]:
    if not done:
        yield from arguments.words(chat)
    if not set(done) & set(chat.choices.catalogue.algorithms):
        yield from _that_ran(chat)


def _for_why_not(chat: Chat, done: list[str], typing: str) -> Iterator[Suggestion]:
    if len(done) < 2:
        yield from _that_ran(chat) if done else arguments.senses(chat.reply.word)


def _that_ran(chat: Chat) -> Iterator[Suggestion]:
    ran = {result.algorithm for result in chat.reply.word.results}
    return (each for each in arguments.algorithms(chat, []) if each.text in ran)


WHY = Command(
    *("why", "[WORD] [ALGORITHM]", "All the evidence, and every sense ranked", why, _for_why),
    key="f2",
    details="By default the selected word, and the algorithm that gave its verdict. "
    "WORD#2 names a word's second use.",
)
WHY_NOT = Command(
    *("why-not", "[SENSE] [ALGORITHM]", "What the winner had that a sense lacked"),
    *(why_not, _for_why_not),
    details="SENSE is a number, a name such as bank.n.03, or a key of the selected word.",
)
