"""A transcript is a list of entries. Each holds a card: data that can be drawn at any width."""

import zlib
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import ClassVar

from msgspec import MsgspecError, Struct, json

from wsd_tui.render.lines import Line, Piece, length, muted, wrap

_USUAL_WIDTHS = (40, 55, 75, 95, 115)


class Card(Struct):
    """Subclass it to show something new. The class's name is what history files it under."""

    saved: ClassVar[bool] = True

    def draw(self, width: int) -> list[Line]:
        raise NotImplementedError


class Notice(Card):
    text: str
    error: bool = False

    def draw(self, width: int) -> list[Line]:
        sign = Piece("! ", "bad") if self.error else muted("")
        return [row for text in self.text.split("\n") for row in wrap(text, width, sign)]


class Drawn(Card):
    """Records that only the worker can import, drawn there at a few widths."""

    layouts: dict[int, list[Line]]

    @classmethod
    def of(cls, draw: Callable[[int], list[Line]], width: int) -> "Drawn":
        return cls({each: draw(each) for each in (width, *_USUAL_WIDTHS)})

    def draw(self, width: int) -> list[Line]:
        fitting = max((each for each in self.layouts if each <= width), default=min(self.layouts))
        return [
            row
            for each in self.layouts[fitting]
            for row in ([each] if length(each) <= width else wrap(each, width, "", "  "))
        ]


@dataclass(eq=False)
class Entry:
    """What the user said, and the card that answers it, if it has come."""

    said: str
    held: Card | None = None
    id: int | None = None  # in the history
    kind: str = ""
    packed: bytes = b""
    about: "Entry | None" = None  # the reply that a command was run on

    @property
    def card(self) -> Card | None:
        if self.held is None and self.packed:
            self.held = _unpack(self.kind, self.packed)
        return self.held

    def holds(self, kind: type[Card]) -> bool:
        """Without unpacking the card."""
        return isinstance(self.held, kind) if self.held else self.kind == kind.__name__

    def pack(self) -> None:
        if self.held:
            self.kind = type(self.held).__name__
            self.packed = zlib.compress(json.encode(self.held), 1)

    def copy(self) -> "Entry":
        """One that can be unpacked and added to, leaving this one as it is."""
        other = replace(self)
        other.pack()
        other.release()
        return other

    def release(self) -> None:
        """Keep only the packed card, so that a long chat stays small."""
        if self.packed:
            self.held = None


def _unpack(kind: str, packed: bytes) -> Card:
    kinds = {each.__name__: each for each in Card.__subclasses__()}
    try:
        return json.decode(zlib.decompress(packed), type=kinds[kind])
    except (KeyError, MsgspecError, zlib.error):
        return Notice("This version can't show the answer that was saved here.", error=True)
