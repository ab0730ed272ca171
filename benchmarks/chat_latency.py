"""How long the chat keeps its user waiting, in wall-clock seconds. Needs a Unix.

The real app runs with every algorithm, saves its history, and renders each frame to escape codes,
which are then thrown away. As a script, it sends the messages in a JSON list, in one new chat.
"""

import asyncio
import json
import os
import resource
import statistics
import sys
import tempfile
import time
from collections.abc import AsyncIterator, Iterator, Sequence
from contextlib import asynccontextmanager, contextmanager, suppress
from pathlib import Path
from typing import NamedTuple
from unittest import mock

from processes import peak_mebibytes
from textual import events
from textual.drivers.headless_driver import HeadlessDriver
from textual.geometry import Region
from textual.strip import Strip

from wsd_tui.chat.cards import Entry, Notice
from wsd_tui.chat.conversation import Chat
from wsd_tui.engine.setup import Setup
from wsd_tui.tui.app import ChatApp

COLUMNS, ROWS = 120, 40
# In an order in which each has something to act on. {folder} is a temporary one.
COMMANDS = """
/word {word}; /why; /why resnik; /why-not {rival}; /matrix; /compare lesk-simplified lesk-extended;
/columns svm knn pagerank; /columns auto; /senses; /path boat river; /kwic bank; /confirm;
/correct 1; /undo; /labels; /eval labels; /whatif {word} -> ox; /set lesk-simplified window 3;
/use -knn; /use all; /lexicon wordnet; /trained off; /context on; /context off; /algorithms;
/plugins; /settings; /theme nord; /help; /export {folder}/chat.md; /export {folder}/chat.html;
/export {folder}/chat.json; /open {folder}/text.txt; /next; /copy; /chats; /new; /resume last;
/reload; /delete 1
"""
_SHOWN = {"folder": "DIR", "rival": "SENSE", "word": "WORD"}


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


def command_times(message: str) -> dict[str, float]:
    """The reply to a message, and then each command's first use on it."""

    async def measure() -> dict[str, float]:
        async with _running() as app:
            reply = await app.enter(message)
            times = {"Chat, first verdict": reply.verdict, "Chat, whole reply": reply.everything}
            folder, word = os.environ["WSD_HOME"], app.chat.reply.word
            Path(folder, "text.txt").write_text(f"{message}\n\n{message}", encoding="utf-8")
            others = (each.key for each in word.candidates if each.key != word.verdict.key)
            values = {"folder": folder, "rival": next(others), "word": word.text}
            for command in map(str.strip, COMMANDS.split(";")):
                wait = await app.enter(command.format(**values))
                times[f"`{command.format(**_SHOWN)}`"] = wait.everything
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


if __name__ == "__main__":
    waits = reply_times(json.load(sys.stdin))
    with suppress(ChildProcessError):
        os.wait()  # The worker's memory is on record once it has ended.
    screen, worker = map(peak_mebibytes, (resource.RUSAGE_SELF, resource.RUSAGE_CHILDREN))
    print(json.dumps({"waits": waits, "screen": screen, "worker": worker}))
