"""Chats, typed input and labels, saved as they happen in one private SQLite file."""

import os
import sqlite3
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from msgspec import Struct

from wsd_tui.chat.cards import Entry
from wsd_tui.core.errors import WsdError
from wsd_tui.storage.folders import data_folder

FORMAT = 1
_INPUTS_RECALLED = 1000
_SCHEMA = f"""
BEGIN IMMEDIATE;
CREATE TABLE IF NOT EXISTS chats (id INTEGER PRIMARY KEY AUTOINCREMENT);
CREATE TABLE IF NOT EXISTS entries (
    id INTEGER PRIMARY KEY AUTOINCREMENT, chat INTEGER NOT NULL, time REAL NOT NULL,
    said TEXT NOT NULL, kind TEXT NOT NULL, card BLOB NOT NULL
);
CREATE INDEX IF NOT EXISTS entries_of_chat ON entries (chat, kind, time);
CREATE TABLE IF NOT EXISTS inputs (id INTEGER PRIMARY KEY, chat INTEGER, text TEXT NOT NULL);
CREATE TABLE IF NOT EXISTS labels (
    text TEXT, start INTEGER, end INTEGER, key TEXT NOT NULL, gloss TEXT NOT NULL,
    PRIMARY KEY (text, start)
);
PRAGMA user_version = {FORMAT};
COMMIT;
"""


class Summary(Struct, frozen=True):
    number: int
    title: str
    replies: int
    updated: float


class History:
    """Every write is one transaction, so a kill or a full disk leaves earlier ones whole."""

    def __init__(self, path: Path | None = None) -> None:
        self.path = path or data_folder() / "chats.sqlite"
        self.chat: int | None = None  # numbered once there is something to save
        self._connection: sqlite3.Connection | None = None

    @contextmanager
    def transaction(self) -> Iterator[sqlite3.Connection]:
        try:
            self._connection = self._connection or self._connect()
            with self._connection:
                yield self._connection
        except (sqlite3.Error, OSError) as error:
            cause = getattr(error, "strerror", None) or error
            if getattr(error, "sqlite_errorname", "") in ("SQLITE_CORRUPT", "SQLITE_NOTADB"):
                cause = "it is damaged. Move it away, and a new one is made."
            raise WsdError(f"{self.path}: {cause}") from None

    def close(self) -> None:
        if self._connection:
            self._connection.close()
        self._connection = None

    def save(self, entry: Entry) -> None:
        entry.pack()
        row = (entry.id, self._number(), time.time(), entry.said, entry.kind, entry.packed)
        with self.transaction() as database:
            saved = database.execute(
                "INSERT INTO entries VALUES (?, ?, ?, ?, ?, ?) "
                "ON CONFLICT (id) DO UPDATE SET kind = excluded.kind, card = excluded.card "
                "RETURNING id",
                row,
            ).fetchall()
        entry.id = saved[0][0]

    def remember(self, text: str) -> None:
        row = (self._number(), text)
        with self.transaction() as database:
            database.execute("INSERT INTO inputs (chat, text) VALUES (?, ?)", row)

    def inputs(self) -> list[str]:
        """What was typed in any chat, oldest first."""
        with self.transaction() as database:
            query = "SELECT text FROM inputs ORDER BY id DESC LIMIT ?"
            newest = [text for (text,) in database.execute(query, [_INPUTS_RECALLED])]
        return list(dict.fromkeys(newest))[::-1]

    def chats(self) -> list[Summary]:
        """Those with a reply in them, the latest first."""
        with self.transaction() as database:
            rows = database.execute(
                "SELECT listed.chat, substr(said, 1, 200), replies, updated FROM ("
                "  SELECT chat, min(id) AS first, count(*) AS replies, max(time) AS updated"
                "  FROM entries WHERE kind = 'Reply' GROUP BY chat"
                ") AS listed JOIN entries ON id = first ORDER BY updated DESC"
            )
            return [Summary(*row) for row in rows]

    def find(self, name: str) -> Summary:
        """The chat with this number, or `last`."""
        chats = self.chats()
        for summary in chats:
            if name.lstrip("#") == str(summary.number):
                return summary
            if name.lower() == "last" and summary.number != self.chat:
                return summary
        if name.lower() == "last" or not chats:
            raise WsdError(f"There is no {'other ' * bool(chats)}saved chat yet.")
        raise WsdError(f"There is no saved chat '{name}'. In the chat, /chats lists them.")

    def load(self, number: int) -> list[Entry]:
        with self.transaction() as database:
            query = "SELECT said, NULL, id, kind, card FROM entries WHERE chat = ? ORDER BY id"
            return [Entry(*row) for row in database.execute(query, [number])]

    def delete(self, number: int) -> None:
        with self.transaction() as database:
            database.execute("DELETE FROM entries WHERE chat = ?", [number])
            database.execute("DELETE FROM inputs WHERE chat = ?", [number])
        with self.transaction() as database:
            database.execute("PRAGMA wal_checkpoint(TRUNCATE)")  # The log holds the text too.

    def _number(self) -> int:
        if self.chat is None:
            with self.transaction() as database:
                number = database.execute("INSERT INTO chats DEFAULT VALUES").lastrowid
            self.chat = number
        return self.chat or 0

    def _connect(self) -> sqlite3.Connection:
        self.path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        if not self.path.exists():  # SQLite gives its log the same rights.
            os.close(os.open(self.path, os.O_CREAT | os.O_WRONLY, 0o600))
        # The plain chat opens it on one thread, and then uses it on another.
        database = sqlite3.connect(self.path, timeout=2, check_same_thread=False)
        try:
            (version,) = database.execute("PRAGMA user_version").fetchone()
            if version > FORMAT:
                raise sqlite3.DatabaseError("it was written by a newer wsd-tui")
            if version < FORMAT:
                database.executescript(_SCHEMA)
            # This does not wait for a lock, but then the chat that holds it is doing the same.
            with suppress(sqlite3.OperationalError):
                database.execute("PRAGMA journal_mode = WAL")
            for setting in ("synchronous = NORMAL", "secure_delete = ON"):
                database.execute(f"PRAGMA {setting}")
        except sqlite3.Error:
            database.close()
            raise
        return database
