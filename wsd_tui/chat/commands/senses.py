"""/senses: browse the lexicon."""

from __future__ import annotations

from typing import TYPE_CHECKING

from wsd_tui.chat.cards import Card, Entry
from wsd_tui.chat.commands import arguments
from wsd_tui.chat.commands.command import Command, Outcome
from wsd_tui.chat.worker.bench import Bench
from wsd_tui.core.errors import WsdError
from wsd_tui.engine.setup import Setup
from wsd_tui.render.lines import Line, line, muted, wrap
from wsd_tui.render.senses import Described, describe_word, draw_senses

if TYPE_CHECKING:
    from wsd_tui.chat.conversation import Chat


class Senses(Card):
    senses: list[Described]

    def draw(self, width: int) -> list[Line]:
        if len(self.senses) == 1:
            return draw_senses(self.senses, width, tree=True)
        first = self.senses[0]
        hint = f"Click a sense, or type /senses {first.lemma} 1, for its examples and its tree."
        return [*draw_senses(self.senses, width), line(), *wrap(muted(hint), width)]


async def senses(chat: Chat, entry: Entry, argument: str) -> Outcome:
    name, _, number = argument.rpartition(" ")
    if not (number.isdecimal() and len(number) < 4):
        name, number = argument, ""
    if not name:
        word = await chat.answering.word()
        name = arguments.find_sense(word, number).key if number else word.lemma
        number = ""
    found = await chat.worker.ask(describe, chat.choices.setup, arguments.unnumbered(name))
    if number and not (found := [sense for sense in found if sense.rank == int(number)]):
        raise WsdError(f"'{name}' has no sense {number}.")
    return Senses(found)


def describe(bench: Bench, setup: Setup, word: str) -> list[Described]:
    engine = bench.engine(setup)
    return describe_word(word, engine.lexicon, engine.annotate)


SENSES = Command(
    *("senses", "[WORD] [NUMBER]", "A word's senses, examples and hypernym tree", senses),
    lambda chat, done, _: () if done else arguments.words(chat),
    details="WORD may be any word of the lexicon, or a sense's name or key.",
)
