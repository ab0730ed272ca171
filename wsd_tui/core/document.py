"""A text, ready to be disambiguated."""

from bisect import bisect_left
from collections.abc import Iterable, Iterator, Sequence
from operator import attrgetter

from msgspec import Struct, structs

from wsd_tui.core.lexicon import Pos, Sense
from wsd_tui.core.terms import STOP_WORDS

Span = tuple[int, int]

# The Universal Dependencies tags.
TAGS = (
    *("NOUN", "PROPN", "VERB", "ADJ", "ADV", "AUX", "ADP", "DET", "PRON", "NUM"),
    *("CCONJ", "SCONJ", "PART", "INTJ", "SYM", "PUNCT", "X"),
)
POS_OF_TAG: dict[str, Pos] = {"NOUN": "n", "PROPN": "n", "VERB": "v", "ADJ": "a", "ADV": "r"}
TAG_OF_POS: dict[Pos, str] = {"n": "NOUN", "v": "VERB", "a": "ADJ", "r": "ADV"}


class Token(Struct, frozen=True, gc=False):
    text: str
    start: int
    end: int
    tag: str  # one of TAGS
    lemma: str  # folded
    sentence: int


class Reading(Struct, frozen=True, gc=False):
    """One way to take a target: these tokens, as this lemma and part of speech."""

    lemma: str
    pos: Pos
    first: int
    last: int
    senses: tuple[Sense, ...]
    particle: int | None = None  # the token of a split phrasal verb's particle
    weight: float = 1.0  # how likely the reading is from form and tags alone


class Target(Struct, frozen=True, gc=False):
    """A word or multiword whose sense is in question."""

    token: int  # its head
    readings: tuple[Reading, ...]  # best first
    candidates: tuple[Sense, ...]  # every reading's senses, in the same order
    parts: tuple["Target", ...] = ()  # a multiword's content words, each taken alone
    id: str | None = None
    marked: bool = False
    rival: str | None = None  # a sense key to explain the winner against, for "why not?"

    @classmethod
    def of(
        cls,
        token: int,
        readings: Sequence[Reading],
        parts: Sequence["Target"] = (),
        id: str | None = None,
        marked: bool = False,
    ) -> "Target":
        candidates = sum((reading.senses for reading in readings), ())
        if len(readings) > 1 and len({sense.key for sense in candidates}) < len(candidates):
            return cls.of(token, list(_without_repeats(readings)), parts, id, marked)
        return cls(token, tuple(readings), candidates, tuple(parts), id, marked)

    @property
    def lemma(self) -> str:
        return self.readings[0].lemma

    @property
    def pos(self) -> Pos:
        return self.readings[0].pos

    @property
    def tokens(self) -> range:
        """The tokens of its best reading."""
        return range(self.readings[0].first, self.readings[0].last + 1)

    def reading_of(self, sense: Sense) -> Reading:
        return next(reading for reading in self.readings if sense in reading.senses)


def _without_repeats(readings: Iterable[Reading]) -> Iterator[Reading]:
    """A glossary's sense may belong to every part of speech, and must not tie with itself."""
    seen: set[str] = set()
    for reading in readings:
        fresh = {sense.key: sense for sense in reading.senses if sense.key not in seen}
        seen.update(fresh)
        if fresh:
            yield structs.replace(reading, senses=tuple(fresh.values()))


class Skipped(Struct, frozen=True, gc=False):
    """A word that gets no sense, and why."""

    start: int
    end: int
    reason: str


class Document(Struct, frozen=True):
    """`words` is the context, and `targets` are the questions, so asking less changes no answer."""

    text: str
    tokens: tuple[Token, ...]
    sentences: tuple[range, ...]  # each one's tokens
    words: tuple[Target, ...]  # all that the lexicon has, in order and never overlapping
    targets: tuple[Target, ...]  # words, and parts of multiwords
    skipped: tuple[Skipped, ...] = ()
    id: str | None = None

    def asking(self, targets: Iterable[Target]) -> "Document":
        return structs.replace(self, targets=tuple(targets))

    def span(self, place: Target | Reading) -> Span:
        """The characters of a reading, or of a target's best reading."""
        reading = place.readings[0] if isinstance(place, Target) else place
        return self.tokens[reading.first].start, self.tokens[reading.last].end

    def sentence(self, target: Target, reach: int = 100) -> range:
        """The tokens of a target's sentence; of a very long one, `reach` on each side."""
        whole = self.sentences[self.tokens[target.token].sentence]
        return range(
            max(whole.start, target.token - reach), min(whole.stop, target.token + reach + 1)
        )

    def neighbours(self, target: Target, count: int, within: range | None = None) -> list[Target]:
        """Up to `count` words on each side of a target, by default in its own sentence."""
        within = within or self.sentence(target)
        middle = bisect_left(self.words, target.token, key=attrgetter("token"))
        others = [
            word
            for word in self.words[max(0, middle - count - 1) : middle + count + 1]
            if word.token in within and target.token not in word.tokens
        ]
        split = bisect_left(others, target.token, key=attrgetter("token"))
        return others[max(0, split - count) : split + count]


class Labelled(Struct, frozen=True):
    """A document with the right answers: for each target, the sense keys that count as right."""

    document: Document
    gold: tuple[tuple[str, ...], ...]


def head_of(words: Sequence[str], pos: Pos) -> int:
    """Which word of a multiword stands for it: a verb's first, or else the last content word."""
    if pos == "v":
        return 0
    content = [index for index, word in enumerate(words) if word.lower() not in STOP_WORDS]
    return content[-1] if content else len(words) - 1
