"""Compiled copies of a user's own lexicons hold their text, and the cache may be shared.

So these are kept in the user's data folder, where only the user can read them.
"""

import hashlib
import os
import shutil
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from wsd_tui.core.tables import Cache, memory_cache
from wsd_tui.storage.cache import disk_cache
from wsd_tui.storage.folders import data_folder

MOST_KEPT = 8


def private_folder() -> Path:
    return data_folder() / "compiled-lexicons"


def private_cache(origin: str, name: str, fingerprint: str) -> Cache:
    """Only the newest edition from each origin is kept, and only for the origins used last."""
    folder = private_folder() / digest(origin) / digest(fingerprint)
    try:
        data_folder().mkdir(0o700, parents=True, exist_ok=True)
        private_folder().mkdir(0o700, exist_ok=True)
        folder.mkdir(parents=True, exist_ok=True)
        os.utime(folder.parent)
    except OSError:
        return memory_cache()
    with suppress(OSError):
        _remove(edition for edition in folder.parent.iterdir() if edition != folder)
        origins = sorted(private_folder().iterdir(), key=lambda each: each.stat().st_mtime)
        _remove(each for each in origins[:-MOST_KEPT] if each != folder.parent)
    return disk_cache(name, fingerprint, folder)


def digest(text: str) -> str:
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()[:12]


def _remove(folders: Iterable[Path]) -> None:
    for folder in folders:
        shutil.rmtree(folder, ignore_errors=True)
