"""The chat's end of the worker: starts it, asks it, and replaces it if it hangs or dies."""

import asyncio
import os
import signal
import subprocess
import sys
import threading
import time
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from typing import Any, TypeVar

from msgspec import DecodeError, Raw, json

from wsd_tui.chat.worker.protocol import (
    Event,
    Failed,
    Progress,
    Request,
    Running,
    Start,
    Value,
    signature,
)
from wsd_tui.core.errors import WsdError
from wsd_tui.plugins.supervisor import TIME_LIMIT_VARIABLE

T = TypeVar("T")

# The worker gives up on a plugin's Python code by itself, which costs less than a restart.
_GRACE = 1.5
_POLL_SECONDS = 0.1


class _Lost(Exception):
    """The worker hung or died."""


class Worker:
    def __init__(self, plugins: tuple[str, ...], time_limit: float) -> None:
        self.plugins, self.time_limit = plugins, time_limit
        self.aside: dict[str, str] = {}
        self.on_progress: Callable[[Progress], None] = lambda _: None
        self.stops = 0
        self._process: _Process | None = None

    @property
    def running(self) -> str | None:
        return self._process.running.name if self._process else None

    def start(self) -> "_Process":
        if self._process is None or self._process.ended:
            self.stop()
            self._process = _Process(self.time_limit)
            self._process.write(Start(self.plugins, self.aside))
        return self._process

    def stop(self) -> None:
        if self._process:
            self._process.kill()
            self.stops += 1
        self._process = None

    async def ask(
        self, job: Callable[..., T], *arguments: Any, early: Callable[[T], None] | None = None
    ) -> T:
        """`job(bench, *arguments)` in the worker. `early` hears of its results so far.

        Whatever hangs, or crashes twice, is set aside, and the job is tried again without it.
        """
        encoded = [Raw(json.encode(argument)) for argument in arguments]
        request = Request(f"{job.__module__}:{job.__qualname__}", encoded)
        forgiven = False
        while True:
            process = self.start()
            try:
                process.write(request)
                return await self._result(process, signature(job)[1], early)  # type: ignore[no-any-return]
            except asyncio.CancelledError:
                self.stop()
                raise
            except _Lost as how:
                culprit, crashed = process.running.name, process.ended
                self.stop()
                if crashed and not forgiven:  # The user or the system may have killed it.
                    forgiven = True
                    continue
                if culprit is None or culprit in self.aside:
                    raise WsdError(f"The engine {how}. The next message starts it again.") from None
                self.aside[culprit] = f"it {how}, and is set aside until /reload"
            finally:
                self.on_progress(Progress("", None, None))

    async def _result(
        self, process: "_Process", kind: Any, early: Callable[[Any], None] | None
    ) -> Any:
        while True:
            match await process.next_event():
                case Progress() as progress:
                    self.on_progress(progress)
                case Failed(message):
                    raise WsdError(message)
                case Value(value, final=True):
                    return json.decode(value, type=kind)
                case Value(value) if early:
                    early(json.decode(value, type=kind))


class _Process:
    def __init__(self, time_limit: float) -> None:
        # A plain subprocess, as multiprocessing can't start one while Textual holds stderr.
        # -P keeps the current folder off its import path.
        self._child = subprocess.Popen(
            [sys.executable, "-P", "-m", __package__],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            env=os.environ | {TIME_LIMIT_VARIABLE: str(time_limit)},
            start_new_session=True,
        )
        self.running, self.ended = Running(), False
        self._time_limit, self._since, self._long_steps = time_limit, time.monotonic(), 0
        self._events: deque[Event] = deque()
        self._wake: Callable[[], object] = lambda: None
        threading.Thread(target=self._read, daemon=True).start()

    def write(self, record: Start | Request) -> None:
        assert self._child.stdin
        self.running = Running()
        with suppress(OSError):  # If it has died, the reader says so.
            self._child.stdin.write(json.encode(record) + b"\n")
            self._child.stdin.flush()

    def kill(self) -> None:
        assert self._child.stdin
        with suppress(OSError):
            if sys.platform != "win32" and not self.ended:
                os.killpg(self._child.pid, signal.SIGKILL)  # A download may have children.
        self._child.kill()
        with suppress(OSError):
            self._child.stdin.close()

    async def next_event(self) -> Event:
        loop, arrived = asyncio.get_running_loop(), asyncio.Event()
        self._wake = lambda: loop.call_soon_threadsafe(arrived.set)
        while not self._events:
            if self.ended and not self._events:
                raise _Lost(f"crashed with exit status {self._child.returncode}")
            allowed = self._time_limit * self.running.limits
            watched = self.running.name and not self._long_steps
            if watched and time.monotonic() - self._since > allowed * _GRACE:
                raise _Lost(f"gave no answer in {allowed:.3g} s")
            timer = loop.call_later(_POLL_SECONDS, arrived.set)
            await arrived.wait()
            timer.cancel()
            arrived.clear()
        return self._events.popleft()

    def _read(self) -> None:
        assert self._child.stdout
        decode = json.Decoder(Event).decode
        with self._child.stdout as lines:
            for line in lines:
                with suppress(DecodeError, UnicodeError):  # Cut short, or printed as Python began.
                    self._receive(decode(line))
        self._child.wait()
        self.ended = True

    def _receive(self, event: Event) -> None:
        self._since = time.monotonic()
        if isinstance(event, Running):
            self.running, self._long_steps = event, 0
            return
        # Downloading and compiling announce themselves, and the clock stops for them.
        if isinstance(event, Progress) and event.done is None:
            self._long_steps = (
                self._long_steps + 1 if event.message else max(0, self._long_steps - 1)
            )
        self._events.append(event)
        with suppress(RuntimeError):  # The loop that last waited has closed.
            self._wake()
