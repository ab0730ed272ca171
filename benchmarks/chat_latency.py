"""How long the chat keeps its user waiting: python benchmarks/chat_latency.py SENTENCES.jsonl

Times are wall-clock seconds. The real app runs with every algorithm, saves its history, and renders
each frame to escape codes, which are then thrown away. Only `time_to_typing` needs a POSIX system.
"""

import asyncio
import json
import os
import statistics
import sys
import tempfile
import time
from collections.abc import AsyncIterator, Iterator, Sequence
from contextlib import asynccontextmanager, contextmanager
from itertools import repeat
from pathlib import Path
from typing import NamedTuple
from unittest import mock

from textual import events
from textual.drivers.headless_driver import HeadlessDriver
from textual.geometry import Region
from textual.strip import Strip

from wsd_tui.chat.cards import Entry, Notice
from wsd_tui.chat.conversation import Chat
from wsd_tui.engine.setup import Setup
from wsd_tui.tui.app import ChatApp

COLUMNS, ROWS = 120, 40
_FILLER = "The old crane lifted a light beam over the bank"
_QUICK_COLUMNS = ("naive-bayes", "lesk-simplified", "resnik", "knn")
# In an order in which each has something to act on. {folder} is a temporary one.
COMMANDS = (
    *(
        "/why",
        "/why resnik",
        "/why-not {rival}",
        "/matrix",
        "/compare lesk-simplified lesk-extended",
    ),
    *("/columns svm knn pagerank", "/columns auto", "/senses", "/path boat river", "/kwic bank"),
    *("/confirm", "/correct 1", "/undo", "/labels", "/eval labels", "/whatif {edit}"),
    *("/set lesk-simplified window 3", "/use -knn", "/use all", "/lexicon wordnet", "/trained off"),
    *("/context on", "/context off", "/algorithms", "/plugins", "/settings", "/help"),
    *("/export {folder}/chat.md", "/export {folder}/chat.html", "/export {folder}/chat.json"),
    *("/open {folder}/text.txt", "/next", "/copy", "/chats", "/new", "/resume last", "/reload"),
)


class Wait(NamedTuple):
    verdict: float  # from Enter until the first verdicts are on screen
    algorithms: float  # until every algorithm's answer is
    everything: float  # until the evidence in the columns is too


def time_to_typing(runs: int = 5) -> float:
    """The median from starting `wsd` in a pseudo-terminal until what is typed shows."""
    import pexpect

    times = []
    for _ in range(runs):
        with _own_home():
            started, environment = time.perf_counter(), os.environ | {"TERM": "xterm-256color"}
            child = pexpect.spawn(
                *(sys.executable, ["-m", "wsd_tui"]), env=environment, dimensions=(ROWS, COLUMNS)
            )
            child.delaybeforesend = None
            child.expect_exact("for commands")
            child.send("zq")
            child.expect_exact("zq")
            times.append(time.perf_counter() - started)
            child.sendcontrol("q")
            child.expect(pexpect.EOF)
    return statistics.median(times)


def reply_times(sentences: Sequence[str]) -> list[Wait]:
    """Each sentence sent once, in one chat that has finished warming up."""

    async def measure() -> list[Wait]:
        async with _running() as app:
            return [await app.enter(sentence) for sentence in sentences]

    return asyncio.run(measure())


def first_and_last(sentences: Sequence[str], replies: int = 500) -> tuple[list[Wait], list[Wait]]:
    """The same sentences as a chat's first replies, and as those that end at its 500th.

    They are sent once beforehand, in another chat, so that only the chat's length differs.
    Give at least ten, since the worker remembers its last four messages.
    """

    async def measure() -> tuple[list[Wait], list[Wait]]:
        async with _running() as app:
            for text in (*sentences, "/new"):
                await app.enter(text)
            first = [await app.enter(sentence) for sentence in sentences]
            app.chat.columns = _QUICK_COLUMNS
            for sentence in repeat(_FILLER, replies - 2 * len(sentences)):
                app.chat.send(sentence)
                await app.chat.runner.settle()
            app.chat.columns = ()
            return first, [await app.enter(sentence) for sentence in sentences]

    return asyncio.run(measure())


def command_times(message: str, commands: Sequence[str] = COMMANDS) -> dict[str, float]:
    """Each command's first use on the reply to a message, which is itself listed as `message`."""

    async def measure() -> dict[str, float]:
        async with _running() as app:
            times = {"message": (await app.enter(message)).everything}
            folder, word = os.environ["WSD_HOME"], app.chat.reply.word
            Path(folder, "text.txt").write_text(f"{message}\n\n{message}", encoding="utf-8")
            others = (each.key for each in word.candidates if each.key != word.verdict.key)
            values = {"folder": folder, "rival": next(others), "edit": f"{word.text} -> line"}
            for command in commands:
                times[command] = (await app.enter(command.format(**values))).everything
                card = app.chat.entries[-1].card
                if isinstance(card, Notice) and card.error:
                    raise RuntimeError(f"{command}: {card.text}")
            return times

    return asyncio.run(measure())


class _Terminal(HeadlessDriver):
    @property
    def is_headless(self) -> bool:
        return False  # Textual would skip making the escape codes.


class _TimedApp(ChatApp):
    CSS_PATH = Path(sys.modules[ChatApp.__module__].__file__ or "").with_name("style.tcss")

    def __init__(self, chat: Chat) -> None:
        super().__init__(chat)
        self.driver_class = _Terminal
        self._frames: list[tuple[float, bool, bool]] = []  # when, and how much of the reply it had
        self._before: Entry | None = None
        self._painted, render_lines = False, self.transcript.render_lines

        def paint(crop: Region) -> list[Strip]:
            self._painted = True
            return render_lines(crop)

        self.transcript.render_lines = paint  # type: ignore[method-assign]

    def post_display_hook(self) -> None:
        if self._painted:
            new = self.chat.focus not in (None, self._before)
            self._frames.append((time.perf_counter(), new, new and bool(self.chat.reply.compared)))
        self._painted = False

    async def enter(self, text: str) -> Wait:
        self.prompt.put(text)
        await self.rest()
        self._frames, self._before = [], self.chat.focus
        started = time.perf_counter()
        self.post_message(events.Key("enter", "\r"))
        while self.prompt.text == text:
            await asyncio.sleep(0.002)
        await self.chat.runner.settle()
        await self.rest()
        last = self._frames[-1][0] if self._frames else time.perf_counter()
        verdict = next((at for at, new, _ in self._frames if new), last)
        algorithms = next((at for at, _, compared in self._frames if compared), last)
        return Wait(verdict - started, algorithms - started, last - started)

    async def rest(self) -> None:
        """Until the worker has warmed up and no frame has come for a while."""
        frames = -1
        while frames != len(self._frames) or not self.chat.runner.resting:
            frames = len(self._frames)
            await asyncio.sleep(0.05)


@asynccontextmanager
async def _running() -> AsyncIterator[_TimedApp]:
    with _own_home():
        chat = Chat(Setup())
        try:
            app = _TimedApp(chat)
            async with app.run_test(headless=False, size=(COLUMNS, ROWS)):
                await app.rest()
                yield app
        finally:
            chat.close()


@contextmanager
def _own_home() -> Iterator[None]:
    with tempfile.TemporaryDirectory() as home, mock.patch.dict(os.environ, WSD_HOME=home):
        yield


def main(file: str) -> None:
    with Path(file).open(encoding="utf-8") as lines:
        sentences = list(dict.fromkeys(json.loads(line)["text"] for line in lines))
    waits, (first, last) = reply_times(sentences), first_and_last(sentences[:20])
    compared = [wait.algorithms for wait in waits]
    rows = {
        "accepts typing": time_to_typing(),
        "Enter to verdict, median": statistics.median(wait.verdict for wait in waits),
        "Enter to all algorithms, median": statistics.median(compared),
        "Enter to all algorithms, 95th percentile": statistics.quantiles(compared, n=20)[-1],
        "Enter to all evidence, median": statistics.median(wait.everything for wait in waits),
        "replies 1 to 20, median": statistics.median(wait.everything for wait in first),
        "replies 481 to 500, median": statistics.median(wait.everything for wait in last),
    }
    for name, seconds in (rows | command_times("The boat drifted to the bank")).items():
        print(f"{seconds * 1000:8.0f} ms  {name}")


if __name__ == "__main__":
    main(sys.argv[1])
