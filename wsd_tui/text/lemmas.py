"""The lemmas that a spelling could have, and how each tag's chance is shared among them."""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import TypeVar

from msgspec import Struct, structs

from wsd_tui.core.document import Reading
from wsd_tui.core.lexicon import POS_NAMES, Lexicon, Pos, Sense
from wsd_tui.core.terms import fold
from wsd_tui.text.tags import TAGS_OF_POS, Guess
from wsd_tui.text.tokens import HYPHENS, LONGEST_WORD

DOUBT = 0.04  # A reading this much less likely than the best is dropped.
_UNSEEN = 0.001  # the chance of a part of speech that the tagger rules out
_WRONG_FORM = 0.02  # the claim of a lemma that doesn't fit the tag, such as "fell" for a past tense
_NEAREST = 0.1  # the share of a function tag's chance that goes to the nearest part of speech
_NEAREST_TAGS: dict[Pos, tuple[str, ...]] = {
    "n": ("pronoun", "interjection"),
    "v": ("auxiliary", "modal"),
    "a": ("determiner", "number"),
    "r": ("particle", "preposition", "wh-adverb", "marker"),
}
_SEPARATOR = re.compile(f"[{HYPHENS}]+")


class Option(Struct, frozen=True, gc=False):
    """A reading that has no place in a text yet."""

    lemma: str
    pos: Pos
    senses: tuple[Sense, ...]
    weight: float

    def at(self, first: int, last: int, share: float = 1) -> Reading:
        return Reading(self.lemma, self.pos, first, last, self.senses, None, self.weight * share)


Weighed = TypeVar("Weighed", bound=Option | Reading)


class Lemma(Struct, frozen=True, gc=False):
    lemma: str
    pos: Pos
    common: tuple[Sense, ...]
    proper: tuple[Sense, ...]  # those in which it is always capitalised
    inflected: bool  # whether the spelling is not the lemma itself
    frequency: float  # damped, because the counts are few and old
    plain_share: float = 1  # of the chance that the word has no ending
    inflected_share: float = 1

    def senses(self, *, as_name: bool = False) -> tuple[Sense, ...]:
        return self.proper + self.common if as_name else self.common + self.proper


def weigh(lexicon: Lexicon, text: str, guess: Guess, only: Pos | None = None) -> tuple[Option, ...]:
    """The plausible readings of a word or phrase, best first, whatever tag is likeliest."""
    lemmas = [lemma for lemma in lemmas_of(lexicon, text) if only in (None, lemma.pos)]
    if len(lemmas) < 2:
        return tuple([Option(lemma.lemma, lemma.pos, lemma.senses(), 1.0) for lemma in lemmas])
    weights = [_weight(lemma, guess) for lemma in lemmas]
    least = DOUBT * max(weights)
    return normalised(
        Option(lemma.lemma, lemma.pos, lemma.senses(), weight)
        for weight, lemma in zip(weights, lemmas, strict=True)
        if weight >= least
    )


def normalised(options: Iterable[Option]) -> tuple[Option, ...]:
    """The options best first, with weights that sum to 1."""
    kept = ranked(options)
    total = sum([option.weight for option in kept])
    return tuple([Option(o.lemma, o.pos, o.senses, o.weight / total) for o in kept])


def ranked(readings: Iterable[Weighed]) -> list[Weighed]:
    """Best first, with each sense once: a glossary's may have every part of speech."""
    best, *others = sorted(readings, key=lambda reading: -reading.weight)
    kept = [best]
    for reading in others:
        seen = {sense.key for earlier in kept for sense in earlier.senses}
        if senses := tuple([sense for sense in reading.senses if sense.key not in seen]):
            kept.append(structs.replace(reading, senses=senses))
    return kept


@lru_cache(1 << 13)
def lemmas_of(lexicon: Lexicon, form: str) -> tuple[Lemma, ...]:
    """The lexicon's lemmas that a folded word or phrase could be a form of."""
    found: list[Lemma] = []
    spellings = list(_spellings(form)) if len(form) <= LONGEST_WORD else []
    for pos in POS_NAMES:
        for spelling in spellings:
            if bases := lexicon.base_forms(spelling, pos):
                lemmas = [filed_as(lexicon, base, pos, base != spelling) for base in bases]
                found += _shared([lemma for lemma in lemmas if not _is_far_fetched(lemma)])
                break
    return tuple(found)


@lru_cache(1 << 13)
def filed_as(lexicon: Lexicon, lemma: str, pos: Pos, inflected: bool = False) -> Lemma:
    senses = lexicon.senses(lemma, pos)
    proper = tuple([s for s in senses if pos == "n" and _is_capitalised(lexicon, s)])
    common = tuple([sense for sense in senses if sense not in proper]) if proper else senses
    uses = sum([sense.count + 0.5 for sense in common]) or 0.5
    return Lemma(lemma, pos, common, proper, inflected, uses**0.7)


def _is_capitalised(lexicon: Lexicon, sense: Sense) -> bool:
    words = lexicon.concept(sense.concept).words
    if sense.lemma in words:
        return False
    return not any(word == word.lower() and fold(word) == sense.lemma for word in words)


def _is_far_fetched(lemma: Lemma) -> bool:
    """Almost any three letters are the plural of some abbreviation."""
    short = len(lemma.lemma) < 3 and not set(lemma.lemma).isdisjoint("aeiou")
    return short and lemma.inflected and not lemma.common


def _spellings(form: str) -> Iterator[str]:
    form = form.replace("\u00ad", "")
    yield form
    if not form.isalpha():
        pieces = _SEPARATOR.split(form)
        yield from (joiner.join(pieces) for joiner in ("-", "_", "") if len(pieces) > 1)
        if "." in form:
            yield form.replace(".", "")


def _shared(rivals: list[Lemma]) -> list[Lemma]:
    """Divide one part of speech among its lemmas."""
    if len(rivals) < 2:
        return rivals
    # "ax" and "axe" are one word, so only the spelling that names the concept is kept.
    rivals.sort(key=lambda rival: not rival.senses()[0].name.startswith(f"{rival.lemma}."))
    distinct: dict[frozenset[int], Lemma] = {}
    for rival in sorted(rivals, key=lambda rival: rival.inflected):
        distinct.setdefault(frozenset(sense.concept for sense in rival.senses()), rival)
    rivals = list(distinct.values())
    least = _WRONG_FORM * min(rival.frequency for rival in rivals)
    plain = [r.frequency if r.common and not r.inflected else least for r in rivals]
    # Some lemmas are themselves plural or graded: "glasses", "better".
    ended = [r.frequency if r.common and (r.inflected or r.pos != "v") else least for r in rivals]
    return [
        structs.replace(rival, plain_share=own / sum(plain), inflected_share=other / sum(ended))
        for rival, own, other in zip(rivals, plain, ended, strict=True)
    ]


def _weight(lemma: Lemma, guess: Guess) -> float:
    plain, *endings = TAGS_OF_POS[lemma.pos]
    named = guess.chances.get("name", 0) if lemma.pos == "n" else 0
    open_chance = _UNSEEN + named + _NEAREST * guess.chance(_NEAREST_TAGS[lemma.pos])
    weight = (
        guess.chances.get(plain, 0) * lemma.plain_share
        + guess.chance(endings) * lemma.inflected_share
        + open_chance * (lemma.plain_share + lemma.inflected_share) / 2
        + 1e-6 * lemma.frequency
    )
    return weight if lemma.common else weight * (0.2 + 0.8 * named)
