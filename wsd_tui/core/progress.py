"""Long jobs say what they are doing, and whichever front end is running shows it."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

Listener = Callable[[str, int | None, int | None], None]

WORTH_REPORTING = 100  # Fewer targets than this are answered before anyone wonders.

_listener: ContextVar[Listener | None] = ContextVar("progress", default=None)


def report(message: str, done: int | None = None, total: int | None = None) -> None:
    """Announce a step. An empty message says that the job is over."""
    if listener := _listener.get():
        listener(message, done, total)


@contextmanager
def listening(listener: Listener) -> Iterator[None]:
    token = _listener.set(listener)
    try:
        yield
    finally:
        _listener.reset(token)
