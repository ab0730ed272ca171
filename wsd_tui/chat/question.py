"""What the chat asks its worker about, and what comes back."""

from msgspec import Struct

from wsd_tui.core.results import Comparison
from wsd_tui.engine.setup import Setup


class Question(Struct, frozen=True):
    """All that an answer depends on, so that more of it can be worked out at any later time."""

    text: str  # as typed
    setup: Setup
    context: str = ""  # earlier messages, which are read but not asked about
    marks: bool = True


class Answer(Struct, frozen=True):
    comparison: Comparison  # of some of the words, each with an id
    stamp: str  # of the versions that gave it
    left: int = 0  # words that have no verdict yet
