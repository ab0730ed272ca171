import asyncio
from contextlib import asynccontextmanager

import pytest
from textual import events

from wsd_tui.chat.conversation import Chat
from wsd_tui.engine.setup import Setup
from wsd_tui.tui.app import ChatApp

FEW = ("first-sense", "lesk-simplified", "resnik", "lin", "path", "lesk-extended")


class User:
    """Works the real app with keys and the mouse, and reads the screen."""

    def __init__(self, pilot):
        self.pilot, self.app, self.chat = pilot, pilot.app, pilot.app.chat

    async def settle(self):
        await self.pilot.pause()
        await self.chat.runner.settle()
        await self.pilot.pause()

    async def until(self, condition):
        async with asyncio.timeout(30):
            while not condition(self.screen):
                await asyncio.sleep(0.1)

    async def press(self, *keys):
        for key in keys:
            self.app.post_message(events.Key(key, key if len(key) == 1 else None))
        await self.settle()

    async def paste(self, text):
        self.app.post_message(events.Paste(text))
        await self.settle()

    async def say(self, text):
        await self.press(*text, "enter")

    @property
    def rows(self):
        return [strip.text for strip in self.app.screen._compositor.render_strips()]

    @property
    def screen(self):
        return "\n".join(self.rows)

    def find(self, text):
        return next((row.index(text), y) for y, row in enumerate(self.rows) if text in row)

    async def click(self, text):
        await self.pilot.click(offset=self.find(text))
        await self.settle()


@pytest.fixture
def running(chat_worker):
    @asynccontextmanager
    async def run(size=(120, 40), algorithms=FEW, resume=None):
        chat = Chat(Setup(algorithms), resume, chat_worker)
        async with ChatApp(chat).run_test(size=size) as pilot:
            user = User(pilot)
            await user.settle()
            yield user
            while not chat.runner.resting:
                await asyncio.sleep(0.01)
        chat.history.close()

    return run
