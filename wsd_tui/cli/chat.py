"""`wsd` with no command."""

import gc
import io
import os
import signal
import sys

from wsd_tui.chat.conversation import Chat
from wsd_tui.cli.console import show, warn, width
from wsd_tui.core.errors import WsdError
from wsd_tui.engine.setup import Setup


def open_chat(setup: Setup, resume: str | None, *, plain: bool) -> int:
    """Run the chat to its end, and give the exit status."""
    if not (sys.stdin and sys.stdout):
        raise WsdError("The chat needs standard input and output.")
    terminal = sys.stdin.isatty() and sys.stdout.isatty() and os.environ.get("TERM") != "dumb"
    chat = Chat(setup, resume)  # Its worker starts loading while Textual is imported.
    # By default these would skip the clean-up, and leave a hung plugin running for ever.
    for name in {"SIGTERM", "SIGHUP"} & signal.Signals.__members__.keys():
        if signal.getsignal(signal.Signals[name]) == signal.SIG_DFL:  # nohup ignores one
            signal.signal(signal.Signals[name], lambda number, _: sys.exit(128 + number))
    try:
        if plain or not terminal:
            from wsd_tui.chat.plain import PlainChat

            if isinstance(sys.stdin, io.TextIOWrapper):
                encoding = None if sys.stdin.isatty() else "utf-8-sig"
                sys.stdin.reconfigure(encoding=encoding, errors="surrogateescape", newline=None)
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
