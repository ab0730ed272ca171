"""/lexicon and /trained: which senses there are, and whose examples are learned from."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from msgspec import structs

from wsd_tui.chat.cards import Entry
from wsd_tui.chat.choices import anchored
from wsd_tui.chat.commands import arguments
from wsd_tui.chat.commands.command import Command, Outcome, Suggestion
from wsd_tui.chat.worker import jobs
from wsd_tui.chat.worker.bench import Bench
from wsd_tui.engine.setup import Setup

if TYPE_CHECKING:
    from wsd_tui.chat.conversation import Chat


async def lexicon(chat: Chat, entry: Entry, argument: str) -> Outcome:
    if not argument:
        return arguments.choose(chat, "/lexicon ", f"The lexicon is {chat.choices.asked.lexicon}.")
    spec = anchored(arguments.unquoted(argument))
    name = await adopt(chat, lexicon=spec)
    return await chat.answering.rerun(entry, f"The lexicon is {name}.")


async def trained(chat: Chat, entry: Entry, argument: str) -> Outcome:
    chat.choices.catalogue = await chat.worker.ask(jobs.catalogue)  # One may just have been made.
    sets = chat.choices.catalogue.trained
    if not (argument or sets):
        return "There is no trained set yet. Make one with: wsd train CORPUS --name NAME"
    if not argument:
        return arguments.choose(chat, "/trained ", "Which set?")
    name = None if argument.lower() == "off" and "off" not in sets else argument
    await adopt(chat, trained=name)
    said = (
        f"Algorithms that learn use the set '{name}' for its words." if name else "No trained set."
    )
    return await chat.answering.rerun(entry, said)


async def adopt(chat: Chat, **change: str | None) -> str:
    """The choice is made only once it has opened."""
    name = await chat.worker.ask(reopen, structs.replace(chat.choices.setup, **change))
    chat.choices.asked = structs.replace(chat.choices.asked, **change)
    return name


def reopen(bench: Bench, setup: Setup) -> str:
    bench.forget(setup)
    return bench.engine(setup).lexicon.name


def _for_lexicon(chat: Chat, done: list[str], typing: str) -> Iterator[Suggestion]:
    start, plus, last = typing.rpartition("+")
    named = (Suggestion(*pair) for pair in chat.choices.catalogue.lexicons.items())
    for each in [*named, *arguments.files(last)] if not done else ():
        yield structs.replace(each, text=start + plus + each.text)


def _for_trained(chat: Chat, done: list[str], typing: str) -> Iterator[Suggestion]:
    if not done:
        yield from map(Suggestion, chat.choices.catalogue.trained)
        yield Suggestion("off", "Learn from SemCor alone")


LEXICON = Command(
    *("lexicon", "[NAME|FILE]", "Use a glossary or another wordnet"),
    *(lexicon, _for_lexicon),
    details="wordnet+FILE adds a glossary to WordNet. Naming a file again picks up its edits.",
)
TRAINED = Command(
    "trained", "[NAME|off]", "Use a set made by wsd train, and rerun", trained, _for_trained
)
