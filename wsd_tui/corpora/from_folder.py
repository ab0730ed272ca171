"""Corpora that are on this machine already, as folders or zip files."""

from collections.abc import Generator, Iterable
from contextlib import suppress
from pathlib import Path

# A corpus's name, and a folder or zip file that may hold it.
Copies = Generator[tuple[str, Path], None, None]


def search_path() -> list[Path]:
    import nltk.data

    return [Path(folder) for folder in nltk.data.path if isinstance(folder, str | Path)]


def copies_in(roots: Iterable[Path], names: Iterable[str]) -> Copies:
    """Each root is an `nltk_data` folder, another machine's cache, or holds the corpora itself."""
    folders = [folder for root in roots for folder in (root / "corpora", root)]
    for name in names:
        for copy in (folder / file for folder in folders for file in (name, f"{name}.zip")):
            with suppress(PermissionError):
                if copy.exists():
                    yield name, copy
