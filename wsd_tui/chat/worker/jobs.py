"""The jobs behind a reply. Each runs in the worker."""

import gc
import time
from contextlib import suppress

from msgspec import Struct, structs

from wsd_tui.chat.question import Answer, Question
from wsd_tui.chat.worker.bench import Bench
from wsd_tui.core.decision import Decision
from wsd_tui.engine.setup import Setup
from wsd_tui.render.algorithms import Listing

_SECONDS_BETWEEN_UPDATES = 0.3
_WORDS_AT_ONCE = 120  # With fewer, a method that reads around its targets reads much twice.
_WARM_UP = "Ravens circled the granite tower."


class Catalogue(Struct, frozen=True):
    algorithms: dict[str, Listing] = {}
    lexicons: dict[str, str] = {}  # with their descriptions
    trained: tuple[str, ...] = ()
    warnings: tuple[str, ...] = ()


def catalogue(bench: Bench) -> Catalogue:
    from wsd_tui.engine import trained_sets

    registry, trained = bench.registry, []
    with suppress(OSError):  # The chat works without a home folder.
        trained = trained_sets.names()
    return Catalogue(
        {name: Listing.of(algorithm) for name, algorithm in registry.algorithms.items()},
        {name: provider.description for name, provider in registry.lexicons.items()},
        tuple(trained),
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


def verdicts(bench: Bench, question: Question, near: int) -> Answer:
    """The verdicts on one page: that of the marked word, or else of the character at `near`."""
    sitting = bench.sitting(question)
    pages = sitting.pages()
    marked = [page for page in pages if any(target.marked for target in page.targets)]
    begun = [page for page in reversed(pages) if page.span(page.targets[0])[0] <= near]
    page = [*marked, *begun, *pages, sitting.document][0]
    sitting.cascade(page)
    left = sum(word not in page.targets for word in sitting.words)
    return structs.replace(sitting.so_far(page), left=left)


def more_verdicts(bench: Bench, question: Question, known: set[str]) -> Answer:
    """Those on as many of the other words as a moment allows."""
    sitting, until = bench.sitting(question), time.monotonic() + _SECONDS_BETWEEN_UPDATES
    waiting = [word for word in sitting.words if word.id not in known]
    done = 0
    while done < len(waiting) and not (done and time.monotonic() > until):
        sitting.cascade(sitting.asking(waiting[done : done + _WORDS_AT_ONCE]))
        done += _WORDS_AT_ONCE
    answer = sitting.answer(sitting.disambiguate(sitting.asking(waiting[:done])))
    return structs.replace(answer, left=len(waiting[done:]))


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
    bench: Bench, question: Question, words: list[str], labels: list[str], rival: str | None = None
) -> Answer:
    """These algorithms' evidence for these words, weighed against `rival` if there is one."""
    sitting = bench.sitting(question)
    targets = [structs.replace(sitting.target(word), rival=rival) for word in words]
    asked = sitting.document.asking(sorted(targets, key=lambda target: target.token))
    choices = [choice for choice in sitting.choices if choice.label in labels]
    decided: dict[str, list[Decision]] = {}
    # The most accurate tends to be the slowest, so the others are sent before it runs.
    for choice in reversed(choices):
        if decided and choice is choices[0] and len(words) == 1:
            bench.give(sitting.answer(sitting.summarise(asked, decided)))
        decided[choice.label] = sitting.explain(choice, asked)
    return sitting.answer(sitting.summarise(asked, decided))


def locate(bench: Bench, question: Question, query: str) -> int:
    """Where a named word starts. If it has no sense, the error says why."""
    from wsd_tui.text.select import find_target

    sitting = bench.sitting(question)
    own = structs.replace(sitting.document, words=tuple(sitting.words))
    return own.span(find_target(own, query))[0]
