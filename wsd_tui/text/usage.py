"""Shipped facts about English usage, counted by `training.tagger.usage`."""

from functools import cache
from importlib.resources import files

import msgspec

USAGE = files("wsd_tui.text") / "data" / "usage.json"
_PRIOR_STRENGTH = 2  # A shape's rate counts as this many occurrences of each multiword.


class Usage(msgspec.Struct, frozen=True):
    # For each shape of multiword: how often a rare one's words are meant as one.
    rates: dict[str, float] = {}
    # By "shape lemma pos": how often its words occur in SemCor, and how often they are meant so.
    multiwords: dict[str, tuple[int, int]] = {}
    intransitive: frozenset[str] = frozenset()
    first_names: frozenset[str] = frozenset()

    def chance(self, shape: str, lemma: str, pos: str) -> float:
        seen, meant = self.multiwords.get(f"{shape} {lemma} {pos}", (0, 0))
        return (meant + _PRIOR_STRENGTH * self.rates.get(shape, 0.6)) / (seen + _PRIOR_STRENGTH)


@cache
def shipped_usage() -> Usage:
    return msgspec.json.decode(USAGE.read_bytes(), type=Usage)
