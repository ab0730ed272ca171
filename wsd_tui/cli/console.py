"""Results go to standard output; progress and diagnostics go to standard error."""

import io
import os
import shutil
import sys
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

import click
import msgspec

from wsd_tui.core.progress import listening
from wsd_tui.render.ansi import to_ansi
from wsd_tui.render.lines import Line, printable, to_plain

_REDRAW_SECONDS, _LOG_SECONDS = 0.1, 10.0


def prepare_streams() -> None:
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        if getattr(sys, name) is None:  # The caller closed it.
            setattr(sys, name, Path(os.devnull).open(mode))  # noqa: SIM115
    # A pipe on Windows defaults to a code page that lacks most characters.
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")


def width() -> int:
    return shutil.get_terminal_size((100, 24)).columns


def show(lines: Iterable[Line]) -> None:
    colour = sys.stdout.isatty() and os.environ.get("TERM") != "dumb"
    click.echo(to_ansi(lines, colour=not os.environ.get("NO_COLOR")) if colour else to_plain(lines))


def show_json(value: object) -> None:
    click.echo(msgspec.json.encode(value).decode())


def warn(message: str) -> None:
    erase = "\r\x1b[K" if sys.stderr.isatty() else ""
    click.echo(erase + "\n".join(map(printable, message.split("\n"))), err=True)


@contextmanager
def showing_progress() -> Iterator[None]:
    """A line that redraws itself on a terminal; elsewhere a line now and then."""
    terminal, drawn, last = sys.stderr.isatty(), "", time.monotonic()

    def draw(message: str, done: int | None, total: int | None) -> None:
        nonlocal drawn, last
        now, counting = time.monotonic(), done is not None
        if counting and now - last < (_REDRAW_SECONDS if terminal else _LOG_SECONDS):
            return
        count = f" {100 * done // total}%" if done is not None and total else f" {done or 0:,}"
        text = printable(message + count * counting)
        if terminal and (text or drawn):
            click.echo(f"\r\x1b[K{text[: width() - 1]}", err=True, nl=False)
        elif text:
            click.echo(text, err=True)
        drawn, last = text, now

    try:
        with listening(draw):
            yield
    finally:
        draw("", None, None)
