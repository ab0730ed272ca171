"""Finds a public corpus, fetching it on first use."""

from importlib.resources.abc import Traversable

from wsd_tui.storage.folders import cache_folder


def corpus(name: str) -> Traversable:
    """The folder of an NLTK corpus, which may lie inside a zip file."""
    return cache_folder() / "corpora" / name
