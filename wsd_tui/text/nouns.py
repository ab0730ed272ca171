"""Settles a noun by its neighbours: "the can" is no modal, and "a crane" is not Stephen Crane."""

from collections.abc import Iterator, Sequence

from msgspec import structs

from wsd_tui.core.lexicon import Lexicon, Sense
from wsd_tui.text.features import is_caseless
from wsd_tui.text.lemmas import DOUBT, lemmas_of, normalised
from wsd_tui.text.names import PERSON, PLACES_AND_TIMES, is_acronym, is_instance
from wsd_tui.text.tags import Guess
from wsd_tui.text.words import Word, read_word

_ARTICLES = frozenset(["a", "an", "the", "my", "your", "its", "our", "their"])
_MODIFIERS = ("determiner", "possessive", "adjective", "graded", "number")
_NOUN = Guess({"noun": 1.0})
_WELL_KNOWN = 5  # tagged uses


def revise_modals(
    lexicon: Lexicon, words: Sequence[Word], sentence: range
) -> Iterator[tuple[int, Word]]:
    """Each "can", "will" or "might" that follows an article, read again as a noun."""
    for token in sentence[1:]:
        if words[token].guess.best == "modal" and words[token - 1].form in _ARTICLES:
            noun = read_word(lexicon, words[token].form, _NOUN)
            if noun.options:
                yield token, noun


def revise_common_nouns(
    lexicon: Lexicon, texts: Sequence[str], words: Sequence[Word], sentence: range
) -> Iterator[tuple[int, Word]]:
    """Each word that is written as a common noun, without the names that are spelt like it."""
    doubled = [token for token in sentence if _is_also_a_name(lexicon, words[token])]
    caseless = bool(doubled) and is_caseless(texts[sentence.start : sentence.stop])
    for token in doubled:
        word = words[token]
        senses = [sense for lemma in lemmas_of(lexicon, word.form) for sense in lemma.proper]
        names = [sense for sense in senses if sense.supersense]  # A glossary's have none.
        modified = token > sentence.start and words[token - 1].guess.best in _MODIFIERS
        bare = not modified and word.guess.best != "plural"
        modifies = token + 1 < sentence.stop and words[token + 1].tag == "NOUN"
        unnamed = word.guess.chance(["name"]) < DOUBT
        if caseless:
            # Only grammar can tell, as between "a crane" and "the bush years".
            common = unnamed and not bare and not modifies
            names = [name for name in names if common and name.supersense == PERSON]
        elif not (texts[token].islower() or (token == sentence.start and unnamed)):
            continue
        unfit = [name for name in names if not _may_lack_capital(lexicon, name, bare, modifies)]
        options = [
            structs.replace(option, senses=kept)
            for option in word.options
            if (kept := tuple([sense for sense in option.senses if sense not in unfit]))
        ]
        if unfit and options:
            yield token, word.taken_as(normalised(options))


def _is_also_a_name(lexicon: Lexicon, word: Word) -> bool:
    if not word.options or word.tag == "PROPN":
        return False
    nouns = [lemma for lemma in lemmas_of(lexicon, word.form) if lemma.pos == "n"]
    return any(noun.proper for noun in nouns) and any(noun.common for noun in nouns)


def _may_lack_capital(lexicon: Lexicon, name: Sense, bare: bool, modifies: bool) -> bool:
    """Even people who use capitals write some names without them."""
    if name.supersense in PLACES_AND_TIMES:  # "we flew to china"
        return bare and name.count > 0
    if name.rank == 1 and name.count >= _WELL_KNOWN:  # "the bible"
        return True
    if name.supersense == PERSON or is_instance(lexicon, name):
        return False
    return bare or modifies or is_acronym(lexicon, name)  # "written in java", "my pin"
