"""The jobs behind a reply. Each runs in the worker."""

import gc
import time

from msgspec import Struct, structs

from wsd_tui.chat.question import Answer, Question
from wsd_tui.chat.worker.bench import Bench
from wsd_tui.core.decision import Decision
from wsd_tui.core.document import Document
from wsd_tui.core.progress import report
from wsd_tui.engine.setup import Setup
from wsd_tui.render.algorithms import Listing

_SECONDS_BETWEEN_UPDATES = 0.4
_WARM_UP = "Ravens circled the granite tower."


class Catalogue(Struct, frozen=True):
    algorithms: dict[str, Listing] = {}
    lexicons: dict[str, str] = {}  # with their descriptions
    trained: tuple[str, ...] = ()
    warnings: tuple[str, ...] = ()


def catalogue(bench: Bench) -> Catalogue:
    from wsd_tui.engine import trained_sets

    registry = bench.registry
    return Catalogue(
        {name: Listing.of(algorithm) for name, algorithm in registry.algorithms.items()},
        {name: provider.description for name, provider in registry.lexicons.items()},
        tuple(trained_sets.names()),
        tuple(registry.warnings),
    )


def warm_up(bench: Bench, setup: Setup, place: int) -> bool:
    """Load the algorithm at this place in order of accuracy. Says whether there are more."""
    sitting = bench.sitting(Question(_WARM_UP, setup))
    last = sitting.document.asking(sitting.document.targets[-1:])
    for choice in sitting.choices[place : place + 1]:
        if choice.spec not in bench.loaded and not choice.algorithm.remote:
            sitting.decide(choice, last, explain=range(len(last.targets)))
    gc.freeze()  # What was loaded stays, and sweeping it would stall a later reply.
    return place + 1 < len(sitting.choices)


def verdicts(bench: Bench, question: Question) -> Answer:
    """The verdicts on the first page, which is that of the marked word if there is one."""
    sitting = bench.sitting(question)
    first, *others = _in_order(sitting.pages()) or [sitting.document]
    sitting.cascade(first)
    return structs.replace(sitting.so_far(first), more=bool(others))


def more_verdicts(bench: Bench, question: Question) -> Answer:
    """Those on the other pages, sent as they come."""
    sitting = bench.sitting(question)
    pages = _in_order(sitting.pages())
    for done, page in enumerate(pages[1:], 1):
        report("Reading on", done, len(pages))
        bench.give(sitting.answer(sitting.disambiguate(page)))
    return sitting.answer(sitting.summarise(sitting.document.asking(()), {}))


def compare(bench: Bench, question: Question, word: str) -> Answer:
    """Every algorithm's answer for the page that holds a word."""
    sitting = bench.sitting(question)
    page, updated = sitting.page_of(word), time.monotonic()
    for choice in sitting.choices:
        if time.monotonic() - updated > _SECONDS_BETWEEN_UPDATES:
            bench.give(sitting.so_far(page))
            updated = time.monotonic()
        sitting.decide(choice, page)
    return sitting.so_far(page)


def explain(
    bench: Bench, question: Question, word: str, labels: list[str], rival: str | None = None
) -> Answer:
    """These algorithms' evidence for one word, weighed against `rival` if there is one."""
    sitting = bench.sitting(question)
    asked = sitting.document.asking([structs.replace(sitting.target(word), rival=rival)])
    choices = [choice for choice in sitting.choices if choice.label in labels]
    decided: dict[str, list[Decision]] = {}
    # The most accurate tends to be the slowest, so the others are sent before it runs.
    for choice in reversed(choices):
        if decided and choice is choices[0]:
            bench.give(sitting.answer(sitting.summarise(asked, decided)))
        decided[choice.label] = sitting.decide(choice, asked, {0})
    return sitting.answer(sitting.summarise(asked, decided))


def locate(bench: Bench, question: Question, query: str) -> int:
    """Where a named word starts. If it has no sense, the error says why."""
    from wsd_tui.text.select import find_target

    document = bench.sitting(question).document
    own = structs.replace(document, words=tuple(word for word in document.words if word.id))
    return document.span(find_target(own, query))[0]


def _in_order(pages: list[Document]) -> list[Document]:
    return sorted(pages, key=lambda page: not any(target.marked for target in page.targets))
