"""The cache's corpora. A folder gets its name only once it is whole."""

import os
import shutil
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TYPE_CHECKING

from wsd_tui.core.errors import WsdError
from wsd_tui.core.progress import report
from wsd_tui.corpora.catalogue import CORPORA
from wsd_tui.storage.folders import cache_folder

if TYPE_CHECKING:
    from filelock import BaseFileLock

# A RuntimeError is for a password, or a method of compression that Python lacks.
ZIP_ERRORS = (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, UnicodeError)


def corpora_folder() -> Path:
    return cache_folder() / "corpora"


def fetching_folder() -> Path:
    """Holds a fetch in progress, or what a killed one left."""
    return cache_folder() / "fetching"


def installed(name: str) -> Path | None:
    folder = corpora_folder() / name
    return folder if folder.is_dir() else None


def damage(name: str) -> str | None:
    """What has happened to an installed corpus since, if anything."""
    folder, corpus = corpora_folder() / name, CORPORA[name]
    try:
        if fault := corpus.fault(folder):
            return fault
        note = _note(name)
        changed = note.exists() and not corpus.summary(folder).startswith(note.read_bytes())
    except OSError as error:
        return f"it can't be read ({error.strerror})"
    return "its files have changed" if changed else None


def install(name: str, copy: Path, workspace: Path) -> None:
    """Take a corpus from a folder or a zip file, replacing any that is installed."""
    staging, corpus = _new_folder(workspace), CORPORA[name]
    staged = staging / name
    report(f"Copying {corpus.title} into the cache")
    if copy.is_dir():
        _copy(copy, staged)
    else:
        try:
            shutil.unpack_archive(copy, staging, "zip")
        except (shutil.ReadError, *ZIP_ERRORS):
            raise WsdError(f"{copy} is damaged") from None
    if fault := corpus.fault(staged):
        raise WsdError(f"{copy} can't be used: {fault}")
    # Anyone may read, so that a class can share it. NLTK refuses what others may write.
    for folder, _, files in os.walk(staged):
        Path(folder).chmod(0o755)
        for file in files:
            Path(folder, file).chmod(0o644)
    corpora_folder().mkdir(0o755, exist_ok=True)
    if earlier := installed(name):
        earlier.rename(staging / "replaced")
    _note(name).write_bytes(corpus.summary(staged))
    staged.rename(corpora_folder() / name)


@contextmanager
def workspace() -> Iterator[Path]:
    """The sole right to fetch, and a folder that is gone afterwards."""
    cache_folder().mkdir(parents=True, exist_ok=True)
    lock = _lock()
    if not _acquired(lock):
        report("Waiting for another wsd, which is fetching the data")
        lock.acquire()
    try:
        _clear()
        fetching_folder().mkdir(exist_ok=True)
        yield _new_folder(fetching_folder())
    finally:
        _clear()
        lock.release()


def abandoned() -> bool:
    """Whether a fetch left files behind and is no longer running."""
    with _idle() as idle:
        return idle


def sweep() -> None:
    with _idle() as idle:
        if idle:
            _clear()


@contextmanager
def _idle() -> Iterator[bool]:
    lock = None
    with suppress(OSError):  # A read-only cache is its owner's to tidy.
        if fetching_folder().exists() and _acquired(free := _lock()):
            lock = free
    try:
        yield lock is not None
    finally:
        if lock:
            lock.release()


def _lock() -> "BaseFileLock":
    from filelock import FileLock

    return FileLock(cache_folder() / "fetching.lock")


def _acquired(lock: "BaseFileLock") -> bool:
    try:
        lock.acquire(blocking=False)
    except TimeoutError:
        return False
    return True


def _clear() -> None:
    shutil.rmtree(fetching_folder(), ignore_errors=True)


def _new_folder(parent: Path) -> Path:
    """Not `mkdtemp`: on Windows, what is moved out of its folders stays closed to other users."""
    folder = parent / os.urandom(4).hex()
    folder.mkdir(0o755)
    return folder


def _copy(source: Path, target: Path) -> None:
    """Not `copytree`, which goes on when the disk is full, and copies read-only modes."""
    target.mkdir()
    for each in source.iterdir():
        (_copy if each.is_dir() else shutil.copyfile)(each, target / each.name)


def _note(name: str) -> Path:
    return corpora_folder() / f"{name}.size"
