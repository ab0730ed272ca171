import asyncio

import pytest

from wsd_tui.chat.conversation import Chat
from wsd_tui.chat.view import draw_entry
from wsd_tui.engine.setup import Setup
from wsd_tui.render.lines import to_plain

FEW = ("first-sense", "lesk-simplified", "resnik", "one-sense-per-collocation")


class Driver:
    """Stands where the screen would, and reads back what a line brought into view."""

    room = (120, 35)
    theme_names = ()

    def __init__(self, chat):
        self.chat, self.revealed, self.flashed = chat, {}, []
        self.task = asyncio.create_task(chat.begin(self))

    async def say(self, *lines):
        self.revealed = {}
        for text in lines:
            self.chat.send(text)
        await self.chat.runner.settle()
        return "\n".join(self.drawn(entry) for entry in self.revealed if entry.card)

    async def hear(self, *lines):
        """Like `say`, for messages that hold a path and so may wrap anywhere."""
        return " ".join((await self.say(*lines)).split())

    def drawn(self, entry=None):
        return to_plain(draw_entry(self.chat, entry or self.chat.focus, *self.room))

    def show(self, entry, *, reveal=False):
        if reveal:
            self.revealed[entry] = None

    def show_all(self):
        self.revealed = dict.fromkeys(self.chat.entries)

    def show_state(self):
        pass

    def flash(self, notice):
        self.flashed.append(notice.text)

    def offer(self, text, *, choosing=False):
        return False


@pytest.fixture
async def open_chat(chat_worker):
    """`open_chat()` shares a worker. With `plugins` or `own=True` it has one to itself."""
    drivers = []

    def start(*algorithms, plugins=(), resume=None, own=False):
        setup = Setup(algorithms, plugins=tuple(map(str, plugins)))
        drivers.append(Driver(Chat(setup, resume, None if own or plugins else chat_worker)))
        return drivers[-1]

    yield start
    for driver in drivers:
        shared = driver.chat.worker is chat_worker
        while shared and not driver.chat.runner.resting:
            await asyncio.sleep(0.01)
        driver.task.cancel()
        (driver.chat.history if shared else driver.chat).close()


@pytest.fixture
async def user(open_chat):
    return open_chat(*FEW)


@pytest.fixture
async def bank(user):
    """A chat that has just answered the README's sentence."""
    await user.say("The boat drifted to the bank of the river")
    return user
