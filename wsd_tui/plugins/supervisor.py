"""Runs one plugin's code on a thread of its own, and stops waiting when its time is up."""

import os
import sys
import threading
import time
import traceback
import weakref
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from queue import Empty, SimpleQueue
from typing import Any, NamedTuple, TypeVar

from wsd_tui.core.errors import WsdError, describe
from wsd_tui.core.progress import listening, report
from wsd_tui.plugins.streams import PluginThread, descriptor_diverted, streams_separated

T = TypeVar("T")

TIME_LIMIT_VARIABLE = "WSD_TIME_LIMIT"
DEFAULT_TIME_LIMIT = 10.0
# How many time limits a step gets if it is announced and uncounted, as a download or a compile is.
LONG_STEP = 30
_HOST_FOLDER = Path(__file__).parents[1]


class PluginError(WsdError):
    """A plugin's code failed."""


class TimedOut(PluginError):
    """A plugin's code did not return."""


class _Outcome(NamedTuple):
    value: Any = None
    error: WsdError | None = None


def time_limit() -> float:
    """The seconds that a plugin gets for one step."""
    text = os.environ.get(TIME_LIMIT_VARIABLE) or DEFAULT_TIME_LIMIT
    with suppress(ValueError):
        if float(text) > 0:
            return float(text)
    raise WsdError(f"{TIME_LIMIT_VARIABLE} takes a number of seconds above 0, not '{text}'.")


class Supervisor:
    """One thread serves every call, so a plugin needs no locks and can keep a database open."""

    def __init__(self, plugin: str) -> None:
        self.plugin, self.limit = plugin, time_limit()
        self.printed: str | None = None  # the first line, if it ever printed
        self._turn = threading.Lock()
        self._thread: PluginThread | None = None

    def call(self, function: Callable[[], T], limits: float = 1) -> T:
        """What `function` returns within so many time limits. It raises only `WsdError`."""
        if isinstance(threading.current_thread(), PluginThread):
            return function()  # One plugin is using another, on its own time.
        events: SimpleQueue[Any] = SimpleQueue()
        with self._turn, descriptor_diverted(), streams_separated():
            thread = self._running_thread()
            self._jobs.put(lambda: events.put(_attempt(function, events)))
            try:
                outcome = self._wait(events, limits * self.limit)
            except BaseException:
                self._abandon(thread)
                raise
            finally:
                self._pass_on(thread.stdout.take())
        if outcome.error:
            raise outcome.error
        return outcome.value  # type: ignore[no-any-return]

    def _running_thread(self) -> PluginThread:
        if not (self._thread and self._thread.is_alive()):  # No thread survives a fork.
            self._jobs: SimpleQueue[Callable[[], None] | None] = SimpleQueue()
            self._thread = PluginThread(target=_serve, args=[self._jobs], name=self.plugin)
            self._thread.start()
            weakref.finalize(self, self._jobs.put, None).atexit = False
        return self._thread

    def _wait(self, events: SimpleQueue[Any], seconds: float) -> _Outcome:
        """Each progress report starts the clock again."""
        allowed, started = seconds, time.monotonic()
        while (left := started + allowed - time.monotonic()) > 0:
            try:
                event = events.get(timeout=min(left, 0.25))  # Windows sees Ctrl+C between waits.
            except Empty:
                continue
            if isinstance(event, _Outcome):
                return event
            report(*event)
            message, done, _ = event
            long_step = message and done is None
            allowed = max(seconds, LONG_STEP * self.limit) if long_step else seconds
            started = time.monotonic()
        raise TimedOut(f"no answer in {allowed:g} s ({TIME_LIMIT_VARIABLE} sets the limit)")

    def _abandon(self, thread: PluginThread) -> None:
        import ctypes

        self._thread = None
        self._jobs.put(None)
        # This ends a loop in Python code, which would otherwise halve everyone else's speed.
        interrupt = ctypes.pythonapi.PyThreadState_SetAsyncExc
        interrupt(ctypes.c_ulong(thread.ident or 0), ctypes.py_object(SystemExit))

    def _pass_on(self, lines: list[str]) -> None:
        for line in lines:
            self.printed = self.printed or line
            print(f"The plugin '{self.plugin}' printed: {line}", file=sys.stderr)


def _serve(jobs: SimpleQueue[Callable[[], None] | None]) -> None:
    with suppress(SystemExit):
        while job := jobs.get():
            job()
            del job  # It refers to the supervisor, whose end is what ends this thread.


def _attempt(function: Callable[[], Any], events: SimpleQueue[Any]) -> _Outcome:
    try:
        with listening(lambda *progress: events.put(progress)):
            return _Outcome(function())
    except WsdError as error:
        return _Outcome(error=error)
    except BaseException as error:
        failure = PluginError(describe(error) + _place(error))
        failure.__cause__ = error
        return _Outcome(error=failure)


def _place(error: BaseException) -> str:
    """The innermost line outside the host, which is where the plugin's author will look."""
    for frame in reversed(traceback.extract_tb(error.__traceback__)):
        file = Path(frame.filename)
        ours = file.is_relative_to(_HOST_FOLDER) or {"importlib", "pluggy"} & set(file.parts)
        if not ours and file.suffix == ".py":
            return f" ({file.name}, line {frame.lineno})"
    return ""
