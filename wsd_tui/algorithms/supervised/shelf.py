"""Bounded memory for training sets and models, which are made word by word."""

from collections import OrderedDict
from collections.abc import Callable, Hashable
from threading import RLock
from typing import Any, Protocol, TypeVar


class Sized(Protocol):
    @property
    def size(self) -> int:
        """Roughly how many bytes it holds."""


Kept = TypeVar("Kept", bound=Sized)


class Shelf:
    """Keeps what was used most recently, up to a number of bytes."""

    _OVERHEAD = 2000

    def __init__(self, room: int) -> None:
        self.room, self._held, self._lock = room, 0, RLock()
        self._kept: OrderedDict[Hashable, Any] = OrderedDict()

    def get(self, key: Hashable, make: Callable[[], Kept]) -> Kept:
        with self._lock:
            if key not in self._kept:
                self._kept[key] = make()
                self._held += self._kept[key].size + self._OVERHEAD
            self._kept.move_to_end(key)
            wanted: Kept = self._kept[key]
            while self._held > self.room and len(self._kept) > 1:
                self._held -= self._kept.popitem(last=False)[1].size + self._OVERHEAD
            return wanted
