"""The answer for one document. These records are also its JSON form."""

from collections.abc import Iterator
from typing import Any

from msgspec import Struct

from wsd_tui.core.decision import Status
from wsd_tui.core.document import Skipped, Span
from wsd_tui.core.evidence import Evidence
from wsd_tui.core.lexicon import Pos

SCHEMA = 1


class Score(Struct, frozen=True, gc=False, omit_defaults=True):
    key: str
    score: float
    probability: float | None = None


class Result(Struct, frozen=True, gc=False):
    """One algorithm's answer for one word."""

    algorithm: str
    family: str
    status: Status
    key: str | None
    reason: str
    scores: tuple[Score, ...]  # best first
    evidence: tuple[Evidence, ...]


class Candidate(Struct, frozen=True, gc=False):
    key: str
    name: str
    lemma: str
    pos: Pos
    gloss: str
    supersense: str
    near: bool  # so close in meaning to the verdict that choosing it is a near miss


class Alternative(Struct, frozen=True, gc=False):
    """A second reading that the verdict's source finds nearly as likely."""

    key: str
    name: str
    gloss: str
    confidence: float
    near: bool


class Verdict(Struct, frozen=True, gc=False, omit_defaults=True):
    key: str
    name: str
    gloss: str
    status: Status  # chosen or fallback
    confidence: float | None  # only if calibrated
    supersense: str
    source: str | None  # the algorithm; None if none answered
    alternative: Alternative | None = None
    annotations: tuple[str, ...] = ()


class Agreement(Struct, frozen=True, gc=False):
    """How many families of algorithms found a sense, and how they stand to the verdict."""

    agree: int
    near: int
    families: int


class Word(Struct, frozen=True, gc=False, omit_defaults=True):
    start: int
    end: int
    text: str
    lemma: str
    pos: Pos
    verdict: Verdict
    id: str | None = None
    marked: bool = False
    particle: Span | None = None
    parts: tuple["Word", ...] = ()
    agreement: Agreement | None = None
    candidates: tuple[Candidate, ...] = ()
    results: tuple[Result, ...] = ()  # most accurate algorithm first

    def result(self, algorithm: str) -> Result | None:
        return next((result for result in self.results if result.algorithm == algorithm), None)

    def candidate(self, key: str | None) -> Candidate | None:
        return next((candidate for candidate in self.candidates if candidate.key == key), None)


class Failure(Struct, frozen=True, gc=False):
    algorithm: str
    message: str
    targets: int


class Comparison(Struct, frozen=True, omit_defaults=True):
    schema: int
    id: Any  # the caller's own
    text: str
    lexicon: str
    settings: dict[str, Any]
    skipped: tuple[Skipped, ...]
    words: tuple[Word, ...]
    errors: tuple[Failure, ...] = ()

    def words_and_parts(self) -> Iterator[Word]:
        for word in self.words:
            yield word
            yield from word.parts
