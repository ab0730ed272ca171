"""Gives the one worker one thing to do at a time, the user's requests before the warm-up."""

import asyncio
from collections import deque
from collections.abc import Callable, Coroutine
from typing import Any

Step = Callable[[], Coroutine[Any, Any, None]]


class Runner:
    def __init__(self, spare_time: Callable[[], Step | None], changed: Callable[[], None]) -> None:
        self._spare_time, self._changed = spare_time, changed
        self._waiting: deque[tuple[Step, Callable[[], None]]] = deque()
        self._patient: deque[Step] = deque()
        self._task: asyncio.Task[None] | None = None
        self._others: set[asyncio.Task[None]] = set()
        self._wake, self._settled = asyncio.Event(), asyncio.Event()
        self._settled.set()

    @property
    def busy(self) -> bool:
        """Whether anything that the user asked for is unfinished."""
        return not self._settled.is_set()

    @property
    def resting(self) -> bool:
        return not self.busy and self._task is None

    def add(self, step: Step, dropped: Callable[[], None] = lambda: None) -> None:
        """`dropped` is called if the step is cancelled, whether or not it had begun."""
        self._waiting.append((step, dropped))
        self._stir()

    def add_last(self, step: Step) -> None:
        """A step that also waits for those that are added after it."""
        self._patient.append(step)
        self._stir()

    def beside(self, step: Step) -> None:
        """Run at once a step that has no use for the worker."""
        task = asyncio.create_task(step())
        self._others.add(task)
        task.add_done_callback(self._others.discard)

    def cancel(self) -> None:
        if self._task:
            self._task.cancel()
        self._patient.clear()
        while self._waiting:
            self._waiting.popleft()[1]()

    async def settle(self) -> None:
        await asyncio.gather(*self._others)
        await self._settled.wait()

    async def run(self) -> None:
        try:
            while True:
                if self._waiting:
                    await self._take(*self._waiting.popleft())
                    continue
                if self._patient:
                    await self._take(self._patient.popleft())
                    continue
                if self.busy:
                    self._settled.set()
                    self._changed()
                if step := self._spare_time():
                    await self._take(step)
                else:
                    self._wake.clear()
                    await self._wake.wait()
        finally:
            self.cancel()

    def _stir(self) -> None:
        self._settled.clear()
        self._wake.set()
        self._changed()

    async def _take(self, step: Step, dropped: Callable[[], None] = lambda: None) -> None:
        self._task = task = asyncio.create_task(step())
        await asyncio.wait([task])
        self._task = None
        if task.cancelled():
            dropped()
        else:
            task.result()
