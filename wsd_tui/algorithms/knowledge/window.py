"""The context of a target: as plain terms, or as other words with senses of their own."""

from bisect import bisect_left
from collections.abc import Callable, Sequence
from operator import attrgetter

from msgspec import Struct

from wsd_tui.core.document import Document, Span, Target, Token
from wsd_tui.core.lexicon import Pos
from wsd_tui.core.terms import STOP_WORDS

# Tokens looked at on each side, so that a long run of function words costs no more than this.
_REACH = 150

Concepts = tuple[int, ...]


class Neighbour(Struct, frozen=True, gc=False):
    """A context word, in its best reading."""

    lemma: str
    pos: Pos
    concepts: Concepts
    span: Span
    tokens: range

    @classmethod
    def of(cls, word: Target, document: Document) -> "Neighbour":
        reading = word.readings[0]
        concepts = tuple([sense.concept for sense in reading.senses])
        return cls(reading.lemma, reading.pos, concepts, document.span(reading), word.tokens)

    @property
    def text(self) -> str:
        return self.lemma.replace("_", " ")

    def distance(self, target: Target) -> int:
        """In tokens; 1 for the word next to the target."""
        return max(1, self.tokens[0] - target.token, target.token - self.tokens[-1])


def is_context_for(target: Target, lemma: str) -> bool:
    """A word's other occurrences would back each of its senses alike, so they say nothing."""
    return lemma not in STOP_WORDS and all(lemma != reading.lemma for reading in target.readings)


def words_within(document: Document, tokens: range) -> Sequence[Target]:
    head = attrgetter("token")
    first, stop = (bisect_left(document.words, n, key=head) for n in (tokens.start, tokens.stop))
    return document.words[first:stop]


class Window(Struct, frozen=True):
    size: int  # on each side
    scope: str

    def neighbours(self, document: Document, target: Target) -> list[Neighbour]:
        """The lexicon's words around a target, nearest first and each once."""
        words = document.neighbours(target, self.size, self._tokens(document, target))
        unique: dict[tuple[str, Pos], Neighbour] = {}
        for word in sorted(words, key=lambda word: abs(word.token - target.token)):
            if is_context_for(target, word.lemma):
                unique.setdefault((word.lemma, word.pos), Neighbour.of(word, document))
        return list(unique.values())

    def terms(
        self, document: Document, target: Target, terms_of: Callable[[Token], tuple[str, ...]]
    ) -> dict[str, list[Token]]:
        """The terms around a target, other than its own, with the tokens that have them."""
        tokens, within = document.tokens, self._tokens(document, target)
        first = min([reading.first for reading in target.readings])
        last = max([reading.last for reading in target.readings])
        found: dict[str, list[Token]] = {}
        for side in (tokens[within.start : first][::-1], tokens[last + 1 : within.stop]):
            room = self.size
            for token in side:
                if terms := terms_of(token):
                    for term in terms:
                        found.setdefault(term, []).append(token)
                    room -= 1
                    if not room:
                        break
        for token in tokens[first : last + 1]:
            for term in terms_of(token):
                found.pop(term, None)
        return found

    def _tokens(self, document: Document, target: Target) -> range:
        if self.scope == "sentence":
            return document.sentence(target, _REACH)
        return range(max(0, target.token - _REACH), target.token + _REACH + 1)
