"""What a job has to work with inside the worker. The chat imports this only for the type."""

from __future__ import annotations

import hashlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cached_property, lru_cache
from pathlib import Path
from typing import TYPE_CHECKING

from msgspec import Raw, json, structs

from wsd_tui.chat.question import Question
from wsd_tui.chat.worker.protocol import Event, Running, Start, Value
from wsd_tui.core.errors import WsdError
from wsd_tui.engine.setup import Setup

if TYPE_CHECKING:
    from wsd_tui.chat.worker.sitting import Notes, Sitting
    from wsd_tui.engine.engine import Engine
    from wsd_tui.plugins.discovery import Found
    from wsd_tui.plugins.registry import Registry

LOADING = 3  # time limits for importing and building
_ENGINES_KEPT = 3


class Bench:
    def __init__(self, start: Start, send: Callable[[Event], None]) -> None:
        self.plugins, self.aside, self._send = start.plugins, start.aside, send
        self.loaded: set[str] = set()  # the algorithms that have been built
        self._edits: list[int] = []
        self._engines: dict[tuple[str, str | None], Engine] = {}
        self.sitting = lru_cache(2)(self._sit)
        self._notes = lru_cache(4)(self._read)

    def give(self, value: object, *, final: bool = False) -> None:
        """Send a job's result so far."""
        encoded = json.encode(value, enc_hook=lambda number: number.item())  # numpy's scalars
        self._send(Value(Raw(encoded), final))

    @contextmanager
    def running(self, name: str, limits: float = 1) -> Iterator[None]:
        """If the process hangs or dies in this block, the chat sets `name` aside."""
        self._send(Running(name, limits))
        try:
            yield
        finally:
            self._send(Running())

    @cached_property
    def registry(self) -> Registry:
        from wsd_tui.plugins.registry import load_registry

        files = [Path(file) for file in self.plugins]
        self._edits = [file.stat().st_mtime_ns for file in files if file.exists()]
        return load_registry(self.plugins, wrap=self._watched)

    def engine(self, setup: Setup) -> Engine:
        """A saved reply may name algorithms that have since gone, and those are left out."""
        known = [s for s in setup.algorithms if s.partition(":")[0] in self.registry.algorithms]
        key = (setup.lexicon, setup.trained)
        self._engines[key] = self._engines.pop(key) if key in self._engines else self._open(*key)
        if len(self._engines) > _ENGINES_KEPT:
            del self._engines[next(iter(self._engines))]
        return self._engines[key].using(known or setup.algorithms)

    def stamp(self, engine: Engine) -> str:
        """Differs once the same question may get another answer."""
        versions = {name: value for name, value in engine.settings.items() if name != "options"}
        return hashlib.sha256(ascii((versions, self._edits)).encode()).hexdigest()[:16]

    def forget(self, setup: Setup) -> None:
        """Open a user's lexicon or trained set afresh, since its file may have changed."""
        if (setup.lexicon, setup.trained) != (Setup().lexicon, None):
            self._engines.pop((setup.lexicon, setup.trained), None)
            self.sitting.cache_clear()
            self._notes.cache_clear()

    def _open(self, lexicon: str, trained: str | None) -> Engine:
        from wsd_tui.engine.engine import Engine

        self.loaded.clear()
        return Engine.open(Setup((), lexicon, trained, self.plugins), self.registry)

    def _sit(self, question: Question) -> Sitting:
        from wsd_tui.chat.worker.sitting import Sitting

        # Under another choice of algorithms, only those that have changed need run.
        anyone = structs.replace(question, setup=structs.replace(question.setup, algorithms=()))
        return Sitting(self, self.engine(question.setup), self._notes(anyone))

    def _read(self, question: Question) -> Notes:
        from wsd_tui.chat.worker.sitting import Notes

        return Notes(self.engine(question.setup), question)

    def _watched(self, found: Found) -> Found:
        name = f"plugin {found.name}"

        def load() -> list[object]:
            if name in self.aside:
                raise WsdError(self.aside[name])
            with self.running(name, LOADING):
                return found.load()

        return structs.replace(found, load=load)
