"""/matrix and /compare: algorithms against words."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from msgspec import structs

from wsd_tui.chat.cards import Card, Entry
from wsd_tui.chat.commands import arguments
from wsd_tui.chat.commands.command import Command, Outcome, Suggestion
from wsd_tui.chat.reply import Reply, bare, results_of
from wsd_tui.chat.worker import jobs
from wsd_tui.core.errors import WsdError
from wsd_tui.core.results import Word
from wsd_tui.render.agreement import draw_title
from wsd_tui.render.columns import draw_columns
from wsd_tui.render.lines import Line, heading, line
from wsd_tui.render.matrix import draw_matrix, draw_pair

if TYPE_CHECKING:
    from wsd_tui.chat.conversation import Chat

_MOST_WORDS = 30


class Matrix(Card):
    words: dict[str, Word]
    f1: dict[str, float | None]

    def draw(self, width: int) -> list[Line]:
        return draw_matrix(self.words, self.f1, width)


class Pair(Card):
    text: str
    words: dict[str, Word]
    selected: Word

    def draw(self, width: int) -> list[Line]:
        results = self.selected.results
        return [
            *draw_pair(self.words, [result.algorithm for result in results], width),
            line(),
            heading(draw_title(self.selected), width),
            *draw_columns(self.text, self.selected, results, width),
        ]


async def matrix(chat: Chat, entry: Entry, argument: str) -> Outcome:
    selected = await chat.answering.word(argument)
    listings = chat.choices.catalogue.algorithms
    labels = {result.algorithm: result.algorithm.partition(":")[0] for result in selected.results}
    f1 = {label: listings[name].f1 if name in listings else None for label, name in labels.items()}
    words = {name: bare(word) for name, word in _ambiguous(chat.reply).items()}
    return Matrix(words, f1) if words else "Every word here has only one sense."


async def compare(chat: Chat, entry: Entry, argument: str) -> Outcome:
    specs = [chat.choices.spec(spec) for spec in arguments.split(argument)]
    if len(specs) != 2 or specs[0] == specs[1]:
        raise WsdError(
            "Name two algorithms, or one with two settings: "
            "/compare lesk-simplified lesk-simplified:window=1"
        )
    selected, reply = await chat.answering.word(), chat.reply
    setup = structs.replace(reply.question.setup, algorithms=tuple(specs))
    question = structs.replace(reply.question, setup=setup)
    answer = await chat.worker.ask(jobs.compare, question, selected.id)
    fresh = {word.id: word.results for word in answer.comparison.words_and_parts()}
    names = [spec.partition(":")[0] for spec in specs]
    labels = specs if names[0] == names[1] else names
    explained = await chat.worker.ask(jobs.explain, question, [selected.id], labels)
    results = sorted(results_of(explained, selected), key=lambda r: labels.index(r.algorithm))
    # The marks still say how each stands to the reply's own verdict.
    words = {n: bare(w, fresh[w.id]) for n, w in _ambiguous(reply).items() if w.id in fresh}
    return Pair(reply.comparison.text, words, structs.replace(selected, results=tuple(results)))


def _ambiguous(reply: Reply) -> dict[str, Word]:
    """By name. Of a long text, those nearest the selection."""
    outer = {reply.selected, *(word.id for word in reply.comparison.words)} & reply.compared
    named = zip(reply.names(), reply.words, strict=True)
    found = [(name, word) for name, word in named if word.id in outer and len(word.candidates) > 1]
    middle = reply.word.start
    nearest = sorted(found, key=lambda pair: abs(pair[1].start - middle))[:_MOST_WORDS]
    return dict(sorted(nearest, key=lambda pair: pair[1].start))


def _for_compare(chat: Chat, done: list[str], typing: str) -> Iterator[Suggestion]:
    if len(done) < 2:
        yield from arguments.specs(chat, done, typing, final=bool(done))


MATRIX = Command("matrix", "", "Every word against every algorithm", matrix, key="f3")
COMPARE = Command(
    *("compare", "A B", "Two algorithms or settings, side by side", compare, _for_compare),
    details="Each is NAME or NAME:OPTION=VALUE,... as in: "
    "/compare lesk-simplified lesk-simplified:window=1",
)
