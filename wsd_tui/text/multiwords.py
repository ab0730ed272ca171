"""Finds the lexicon's multiwords in a sentence, and says how likely each is to be meant."""

from collections.abc import Iterator, Sequence
from functools import lru_cache

from msgspec import Struct

from wsd_tui.core.document import Reading, Span, head_of
from wsd_tui.core.lexicon import POS_NAMES, Lexicon, Pos
from wsd_tui.text.tags import TAGS_OF_POS
from wsd_tui.text.tokens import HYPHENS
from wsd_tui.text.usage import shipped_usage
from wsd_tui.text.words import Word, proper_senses

# How often the words of a multiword are meant as one, by its shape, until SemCor knows better.
PRIORS = {
    "compound": 0.85,  # hot dog
    "phrase": 0.55,  # at all
    "particle": 0.85,  # take off
    "split": 0.75,  # take it off
    "preposition": 0.25,  # look after
    "idiom": 0.6,  # take place
}
_PRIOR_STRENGTH = 2  # A shape's prior counts as this many occurrences.
_LONGEST, _LONGEST_OBJECT = 9, 5
_PARTICLES = "about across along apart around aside away back by down forward in off on out over"
PARTICLES = frozenset([*_PARTICLES.split(), "round", "through", "together", "up"])
_STAND_INS = {
    **dict.fromkeys(("my", "your", "his", "her", "its", "our", "their"), "one's"),
    **dict.fromkeys(("myself", "yourself", "himself", "herself", "itself"), "oneself"),
    **dict.fromkeys(("ourselves", "yourselves", "themselves"), "oneself"),
}
_OBJECT_TAGS = frozenset(["NOUN", "PROPN", "PRON", "DET", "ADJ", "NUM"])
_NOMINAL = ("noun", "plural", "name")
_FINITE = ("verb", "verb-s", "past", "auxiliary", "modal")


class Match(Struct, frozen=True, gc=False):
    reading: Reading
    head: int
    shape: str  # one of PRIORS
    fit: float  # how well the tags suit it

    @property
    def tokens(self) -> list[int]:
        reading = self.reading
        extra = [] if reading.particle is None else [reading.particle]
        return [*range(reading.first, reading.last + 1), *extra]


class Matcher:
    def __init__(
        self, lexicon: Lexicon, text: str, spans: Sequence[Span], words: Sequence[Word]
    ) -> None:
        self._lexicon, self._text, self._spans, self._words = lexicon, text, spans, words

    def matches(self, sentence: range) -> Iterator[Match]:
        """Every multiword that the words could make, overlapping or not."""
        for first in sentence:
            word = self._words[first]
            if word.tag == "PUNCT":
                continue
            for form, pos in _forms(word):
                if _continues(self._lexicon, form) or self._joiner(first, sentence) == "":
                    yield from self._extend(form, pos, first, first, sentence)
                    if pos == "v" or (pos is None and word.guess.chance(TAGS_OF_POS["v"])):
                        yield from self._split(form, first, sentence)

    def _extend(
        self, prefix: str, needs: Pos | None, first: int, last: int, sentence: range
    ) -> Iterator[Match]:
        """`needs` is the part of speech that an ending met so far commits the whole to."""
        joiner = self._joiner(last, sentence)
        if joiner is None or last - first >= _LONGEST:
            return
        if joiner and not _continues(self._lexicon, prefix):
            return
        last += 2 if joiner == "-" else 1
        for form, pos in _forms(self._words[last]):
            if pos is None or (pos == "n" and needs is None):
                lemma = f"{prefix}{'_' if joiner else ''}{form}"
                for each in _parts_of_speech(self._lexicon, lemma):
                    if (needs or pos or each) == each:
                        yield self._match(lemma, each, first, last)
                yield from self._extend(lemma, needs or pos, first, last, sentence)

    def _joiner(self, token: int, sentence: range) -> str | None:
        """What ties a token to the next word: a space, a hyphen, or nothing before `'s`."""
        if token + 1 >= sentence.stop:
            return None
        touching = self._spans[token][1] == self._spans[token + 1][0]
        following = self._words[token + 1]
        if not touching:
            return None if following.tag == "PUNCT" else " "
        if following.form in ("'s", "'"):
            return ""
        return "-" if following.form in HYPHENS and token + 2 < sentence.stop else None

    def _match(self, lemma: str, pos: Pos, first: int, last: int) -> Match:
        words = self._words[first : last + 1]
        head = first + head_of([word.form for word in words], pos)
        if pos == "v":
            shape = _verb_shape(words)
            fit = words[0].guess.chance(TAGS_OF_POS["v"])
            if words[1].form == "to":  # In "went to see", it belongs to the next verb.
                fit *= words[1].guess.chance(["preposition"]) if len(words) == 2 else 1
            elif shape == "idiom" and self._modifies_next(last):
                fit *= 0.3
        elif pos == "n":
            shape = "compound" if words[0].options or words[0].tag == "PROPN" else "phrase"
            fit = self._words[head].guess.chance(_NOMINAL) * (1 - words[0].guess.chance(_FINITE))
            fit = 0.1 + 0.9 * fit  # Being in the lexicon is itself a sign that the tags are wrong.
            start, end = self._spans[first][0], self._spans[last][1]
            senses = self._lexicon.senses(lemma, pos)
            if self._text[start:end].islower() and proper_senses(self._lexicon, senses) == senses:
                fit *= 0.9 if any(word.guess.best == "name" for word in words) else 0.3
        else:
            shape = "phrase"
            fit = 0.3 if pos == "r" and self._modifies_next(last) else 1.0
        return self._weighed(lemma, pos, first, last, None, head, shape, fit)

    def _modifies_next(self, token: int) -> bool:
        """Whether a word leans on a noun after it, as in "in short trousers"."""
        tags = [word.tag for word in self._words[token : token + 2]]
        return tags in (["ADJ", "NOUN"], ["NOUN", "NOUN"], ["DET", "NOUN"])

    def _split(self, verb: str, first: int, sentence: range) -> Iterator[Match]:
        """A particle after the verb's object."""
        for token in range(first + 1, min(sentence.stop, first + _LONGEST_OBJECT + 2)):
            word = self._words[token]
            if token > first + 1 and word.form in PARTICLES:
                lemma = f"{verb}_{word.form}"
                if self._lexicon.senses(lemma, "v"):
                    fit = self._words[first].guess.chance(TAGS_OF_POS["v"]) * _as_particle(word)
                    yield self._weighed(lemma, "v", first, first, token, first, "split", fit)
            if word.tag not in _OBJECT_TAGS and word.form not in ("'s", "back", "right", "all"):
                return

    def _weighed(
        self, lemma: str, pos: Pos, first: int, last: int, particle: int | None,
        head: int, shape: str, fit: float,
    ) -> Match:  # fmt: skip
        seen, tagged = shipped_usage().multiwords.get(shape, {}).get(f"{lemma} {pos}", (0, 0))
        chance = (tagged + _PRIOR_STRENGTH * PRIORS[shape]) / (seen + _PRIOR_STRENGTH)
        senses = self._lexicon.senses(lemma, pos)
        weight = round(chance * min(fit, 1), 4)
        return Match(Reading(lemma, pos, first, last, senses, particle, weight), head, shape, fit)


def _verb_shape(words: Sequence[Word]) -> str:
    if len(words) > 2 or (words[1].options and words[1].form not in PARTICLES):
        return "idiom"
    return "particle" if _as_particle(words[1]) > 0.5 else "preposition"


def _as_particle(word: Word) -> float:
    return word.guess.chance(["particle", "adverb"])


def _forms(word: Word) -> Iterator[tuple[str, Pos | None]]:
    """How a word may be spelt inside a lemma, each with the part of speech that it then has."""
    yield word.form, None
    for base in word.bases:
        yield base
    if word.form in _STAND_INS:
        yield _STAND_INS[word.form], None


@lru_cache(1 << 15)
def _continues(lexicon: Lexicon, prefix: str) -> bool:
    return lexicon.continues(prefix)


@lru_cache(1 << 15)
def _parts_of_speech(lexicon: Lexicon, lemma: str) -> tuple[Pos, ...]:
    return tuple([pos for pos in POS_NAMES if lexicon.senses(lemma, pos)])
