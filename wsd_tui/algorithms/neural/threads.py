"""Windows are encoded a thread each, which scales far better than splitting one among threads."""

import os
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from itertools import islice
from typing import TypeVar

Item = TypeVar("Item")
Outcome = TypeVar("Outcome")

_MOST_THREADS, _ITEMS_PER_THREAD = 8, 32


def in_parallel(work: Callable[[Item], Outcome], items: Iterable[Item]) -> Iterator[Outcome]:
    """In order, and a share at a time so that a long document's vectors never pile up."""
    threads, items = thread_count(), iter(items)
    while share := list(islice(items, threads * _ITEMS_PER_THREAD)):
        if threads == 1 or len(share) == 1:
            yield from map(work, share)
        else:
            with ThreadPoolExecutor(threads) as pool:
                yield from pool.map(work, share)


def thread_count() -> int:
    # Parallel workers are told their share of the cores through this variable.
    given = os.environ.get("OMP_NUM_THREADS", "")
    return (given.isdecimal() and int(given)) or min(os.cpu_count() or 1, _MOST_THREADS)
