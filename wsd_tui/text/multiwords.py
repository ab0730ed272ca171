"""Finds the lexicon's multiwords in a sentence, and says how likely each is to be meant."""

from collections.abc import Iterator, Sequence
from functools import lru_cache

from msgspec import Struct

from wsd_tui.core.document import Reading, Span, head_of
from wsd_tui.core.lexicon import POS_NAMES, Lexicon, Pos
from wsd_tui.text.lemmas import Lemma, filed_as
from wsd_tui.text.names import is_instance
from wsd_tui.text.tags import TAGS_OF_POS
from wsd_tui.text.tokens import HYPHENS
from wsd_tui.text.usage import shipped_usage
from wsd_tui.text.words import Word

_LONGEST, _LONGEST_OBJECT = 9, 5
_PARTICLES = """
about across along apart around aside away back by down forward in off on out over round through
together up
"""
PARTICLES = frozenset(_PARTICLES.split())
_POSSESSIVES = ("'s", "'")
_OBJECT_TAGS = frozenset(["NOUN", "PROPN", "PRON", "DET", "ADJ", "NUM"])
_VERBAL = TAGS_OF_POS["v"]
_NOMINAL = ("noun", "plural", "name")
_FINITE = ("verb", "verb-s", "past", "auxiliary", "modal")
# Being in the lexicon is itself a sign that tags which speak against a multiword are wrong.
_LEAST_FIT = 0.1
_MISFIT = 0.25


class Match(Struct, frozen=True, gc=False):
    reading: Reading
    head: int
    shape: str  # such as "particle": multiwords of one shape are meant about as often
    fit: float  # how well the tags suit it

    @property
    def tokens(self) -> list[int]:
        reading = self.reading
        extra = [] if reading.particle is None else [reading.particle]
        return [*range(reading.first, reading.last + 1), *extra]


class Matcher:
    def __init__(
        self, lexicon: Lexicon, texts: Sequence[str], spans: Sequence[Span], words: Sequence[Word]
    ) -> None:
        self._lexicon, self._texts, self._spans, self._words = lexicon, texts, spans, words

    def matches(self, sentence: range) -> Iterator[Match]:
        """Every multiword that the words could make, overlapping or not."""
        words = self._words
        for first in sentence[:-1]:
            word = words[first]
            possessive = self._has_possessive(first, sentence)
            for prefix, needs in word.spellings[:1] if possessive else word.openings:
                yield from self._extend(prefix, needs, first, first, sentence)
                if needs != "n" and word.guess.is_verbal:
                    yield from self._split(prefix, first, sentence)

    def _extend(
        self, prefix: str, needs: Pos | None, first: int, last: int, sentence: range
    ) -> Iterator[Match]:
        """`needs` is the part of speech that an ending met so far commits the whole to."""
        if last + 1 >= sentence.stop or last - first >= _LONGEST:
            return
        last += 1
        following, joiner = self._words[last], "_"
        if self._spans[last - 1][1] == self._spans[last][0]:
            if following.form in _POSSESSIVES:
                joiner = ""
            elif following.form in HYPHENS and last + 1 < sentence.stop:
                last += 1
            else:
                return
        for spelling, ending in self._words[last].spellings:
            if ending is None or (ending == "n" and needs is None):
                phrase = prefix + joiner + spelling
                goes_on = self._lexicon.continues(phrase)
                for lemma in _lemmas(self._lexicon, phrase) if goes_on else ():
                    if (needs or ending) in (None, lemma.pos):
                        yield self._match(lemma, first, last)
                if goes_on or self._has_possessive(last, sentence):
                    yield from self._extend(phrase, needs or ending, first, last, sentence)

    def _has_possessive(self, token: int, sentence: range) -> bool:
        words = self._words
        follows = token + 1 < sentence.stop and words[token + 1].form in _POSSESSIVES
        return follows and words[token].form not in _POSSESSIVES

    def _split(self, verb: str, first: int, sentence: range) -> Iterator[Match]:
        """A particle after the verb's object."""
        for token in range(first + 1, min(sentence.stop, first + _LONGEST_OBJECT + 2)):
            word = self._words[token]
            if token > first + 1 and word.form in PARTICLES:
                for lemma in _lemmas(self._lexicon, f"{verb}_{word.form}"):
                    if lemma.pos == "v":
                        fit = self._words[first].guess.chance(_VERBAL) * _as_particle(word)
                        weight = shipped_usage().chance("split", lemma.lemma, "v") * fit
                        reading = Reading(
                            lemma.lemma, "v", first, first, lemma.common, token, weight
                        )
                        yield Match(reading, first, "split", fit)
            if word.tag not in _OBJECT_TAGS and word.form not in ("'s", "back", "right", "all"):
                return

    def _match(self, lemma: Lemma, first: int, last: int) -> Match:
        words, texts = self._words[first : last + 1], self._texts[first : last + 1]
        head = head_of([word.form for word in words], lemma.pos)
        named = any(word.guess.best == "name" for word in words)
        if lemma.pos == "v":
            shape, fit = _verb_shape(words), self._verb_fit(words, last)
        else:
            shape, fit = _other_shape(lemma, words), self._other_fit(lemma, words, head, last)
        if "-" in lemma.lemma and len(words) == 2:
            shape = "hyphenated"  # "well known" for "well-known"
        elif "_one" in lemma.lemma and not any(word.form.startswith("one") for word in words):
            shape = "pronoun"  # "made up her mind" for "make up one's mind"
        if not lemma.common and not named and not texts[head].istitle():
            # "the hill" is not the Hill, and "a white house" is not the White House.
            may_be = shape == "compound" and not self._is_one_of_many(lemma, first, last)
            fit *= _MISFIT if may_be else 0
        senses = lemma.senses(as_name=named and not texts[head].islower())
        weight = shipped_usage().chance(shape, lemma.lemma, lemma.pos) * fit
        reading = Reading(lemma.lemma, lemma.pos, first, last, senses, None, weight)
        return Match(reading, first + head, shape, fit)

    def _verb_fit(self, words: Sequence[Word], last: int) -> float:
        fit = min(1.0, words[0].guess.chance(_VERBAL))
        if words[-1].form == "to":  # In "went to see", it belongs to the next verb.
            return fit * (1 - words[-1].guess.chance(["marker"]))
        if len(words) == 2 and not words[1].is_content and words[1].tag != "ADP":
            return fit * _MISFIT
        return fit * _MISFIT if self._leans_on_next(last) else fit

    def _other_fit(self, lemma: Lemma, words: Sequence[Word], head: int, last: int) -> float:
        fit = 1 - words[0].guess.chance(_FINITE)
        if lemma.pos == "n":
            fit *= words[head].guess.chance(_NOMINAL)
        elif words[-1].is_content:
            fit *= 1 - words[-1].guess.chance(_FINITE)
        fit = _LEAST_FIT + (1 - _LEAST_FIT) * min(max(fit, 0), 1)
        # What ends in a preposition, or in "in short trousers", has cut a phrase in two.
        cut = words[-1].guess.best == "preposition" or (
            lemma.pos == "r" and self._leans_on_next(last)
        )
        return fit * _MISFIT if cut else fit

    def _is_one_of_many(self, name: Lemma, first: int, last: int) -> bool:
        """Whether "a" stands before what there is only one of."""
        indefinite = first > 0 and self._words[first - 1].form in ("a", "an")
        unique = (is_instance(self._lexicon, sense) for sense in name.proper)
        return indefinite and not self._leans_on_next(last) and any(unique)

    def _leans_on_next(self, token: int) -> bool:
        tags = [word.tag for word in self._words[token : token + 2]]
        return tags in (["ADJ", "NOUN"], ["NOUN", "NOUN"], ["DET", "NOUN"])


def _verb_shape(words: Sequence[Word]) -> str:
    if len(words) > 2 or (words[1].is_content and words[1].form not in PARTICLES):
        return "idiom"  # take place
    return "particle" if _as_particle(words[1]) > 0.5 else "preposition"  # take off; look after


def _other_shape(lemma: Lemma, words: Sequence[Word]) -> str:
    if lemma.pos == "n" and words[0].is_content and words[-1].is_content:
        return "compound"  # hot dog
    return "phrase"  # at all


def _as_particle(word: Word) -> float:
    return min(1.0, word.guess.chance(["particle", "adverb"]))


@lru_cache(1 << 13)
def _lemmas(lexicon: Lexicon, phrase: str) -> tuple[Lemma, ...]:
    """The lemmas that a phrase is, spelt with spaces or else with hyphens."""
    found: dict[Pos, Lemma] = {}
    for spelling in (phrase, phrase.replace("_", "-"), phrase.replace("_", "-", 1)):
        for pos in POS_NAMES:
            if pos not in found and lexicon.senses(spelling, pos):
                found[pos] = filed_as(lexicon, spelling, pos)
    return tuple(found.values())
