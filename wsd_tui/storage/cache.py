"""Compiled tables on disk: built once, under a lock, and again if stale or damaged."""

import hashlib
import re
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from wsd_tui.core.progress import report
from wsd_tui.core.tables import Cache, Tables, memory_cache
from wsd_tui.storage.atomic import partials
from wsd_tui.storage.folders import cache_folder
from wsd_tui.storage.table_file import read_tables, write_tables

# Why each file that this process compiled but could not save went unsaved.
unsaved: dict[Path, str] = {}


def compiled_folder() -> Path:
    return cache_folder() / "compiled"


def disk_cache(owner: str, fingerprint: str, folder: Path | None = None) -> Cache:
    """The cache of everything worked out from one lexicon or corpus."""
    digest = hashlib.sha256(fingerprint.encode(errors="replace")).hexdigest()[:12]
    home = folder or compiled_folder() / f"{_file_name(owner)}-{digest}"
    opened = memory_cache()

    def cached(name: str, build: Callable[[], Tables]) -> Tables:
        path = home / f"{_file_name(name)}.tables"
        label = f"Compiling {owner}: {name.rpartition('-')[0] or name}"
        return opened(name, lambda: read_tables(path) or _compile(path, build, label))

    return cached


def table_files() -> list[Path]:
    return sorted(compiled_folder().glob("*/*.tables"))


def damaged_tables() -> list[Path]:
    """Sums every file, so it finds damage that left the size and the date alone."""
    return [
        each for each in table_files() if read_tables(each, verify=True) is None and each.exists()
    ]


def _file_name(name: str) -> str:
    return re.sub(r"[^\w.+=-]+", "_", name, flags=re.ASCII)[:120]


def _compile(path: Path, build: Callable[[], Tables], label: str) -> Tables:
    from filelock import FileLock

    report(label)
    lock = FileLock(path.with_suffix(".lock"))
    # A read-only or full cache only costs time: the tables then stay in memory.
    with suppress(OSError):
        path.parent.mkdir(parents=True, exist_ok=True)
        lock.acquire()
    try:
        if tables := read_tables(path):
            return tables
        tables = build()
        try:
            for abandoned in partials(path):  # Only the lock's holder writes.
                abandoned.unlink()
            path.parent.mkdir(parents=True, exist_ok=True)
            write_tables(path, tables)
        except OSError as error:
            unsaved[path] = error.strerror or str(error)
        return read_tables(path) or tables
    finally:
        lock.release()
        report("")
