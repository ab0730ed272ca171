"""Keeps a plugin away from standard input and output, which carry the user's data."""

import io
import os
import sys
import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from typing import Any

_MOST_KEPT = 10_000


class Printout(io.TextIOWrapper):
    """The start of what was printed. The rest is dropped, so that a loop can't fill memory."""

    def __init__(self) -> None:
        super().__init__(_Limited(), "utf-8", "replace", write_through=True)

    def take(self) -> list[str]:
        """The lines printed since the last call, without anything that could steer a terminal."""
        self.seek(0)
        lines = self.read().splitlines()
        self.truncate(self.seek(0))
        return ["".join(c if c.isprintable() else " " for c in line) for line in lines if line]


class _Limited(io.BytesIO):
    def write(self, data: Any) -> int:
        super().write(data[: max(0, _MOST_KEPT - self.tell())])
        return len(data)

    def close(self) -> None:
        """`exit()` closes standard input, and a plugin may close either stream."""


class PluginThread(threading.Thread):
    """A thread with streams of its own. Being a daemon, it never delays the end of the process."""

    def __init__(self, **settings: Any) -> None:
        super().__init__(daemon=True, **settings)
        self.stdin, self.stdout = Printout(), Printout()


class _ByThread:
    """Stands in for `sys.stdin` or `sys.stdout`. Other threads still reach the real one."""

    def __init__(self, name: str) -> None:
        self._name, self.real = name, getattr(sys, name)

    def _stream(self) -> Any:
        thread = threading.current_thread()
        return getattr(thread, self._name) if isinstance(thread, PluginThread) else self.real

    def __getattr__(self, attribute: str) -> Any:
        return getattr(self._stream(), attribute)

    def __iter__(self) -> Iterator[str]:
        yield from self._stream()


_running: set[object] = set()  # a token for each call that has not come back
_swapping = threading.Lock()


@contextmanager
def streams_separated() -> Iterator[None]:
    """After an exception the stand-ins stay, as a plugin that was given up on may still print."""
    with _swapping:
        _running.add(token := object())
        for name in ("stdin", "stdout"):
            if not isinstance(getattr(sys, name), _ByThread | None):
                setattr(sys, name, _ByThread(name))
    yield
    with _swapping:
        _running.remove(token)
        for name in () if _running else ("stdin", "stdout"):
            if isinstance(stream := getattr(sys, name), _ByThread):
                setattr(sys, name, stream.real)


@contextmanager
def descriptor_diverted() -> Iterator[None]:
    """Sends to standard error what C code and child processes write to standard output."""
    with ExitStack() as undo:
        # A descriptor belongs to the whole process, and another thread may be writing results.
        if sum(not isinstance(thread, PluginThread) for thread in threading.enumerate()) == 1:
            with suppress(OSError):
                _flush()
                real = os.dup(1)
                undo.callback(os.close, real)
                undo.callback(os.dup2, real, 1)
                undo.callback(_flush)
                os.dup2(2, 1)
        yield


def _flush() -> None:
    if sys.__stdout__ and not sys.__stdout__.closed:
        sys.__stdout__.flush()
