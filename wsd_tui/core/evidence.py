"""Why an algorithm chose as it did, as plain data.

A record's `total` is what it adds to the score of `sense`, less that of `against` if given.
For an additive algorithm the totals leave no remainder.
"""

from collections.abc import Iterable
from math import fsum

from msgspec import Struct

from wsd_tui.core.document import Span


class _Record(Struct, frozen=True, gc=False, kw_only=True, omit_defaults=True, tag_field="kind"):
    sense: str | None = None  # the key of the candidate that it speaks for
    against: str | None = None  # the key of the candidate that it is measured against


class Match(Struct, frozen=True, gc=False):
    term: str
    weight: float
    in_text: tuple[Span, ...]
    in_gloss: tuple[Span, ...]


class Overlap(_Record, frozen=True, tag="overlap"):
    """Words that a gloss shares with the input, or with the `other` text if there is one."""

    gloss: str
    matches: tuple[Match, ...]
    source: str = ""  # where the gloss is from, if not the sense itself: "hypernym slope.n.01"
    other: str | None = None
    other_source: str = ""

    @property
    def total(self) -> float:
        return fsum(match.weight for match in self.matches)


class Contribution(Struct, frozen=True, gc=False, omit_defaults=True):
    label: str
    weight: float
    span: Span | None = None  # the input's word behind it


class Features(_Record, frozen=True, tag="features"):
    """Signed contributions."""

    contributions: tuple[Contribution, ...]
    caption: str = ""  # what the figures measure

    @property
    def total(self) -> float:
        return fsum(contribution.weight for contribution in self.contributions)


class Step(Struct, frozen=True, gc=False, omit_defaults=True):
    name: str  # a concept's name
    word: str  # and a word for it that people can read
    relation: str = ""  # how it is reached from the step before


class Path(_Record, frozen=True, tag="path"):
    """A walk from the candidate to a sense of a context word."""

    steps: tuple[Step, ...]
    weight: float
    ancestor: str | None = None  # the name of the step where a walk up turns down
    span: Span | None = None  # the context word

    @property
    def total(self) -> float:
        return self.weight


class Example(Struct, frozen=True, gc=False, omit_defaults=True):
    text: str
    span: Span  # the tagged word in `text`
    sense: str
    similarity: float | None = None
    weight: float = 0.0
    source: str = ""


class Examples(_Record, frozen=True, tag="examples"):
    """Tagged sentences, or other occurrences, that resemble the target's."""

    examples: tuple[Example, ...]
    caption: str = ""

    @property
    def total(self) -> float:
        return fsum(example.weight for example in self.examples)


class Note(_Record, frozen=True, tag="note"):
    """A rule or a reason, in a sentence."""

    text: str
    weight: float = 0.0

    @property
    def total(self) -> float:
        return self.weight


Evidence = Overlap | Features | Path | Examples | Note


def totals(evidence: Iterable[Evidence]) -> dict[tuple[str, str | None], float]:
    """The evidence summed for each (sense, against)."""
    sums: dict[tuple[str, str | None], float] = {}
    for record in evidence:
        if record.sense is not None:
            pair = (record.sense, record.against)
            sums[pair] = sums.get(pair, 0.0) + record.total
    return sums
