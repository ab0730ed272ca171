"""Loads the algorithms while the user types, one at a time and the most accurate first."""

from collections.abc import Callable
from functools import partial

from wsd_tui.chat.runner import Step
from wsd_tui.chat.worker import jobs
from wsd_tui.chat.worker.client import Worker
from wsd_tui.core.errors import WsdError
from wsd_tui.engine.setup import Setup


class WarmUp:
    def __init__(self, worker: Worker, failed: Callable[[WsdError], None]) -> None:
        self._worker, self._failed = worker, failed
        self.paused = False
        self._next: int | None = 0  # None once there is no more to load
        self._for: tuple[Setup, int] | None = None

    @property
    def finished(self) -> bool:
        return self._next is None

    def step(self, setup: Setup) -> Step | None:
        """It starts over for other choices, and for a new worker process."""
        if self._for != (setup, self._worker.stops):
            self._for, self._next = (setup, self._worker.stops), 0
        if self.paused or self._next is None or not setup.algorithms:
            return None
        return partial(self._load, setup, self._next)

    async def _load(self, setup: Setup, place: int) -> None:
        try:
            self._next = place + 1 if await self._worker.ask(jobs.warm_up, setup, place) else None
        except WsdError as error:
            self._for, self._next = (setup, self._worker.stops), None
            self._failed(error)
