"""`wsd` with no command."""

import gc
import io
import os
import sys

from wsd_tui.chat.conversation import Chat
from wsd_tui.cli.console import show, warn, width
from wsd_tui.engine.setup import Setup


def open_chat(setup: Setup, resume: str | None, *, plain: bool) -> int:
    """Run the chat to its end, and give the exit status."""
    terminal = sys.stdin.isatty() and sys.stdout.isatty() and os.environ.get("TERM") != "dumb"
    chat = Chat(setup, resume)  # Its worker starts loading while Textual is imported.
    try:
        if plain or not terminal:
            from wsd_tui.chat.plain import PlainChat

            if isinstance(sys.stdin, io.TextIOWrapper) and not sys.stdin.isatty():
                sys.stdin.reconfigure(encoding="utf-8-sig", errors="replace", newline=None)
            front = PlainChat(chat, width, show, warn)
            front.run()
            return int(front.failed and not sys.stdin.isatty())
        gc.disable()  # Importing makes no garbage, and looking for some would delay the input.
        from wsd_tui.tui.app import ChatApp

        gc.freeze()
        gc.enable()
        app = ChatApp(chat)
        app.run()
        return app.return_code or 0
    finally:
        chat.close()
