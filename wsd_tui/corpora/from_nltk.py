"""Corpora from NLTK's server, through NLTK's own downloader."""

import os
from collections.abc import Callable, Sequence
from concurrent.futures import Future
from functools import partial
from pathlib import Path
from threading import Thread
from typing import TypeVar

from wsd_tui.core.errors import WsdError
from wsd_tui.core.progress import report
from wsd_tui.corpora.catalogue import CORPORA
from wsd_tui.corpora.from_folder import Copies, copies_in

# A firewall may drop requests without a word, and NLTK would then wait for minutes.
INDEX_SECONDS, STALL_SECONDS = 15.0, 120.0
_DOWNLOADED = 80  # NLTK keeps the rest of its 100% for unzipping.

Answer = TypeVar("Answer")


def index_url() -> str:
    from nltk.downloader import Downloader

    return os.environ.get("WSD_NLTK_INDEX") or str(Downloader.DEFAULT_URL)


def download(names: Sequence[str], workspace: Path) -> Copies:
    from nltk.downloader import Downloader, ErrorMessage, ProgressMessage

    report("Contacting NLTK's server")
    folder = workspace / "nltk"
    folder.mkdir(0o700)
    downloader = Downloader(index_url(), str(folder))
    packages = _within(INDEX_SECONDS, lambda: [downloader.info(name) for name in names])
    for name, package in zip(names, packages, strict=True):
        message = f"Downloading {CORPORA[name].title} from NLTK ({package.size / 1e6:.1f} MB)"
        report(message)
        steps = downloader.incr_download(package, str(folder))
        while step := _within(STALL_SECONDS, partial(next, steps, None)):
            if isinstance(step, ErrorMessage):
                raise WsdError(step.message)
            if isinstance(step, ProgressMessage):
                report(message, min(int(step.progress), _DOWNLOADED), _DOWNLOADED)
        yield from copies_in([folder], [name])


def _within(seconds: float, call: Callable[[], Answer]) -> Answer:
    """An executor's threads are waited for at exit, so this starts one that isn't."""
    answer: Future[Answer] = Future()

    def run() -> None:
        try:
            answer.set_result(call())
        except Exception as error:  # A captive portal's page fails as XML, not as a connection.
            answer.set_exception(WsdError(getattr(error, "reason", None) or error))

    Thread(target=run, daemon=True).start()
    try:
        return answer.result(seconds)
    except TimeoutError:
        raise WsdError(f"no answer in {seconds:g} seconds") from None
