"""Shipped facts about English usage, counted by `training.tagger.usage`."""

from functools import cache
from importlib.resources import files

import msgspec

USAGE = files("wsd_tui.text") / "data" / "usage.json"


class Usage(msgspec.Struct, frozen=True):
    # For each shape of multiword: how often a lemma's words occur so, and are tagged as it.
    multiwords: dict[str, dict[str, tuple[int, int]]] = {}
    first_names: frozenset[str] = frozenset()


@cache
def shipped_usage() -> Usage:
    return msgspec.json.decode(USAGE.read_bytes(), type=Usage)
