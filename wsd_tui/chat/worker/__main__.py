"""The worker process: runs one job at a time, and ends when the chat does."""

import os
import pkgutil
import signal
import sys
import threading
from contextlib import suppress
from queue import SimpleQueue
from typing import BinaryIO

from msgspec import json

from wsd_tui.chat.worker.bench import Bench
from wsd_tui.chat.worker.protocol import Event, Failed, Progress, Request, Start, signature
from wsd_tui.core.errors import describe
from wsd_tui.core.progress import listening


def main() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    incoming, outgoing = _take_pipes()
    lines: SimpleQueue[bytes] = SimpleQueue()
    threading.Thread(target=_listen, args=(incoming, lines), daemon=True).start()

    def send(event: Event) -> None:
        with suppress(OSError):  # If the chat is gone, the listener ends this process.
            outgoing.write(json.encode(event) + b"\n")
            outgoing.flush()

    bench = Bench(json.decode(lines.get(), type=Start), send)
    with listening(lambda *step: send(Progress(*step))):
        while True:
            request = json.decode(lines.get(), type=Request)
            try:
                bench.give(_run(request, bench), final=True)
            except (Exception, SystemExit) as error:
                send(Failed(describe(error).encode(errors="replace").decode()))


def _run(request: Request, bench: Bench) -> object:
    job = pkgutil.resolve_name(request.job)
    given = zip(request.arguments, signature(job)[0], strict=False)
    return job(bench, *(json.decode(argument, type=kind) for argument, kind in given))


def _take_pipes() -> tuple[BinaryIO, BinaryIO]:
    """Move the pipes to private descriptors, out of reach of code that reads or prints."""
    pipes = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    nowhere = os.open(os.devnull, os.O_RDWR)
    for stream in (sys.stdin, sys.stdout):
        os.dup2(nowhere, stream.fileno())
    return pipes


def _listen(incoming: BinaryIO, lines: SimpleQueue[bytes]) -> None:
    for line in incoming:
        lines.put(line)
    # The chat is gone, so a job that is still running is of no use, and nor is its download.
    if sys.platform != "win32" and os.getpgrp() == os.getpid():
        os.killpg(0, signal.SIGKILL)
    os._exit(0)


if __name__ == "__main__":
    main()
