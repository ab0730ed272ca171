"""/kwic: a word in context, grouped by sense."""

from __future__ import annotations

from typing import TYPE_CHECKING

from msgspec import structs

from wsd_tui.chat.cards import Card, Entry
from wsd_tui.chat.commands import arguments
from wsd_tui.chat.commands.command import Command, Outcome
from wsd_tui.chat.worker.bench import Bench
from wsd_tui.engine.setup import Setup
from wsd_tui.mining.concordance import Concordance, draw_concordance
from wsd_tui.render.lines import Line

if TYPE_CHECKING:
    from wsd_tui.chat.conversation import Chat

_CLUSTER = "--cluster"


class Kwic(Card):
    concordance: Concordance

    def draw(self, width: int) -> list[Line]:
        return draw_concordance(self.concordance, width)


async def kwic(chat: Chat, entry: Entry, argument: str) -> Outcome:
    given = arguments.split(argument)
    word, *names = [each for each in given if each != _CLUSTER] or [chat.reply.word.lemma]
    if arguments.as_path(word).suffix and arguments.as_path(word).is_file():
        word, names = chat.reply.word.lemma, [word, *names]
    files = [str(arguments.as_path(name).absolute()) for name in names]
    asked = (chat.choices.setup, arguments.unnumbered(word), files, _CLUSTER in given)
    return Kwic(await chat.worker.ask(concordance, *asked))


def concordance(
    bench: Bench, setup: Setup, word: str, files: list[str], cluster: bool
) -> Concordance:
    from wsd_tui.corpora.unlabelled import read_records
    from wsd_tui.engine.stream import Edition
    from wsd_tui.mining.kwic import concordance_of, tagged_concordance

    engine = bench.engine(setup)
    if cluster:
        from wsd_tui.mining.clusters import cluster_concordance, corpus_records

        records = read_records(files) if files else corpus_records(engine.workshop.examples)
        return cluster_concordance(word, records, origin="in your text" if files else "in SemCor")
    if not files:
        return tagged_concordance(word, engine)
    edition = Edition.of(structs.replace(setup, plugins=bench.plugins))
    return concordance_of(word, read_records(files), edition, jobs=1)


KWIC = Command(
    *("kwic", "[WORD] [FILE...]", "A word's uses in a corpus, by sense", kwic),
    lambda chat, done, typing: arguments.files(typing) if done else arguments.words(chat),
    details=f"With {_CLUSTER} it finds senses by clustering the lines, and uses no lexicon.",
)
