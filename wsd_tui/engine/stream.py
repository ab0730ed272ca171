"""Many documents through one engine: in order, in constant memory, and on any joblib backend."""

import os
import sys
import time
import warnings
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import BrokenExecutor
from itertools import chain, islice
from pathlib import Path
from threading import Lock, Thread
from typing import Any, TypeVar

from msgspec import Struct, structs

from wsd_tui.core.errors import FormatError, WsdError
from wsd_tui.core.limits import check_record
from wsd_tui.core.results import Comparison
from wsd_tui.engine.engine import Engine
from wsd_tui.engine.setup import Setup

Item = TypeVar("Item")
Outcome = TypeVar("Outcome")
Input = str | tuple[Any, str]  # a text, or an (id, text) pair

_BATCH_CHARACTERS, _BATCH_ITEMS = 10_000, 200
_BATCHES_PER_WORKER = 16
_ENGINES_KEPT = 3


class Edition(Struct, frozen=True):
    """A setup as its files stood at one moment. Equal editions give equal answers."""

    setup: Setup
    stamp: str

    @classmethod
    def of(cls, setup: Setup) -> "Edition":
        try:
            edited = [Path(file).stat().st_mtime_ns for file in setup.plugins]
        except OSError as error:
            raise FormatError(error.filename, None, error.strerror or str(error)) from None
        engine = Engine.open(setup)
        lexicon = getattr(engine.lexicon, "fingerprint", engine.lexicon.name)
        edition = cls(setup, repr((lexicon, engine.settings, edited)))
        _keep(edition, lambda: engine)
        return edition

    @property
    def engine(self) -> Engine:
        """This process's engine, which stays loaded from one batch or call to the next."""
        return _keep(self, lambda: Engine.open(self.setup))


_engines: dict[Edition, Engine] = {}
_opening = Lock()


def _keep(edition: Edition, open_engine: Callable[[], Engine]) -> Engine:
    with _opening:
        _engines[edition] = _engines.pop(edition) if edition in _engines else open_engine()
        if len(_engines) > _ENGINES_KEPT:
            del _engines[next(iter(_engines))]
        return _engines[edition]


def disambiguate_many(
    documents: Iterable[Input], setup: Setup, *, jobs: int | None = None
) -> Iterator[Comparison]:
    """Each document's verdicts."""
    if isinstance(documents, str):
        raise WsdError("Pass a list or another iterable of texts, not one string.")
    pairs, edition = map(_checked, documents), Edition.of(setup)
    return map_documents(_disambiguate, pairs, edition, size=lambda pair: len(pair[1]), jobs=jobs)


def map_documents(
    work: Callable[[Engine, Item], Outcome],
    items: Iterable[Item],
    edition: Edition,
    *,
    size: Callable[[Item], int],
    jobs: int | None = None,
) -> Generator[Outcome, None, None]:
    """`work(engine, item)` for each item, where `size` tells an item's length in characters.

    `jobs` is joblib's `n_jobs`: -1 uses every core, and None follows `joblib.parallel_config`.
    """
    items = iter(items)
    # The first runs here, so that whatever must be compiled is compiled once, and with progress.
    for item in items if jobs == 1 else islice(items, 1):
        yield work(edition.engine, item)
    batches = _batches(items, size)
    opening = list(islice(batches, 2))
    if len(opening) == 2:
        yield from _in_parallel(work, chain(opening, batches), edition, jobs)
    elif opening:  # Too little to be worth starting workers for.
        yield from _run_batch(work, opening[0], edition)


def _in_parallel(
    work: Callable[[Engine, Item], Outcome],
    batches: Iterator[list[Item]],
    edition: Edition,
    jobs: int | None,
) -> Iterator[Outcome]:
    from joblib import Parallel, delayed, effective_n_jobs

    # joblib reads on however slowly its results are taken, so it is handed a share at a time.
    share_size = _BATCHES_PER_WORKER * effective_n_jobs(jobs)
    with Parallel(
        jobs, return_as="generator", batch_size=1, initializer=_end_with_parent
    ) as parallel:
        while share := list(islice(batches, share_size)):
            results = parallel(delayed(_run_batch)(work, batch, edition) for batch in share)
            try:
                yield from chain.from_iterable(results)
            except BrokenExecutor:
                raise WsdError(
                    "A worker process died, for lack of memory or in a plugin. Try fewer jobs."
                ) from None
            finally:
                # A caller may stop early, which joblib takes for a mistake.
                with warnings.catch_warnings(action="ignore"):
                    results.close()


def _end_with_parent() -> None:
    """joblib's workers would outlive a parent that was killed."""
    from multiprocessing import parent_process

    def watch() -> None:
        if parent := parent_process():
            if sys.platform == "win32":
                parent.join()
            while sys.platform != "win32" and os.getppid() == parent.pid:
                time.sleep(0.5)
            os._exit(1)

    Thread(target=watch, daemon=True).start()


def _batches(items: Iterator[Item], size: Callable[[Item], int]) -> Iterator[list[Item]]:
    batch, characters = [], 0
    for item in items:
        batch.append(item)
        characters += size(item)
        if characters >= _BATCH_CHARACTERS or len(batch) == _BATCH_ITEMS:
            yield batch
            batch, characters = [], 0
    if batch:
        yield batch


def _run_batch(
    work: Callable[[Engine, Item], Outcome], batch: list[Item], edition: Edition
) -> list[Outcome]:
    engine = edition.engine
    return [work(engine, item) for item in batch]


def _checked(given: Input) -> tuple[Any, str]:
    match given:
        case str():
            return None, check_record(given)
        case (id, str(text)):
            return id, check_record(text)
    raise WsdError(f"A document is a string or an (id, string) pair, not {given!r:.60}.")


def _disambiguate(engine: Engine, given: tuple[Any, str]) -> Comparison:
    id, text = given
    return structs.replace(engine.disambiguate(engine.read(text)), id=id)
