"""Finds a public corpus, fetching it on first use from the first source that has it."""

import time
import zipfile
from collections.abc import Callable, Iterable, Sequence
from contextlib import closing
from importlib.resources.abc import Traversable
from pathlib import Path

from wsd_tui.core.errors import WsdError, unknown
from wsd_tui.core.progress import report
from wsd_tui.corpora import shelf
from wsd_tui.corpora.catalogue import CORPORA, ESSENTIAL
from wsd_tui.corpora.from_folder import Copies, copies_in, search_path
from wsd_tui.storage.atomic import NO_ROOM
from wsd_tui.storage.folders import cache_folder

Source = Callable[[Sequence[str], Path], Copies]  # takes the names, and a folder to work in

# So that a reply's algorithms don't each try again, while a notebook later can.
RETRY_SECONDS = 300.0
_failures: dict[Path, tuple[float, str]] = {}

_REMEDIES = """Any one of these will do:
  - Connect to the internet, and run `wsd setup`.
  - Behind a proxy that you trust, set HTTPS_PROXY and NLTK_ALLOW_PROXIED_URLOPEN=1 first.
  - If NLTK's server is blocked, install micromamba or conda, and run `wsd setup --from conda`.
  - On a connected machine run `python -m nltk.downloader -d DIR {names}`, copy DIR here, and
    run `wsd setup --from DIR`."""


class UnwritableCache(WsdError):
    """Nothing can be added to the cache."""


def corpus(name: str) -> Traversable:
    """The folder of an NLTK corpus, which may lie inside a zip file."""
    shelf.sweep()
    if folder := shelf.installed(name):
        # What was compiled from a damaged copy would outlast its repair.
        if name in CORPORA and (fault := shelf.damage(name)):
            raise WsdError(f"{folder} is damaged: {fault}. Run `wsd setup` to fetch it again.")
        return folder
    if name not in CORPORA:
        raise unknown("corpus", name, CORPORA)
    folder = shelf.corpora_folder() / name
    failed, message = _failures.get(folder, (0.0, ""))
    if message and time.monotonic() - failed < RETRY_SECONDS:
        raise WsdError(message)
    names = ESSENTIAL if name in ESSENTIAL else (name,)
    try:
        fetch(names)
    except UnwritableCache:
        if copy := _in_place(name):
            return copy
        raise
    except WsdError as error:
        _failures.update({folder.with_name(each): (time.monotonic(), str(error)) for each in names})
        if not shelf.installed(name):
            raise
    return folder


def fetch(names: Iterable[str], source: str | None = None, *, repair: bool = False) -> None:
    """Install any that is missing, or with `repair` damaged, from `nltk`, `conda` or a folder."""

    def lacking(name: str) -> bool:
        return not shelf.installed(name) or (repair and shelf.damage(name) is not None)

    sources, reasons = _sources(source), []
    shelf.sweep()
    if not (wanted := list(filter(lacking, names))):
        return
    try:
        with shelf.workspace() as workspace:
            for label, offer in sources.items():
                # Another process may have fetched them while this one waited.
                if missing := list(filter(lacking, wanted)):
                    reason = _take(offer(missing, workspace), lacking, workspace)
                    reasons.append(f"  - {label}: {reason}")
    except OSError as error:
        remedy = (
            "free some space" if error.errno in NO_ROOM else "have its owner run `wsd setup --all`"
        )
        raise UnwritableCache(
            f"{_titles(wanted)} can't be added to {cache_folder()} ({error.strerror}). "
            f"Set WSD_CACHE to a folder that you can write to, or {remedy}."
        ) from None
    finally:
        report("")
    if missing := list(filter(lacking, wanted)):
        remedies = _REMEDIES.format(names=" ".join(missing))
        raise WsdError("\n".join([f"Could not get {_titles(missing)}.", *reasons, remedies]))


def _sources(chosen: str | None) -> dict[str, Source]:
    from wsd_tui.corpora import from_conda, from_nltk

    if chosen is None:
        nearby: Source = lambda names, _: copies_in(search_path(), names)  # noqa: E731
        return {"NLTK's search path": nearby, **_sources("nltk"), **_sources("conda")}
    if chosen == "nltk":
        return {"NLTK's server": from_nltk.download}
    if chosen == "conda":
        return {"conda-forge": from_conda.download}
    if not (folder := Path(chosen).expanduser()).is_dir():
        raise WsdError(f"The source is nltk, conda or a folder, and there is no folder '{chosen}'.")
    return {str(folder): lambda names, _: copies_in([folder], names)}


def _take(copies: Copies, lacking: Callable[[str], bool], workspace: Path) -> str:
    """Install what a source offers, and say why that would not have been everything."""
    reason = "not found there"
    try:
        with closing(copies):
            for name, copy in copies:
                try:
                    if lacking(name):
                        shelf.install(name, copy, workspace)
                except (WsdError, OSError) as error:  # The next copy may be sound.
                    reason = _as_reason(error)
    except (WsdError, OSError) as error:
        reason = _as_reason(error)
    return reason


def _as_reason(error: WsdError | OSError) -> str:
    if isinstance(error, OSError) and error.errno in NO_ROOM:
        raise error  # No other source would do better.
    return " ".join(str(error).split())[:500]


def _in_place(name: str) -> Traversable | None:
    for _, copy in copies_in(search_path(), [name]):
        if zipfile.is_zipfile(copy):
            return zipfile.Path(copy, f"{name}/")
        if copy.is_dir() and not CORPORA[name].fault(copy):
            return copy
    return None


def _titles(names: Sequence[str]) -> str:
    *others, last = (CORPORA[name].title for name in names)
    return f"{', '.join(others)} and {last}" if others else last
