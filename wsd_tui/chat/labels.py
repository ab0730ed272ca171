"""The senses that a user has confirmed or corrected. They outlast the chats they were given in."""

from contextlib import suppress

from msgspec import Struct, json, structs

from wsd_tui.chat.history import History
from wsd_tui.core.errors import WsdError


class Label(Struct, frozen=True):
    text: str
    start: int
    end: int
    key: str
    gloss: str


class Labels:
    def __init__(self, history: History) -> None:
        self._history = history
        self._undo: list[tuple[str, int, Label | None]] = []

    def of(self, text: str) -> dict[int, Label]:
        """A text's labels, by where their words start."""
        with suppress(WsdError), self._history.transaction() as database:
            query = "SELECT start, end, key, gloss FROM labels WHERE text = ?"
            return {row[0]: Label(text, *row) for row in database.execute(query, [text])}
        return {}

    def all(self) -> list[Label]:
        with self._history.transaction() as database:
            return [Label(*row) for row in database.execute("SELECT * FROM labels ORDER BY rowid")]

    def set(self, text: str, start: int, label: Label | None) -> None:
        before = self.of(text).get(start)
        self._write(text, start, label)
        self._undo.append((text, start, before))

    def undo(self) -> str:
        """Take back the last change, and return the text that it was made in."""
        if not self._undo:
            raise WsdError("There is nothing to undo.")
        self._write(*self._undo[-1])
        return self._undo.pop()[0]

    def corpus(self) -> bytes:
        """JSON Lines, as `wsd eval` and `wsd train` read it."""
        return b"".join(
            json.encode(
                {"text": each.text, "start": each.start, "end": each.end, "keys": [each.key]}
            )
            + b"\n"
            for each in self.all()
        )

    def _write(self, text: str, start: int, label: Label | None) -> None:
        with self._history.transaction() as database:
            database.execute("DELETE FROM labels WHERE text = ? AND start = ?", [text, start])
            if label:
                database.execute(
                    "INSERT INTO labels VALUES (?, ?, ?, ?, ?)", structs.astuple(label)
                )
