"""What one token could be, taken alone: its lemmas and parts of speech, weighted."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from functools import lru_cache

from msgspec import Struct

from wsd_tui.core.document import TAG_OF_POS, Reading
from wsd_tui.core.lexicon import POS_NAMES, Lexicon, Pos, Sense
from wsd_tui.core.terms import fold
from wsd_tui.text import reasons
from wsd_tui.text.tags import CONTENT_TAGS, TAGS_OF_POS, UNIVERSAL, Guess
from wsd_tui.text.tokens import ADDRESS, HYPHENS, LONGEST_WORD

DOUBT = 0.03  # A reading less likely than this is dropped.
_CONTENT = 0.4  # A word this likely to be a content word is a target.
_UNSEEN = 0.003  # the chance of a part of speech that the tagger rules out
_WRONG_FORM = 0.02  # the share of a lemma that doesn't fit the tag, such as "fell" for a past tense
_CLITICS = {"'s": "be", "'re": "be", "'m": "be", "m": "be", "re": "be", "'ve": "have", "n't": "not"}
_INFLECTED: tuple[Pos, ...] = ("n", "v")
_SEPARATOR = re.compile(rf"[{HYPHENS}\s]+")

Bases = tuple[tuple[str, Pos], ...]


class Option(Struct, frozen=True, gc=False):
    """A reading that has no place in a text yet."""

    lemma: str
    pos: Pos
    senses: tuple[Sense, ...]
    weight: float

    def at(self, first: int, last: int, particle: int | None = None, share: float = 1) -> Reading:
        weight = round(self.weight * share, 4) or 0.0001
        return Reading(self.lemma, self.pos, first, last, self.senses, particle, weight)


class Word(Struct, frozen=True, gc=False):
    """A word has options or else a reason to be skipped. Punctuation has neither."""

    form: str  # folded
    lemma: str
    tag: str
    guess: Guess
    options: tuple[Option, ...] = ()  # best first
    reason: str | None = None
    bases: Bases = ()  # without its ending, for finding multiwords


@lru_cache(1 << 15)
def read_word(lexicon: Lexicon, text: str, guess: Guess) -> Word:
    """A token as an ordinary word. Whether it is a name depends on its neighbours."""
    form, tag = fold(text), UNIVERSAL[guess.best]
    if not any(map(str.isalnum, text)):
        if tag == "PART" or unicodedata.category(text[0]).startswith("P"):
            return Word(form, form, "PART" if tag == "PART" else "PUNCT", guess)
        return Word(form, form, "SYM", guess, reason=reasons.SYMBOL)
    if not text.isalpha() and ADDRESS.fullmatch(text):
        return Word(form, form, "X", guess, reason=reasons.ADDRESS)
    if not any(map(str.isalpha, text)):
        return Word(form, form, "NUM", guess, reason=reasons.NUMBER)
    if tag not in ("SYM", "PUNCT") and guess.chance(CONTENT_TAGS) < _CONTENT:
        lemma = _CLITICS.get(form, form) if tag == "AUX" or form == "n't" else form
        reason = reasons.OF_TAG.get(guess.best, reasons.FUNCTION_WORD)
        return Word(form, lemma, tag, guess, reason=reason)
    spelling = _CLITICS.get(form, text) if tag == "VERB" else text
    bases = _bases(lexicon, spelling)
    if options := weigh(lexicon, spelling, guess):
        return content_word(form, guess, options, bases)
    tag = "X" if tag in ("SYM", "PUNCT") else tag
    return Word(form, form, tag, guess, (), reasons.NOT_IN_LEXICON, bases)


@lru_cache(1 << 15)
def _bases(lexicon: Lexicon, text: str) -> Bases:
    form = fold(text)
    return tuple(
        (base, pos) for pos in _INFLECTED for base in lexicon.base_forms(form, pos) if base != form
    )


def content_word(form: str, guess: Guess, options: tuple[Option, ...], bases: Bases) -> Word:
    return Word(form, options[0].lemma, TAG_OF_POS[options[0].pos], guess, options, None, bases)


def weigh(lexicon: Lexicon, text: str, guess: Guess, only: Pos | None = None) -> tuple[Option, ...]:
    """The plausible readings of a word or phrase, best first, whatever tag is likeliest."""
    weighed = [
        (_weight(lemmas, lemma, pos, guess), lemma)
        for pos in ([only] if only else POS_NAMES)
        if (lemmas := lemmas_of(lexicon, text, pos))
        for lemma in lemmas
    ]
    weighed.sort(key=lambda pair: -pair[0])
    kept: list[tuple[float, Lemma]] = []
    for weight, lemma in weighed:
        # "ax" and "axe" are one word, so the second adds nothing.
        if not kept or (
            weight >= DOUBT * weighed[0][0]
            and not _concepts([lemma]) <= _concepts(other for _, other in kept)
        ):
            kept.append((weight, lemma))
    total = sum(weight for weight, _ in kept)
    return tuple([Option(k.lemma, k.pos, k.senses, weight / total) for weight, k in kept])


class Lemma(Struct, frozen=True, gc=False):
    lemma: str
    pos: Pos
    senses: tuple[Sense, ...]
    inflected: bool
    frequency: float
    proper: bool  # It is always capitalised, and the text is not.


@lru_cache(1 << 15)
def lemmas_of(lexicon: Lexicon, text: str, pos: Pos) -> tuple[Lemma, ...]:
    """The lexicon's lemmas that some text could be a form of."""
    for spelling in _spellings(text) if len(text) <= LONGEST_WORD else ():
        found = []
        for lemma in lexicon.base_forms(spelling, pos):
            senses = lexicon.senses(lemma, pos)
            proper = proper_senses(lexicon, senses) if text.islower() and pos == "n" else ()
            if proper:
                senses = (*(sense for sense in senses if sense not in proper), *proper)
            uses = sum(sense.count + 0.5 for sense in senses if sense not in proper)
            inflected = lemma != spelling
            found.append(Lemma(lemma, pos, senses, inflected, (uses or 0.5) ** 0.7, not uses))
        if found:
            return tuple(found)
    return ()


def proper_senses(lexicon: Lexicon, senses: Iterable[Sense]) -> tuple[Sense, ...]:
    """The senses in which a word is always capitalised."""
    return tuple([sense for sense in senses if not _has_lower_case(lexicon, sense)])


def _has_lower_case(lexicon: Lexicon, sense: Sense) -> bool:
    words = lexicon.concept(sense.concept).words
    return sense.lemma in words or any(w == w.lower() and fold(w) == sense.lemma for w in words)


def _spellings(text: str) -> Iterator[str]:
    form = fold(text).replace("\u00ad", "")
    yield form
    if not form.isalpha():
        pieces = _SEPARATOR.split(form)
        yield from (joiner.join(pieces) for joiner in ("-", "_", "") if len(pieces) > 1)
        if "." in form:
            yield form.replace(".", "")


def _weight(rivals: tuple[Lemma, ...], lemma: Lemma, pos: Pos, guess: Guess) -> float:
    plain, *endings = TAGS_OF_POS[pos]
    named = guess.chance(["name"]) if pos == "n" else 0
    weight = (guess.chance([plain]) + named + _UNSEEN) * _share(rivals, lemma, inflected=False)
    weight += guess.chance(endings) * _share(rivals, lemma, inflected=True)
    return weight * (0.1 + 0.9 * named if lemma.proper else 1)


def _share(rivals: tuple[Lemma, ...], lemma: Lemma, inflected: bool) -> float:
    """How much of a tag's chance goes to one of the lemmas that the word could have."""

    def claim(rival: Lemma) -> float:
        if rival.proper:
            return _WRONG_FORM * rival.frequency
        # Some lemmas are themselves plural or graded: "glasses", "better".
        if rival.inflected == inflected or (inflected and rival.pos != "v"):
            return rival.frequency
        return _WRONG_FORM * min(other.frequency for other in rivals)

    return claim(lemma) / sum(map(claim, rivals))


def _concepts(lemmas: Iterable[Lemma]) -> set[int]:
    return {sense.concept for lemma in lemmas for sense in lemma.senses}
