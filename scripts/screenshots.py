"""Takes the README's screenshot from the real app: python scripts/screenshots.py"""

import asyncio
import os
import re
import tempfile
from pathlib import Path

from wsd_tui.chat.conversation import Chat
from wsd_tui.engine.setup import Setup
from wsd_tui.tui.app import ChatApp

PICTURE = Path(__file__).parents[1] / "docs" / "images" / "chat.svg"
SIZE = (120, 38)
MESSAGES = (
    "The bank refused her a loan",
    "The boat drifted to the bank of the river",
)
_FONTS = 'Menlo, "DejaVu Sans Mono", Consolas, monospace'


def picture(app: ChatApp) -> str:
    """The screen as an SVG that fetches nothing, so that it shows wherever the README does."""
    svg = re.sub(r"@font-face \{.*?\}", "", app.export_screenshot(), flags=re.DOTALL)
    # Viewers that ignore textLength need the spaces kept, and glyphs exactly one cell wide.
    svg = svg.replace("<svg ", '<svg xml:space="preserve" ', 1)
    svg = svg.replace("font-size: 20px", "font-size: 20.27px")
    return svg.replace("Fira Code, monospace", _FONTS)


async def main() -> None:
    chat = Chat(Setup())
    try:
        app = ChatApp(chat)
        async with app.run_test(size=SIZE) as pilot:
            for message in MESSAGES:
                chat.send(message)
            await chat.runner.settle()
            if errors := chat.reply.comparison.errors:
                raise SystemExit(f"{errors[0].algorithm} failed: {errors[0].message}")
            first = app.transcript.row_of(chat.replies()[0])
            spare = app.transcript.size.height - (app.transcript.virtual_size.height - first)
            await pilot.resize_terminal(SIZE[0], SIZE[1] - spare)
            await pilot.pause()
            app.transcript.scroll_to(y=first, animate=False)
            await pilot.pause()
            PICTURE.parent.mkdir(exist_ok=True)
            PICTURE.write_text(picture(app), encoding="utf-8")
    finally:
        chat.close()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        os.environ["WSD_HOME"] = home
        os.environ.pop("NO_COLOR", None)
        asyncio.run(main())
    print(f"Wrote {PICTURE}")
