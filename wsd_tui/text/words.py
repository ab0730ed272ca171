"""What one token could be, taken alone."""

import unicodedata
from functools import lru_cache

from msgspec import Struct

from wsd_tui.core.document import TAG_OF_POS
from wsd_tui.core.lexicon import Lexicon, Pos
from wsd_tui.core.terms import fold
from wsd_tui.text import reasons
from wsd_tui.text.lemmas import Option, lemmas_of, weigh
from wsd_tui.text.tags import UNIVERSAL, Guess
from wsd_tui.text.tokens import ADDRESS, LONGEST_WORD

_CONTENT = 0.4  # A word this likely to be a content word is a target.
_INFLECTING: tuple[Pos, ...] = ("n", "v")
_CLITICS = {
    **dict.fromkeys(("'s", "'re", "'m", "s", "re", "m"), "be"),
    **{"'ve": "have", "ve": "have", "n't": "not", "nt": "not", "ca": "can", "wo": "will"},
}
_STAND_INS = {
    **dict.fromkeys(("my", "your", "his", "her", "its", "our", "their"), "one's"),
    **dict.fromkeys(("myself", "yourself", "himself", "herself", "itself"), "oneself"),
    **dict.fromkeys(("ourselves", "yourselves", "themselves"), "oneself"),
}

# How a word may be spelt inside a multiword's lemma, with the part of speech of a lost ending.
Spelling = tuple[str, Pos | None]


class Word(Struct, frozen=True, gc=False):
    """A word has options or else a reason to be skipped. Punctuation has neither."""

    form: str  # folded
    lemma: str
    tag: str
    guess: Guess
    options: tuple[Option, ...] = ()  # best first
    reason: str | None = None
    spellings: tuple[Spelling, ...] = ()
    openings: tuple[Spelling, ...] = ()  # the spellings that some multiword starts with

    @property
    def is_content(self) -> bool:
        return bool(self.options) or self.reason in (reasons.NOT_IN_LEXICON, reasons.NAME)

    def taken_as(self, options: tuple[Option, ...], tag: str | None = None) -> "Word":
        best = options[0]
        tag = tag or TAG_OF_POS[best.pos]
        return Word(
            self.form, best.lemma, tag, self.guess, options, None, self.spellings, self.openings
        )

    def skipped(self, reason: str, tag: str) -> "Word":
        return Word(
            self.form, self.form, tag, self.guess, (), reason, self.spellings, self.openings
        )


@lru_cache(1 << 13)
def read_word(lexicon: Lexicon, text: str, guess: Guess) -> Word:
    """A token as an ordinary word. Whether it is a name depends on its neighbours."""
    form, kind, spellings, openings = _spelt(lexicon, text)
    tag = kind or UNIVERSAL[guess.best]
    lemma, reason = form, _REASON_OF_KIND.get(kind)
    if kind == "PUNCT" and guess.best == "marker" and form == "'":
        tag = "PART"
    elif not kind and tag not in ("SYM", "PUNCT") and guess.content < _CONTENT:
        lemma = _CLITICS.get(form, form) if tag == "AUX" or form in ("n't", "nt") else form
        reason = reasons.OF_TAG.get(guess.best, reasons.FUNCTION_WORD)
    elif not kind:
        options = weigh(lexicon, _CLITICS.get(form, form) if tag == "VERB" else form, guess)
        if options:
            lemma, tag = options[0].lemma, TAG_OF_POS[options[0].pos]
            return Word(form, lemma, tag, guess, options, None, spellings, openings)
        tag, reason = "X" if tag in ("SYM", "PUNCT") else tag, reasons.NOT_IN_LEXICON
    return Word(form, lemma, tag, guess, (), reason, spellings, openings)


_REASON_OF_KIND = {"SYM": reasons.SYMBOL, "X": reasons.ADDRESS, "NUM": reasons.NUMBER}


@lru_cache(1 << 13)
def _spelt(
    lexicon: Lexicon, text: str
) -> tuple[str, str, tuple[Spelling, ...], tuple[Spelling, ...]]:
    """All that doesn't depend on the context: form, tag if that is plain, spellings, openings."""
    form = fold(text) or text
    spellings: list[Spelling] = [(form.replace("-", "_"), None)]
    if form in _STAND_INS:
        spellings.append((_STAND_INS[form], None))
    if len(form) <= LONGEST_WORD:
        spellings += _without_ending(lexicon, form)
    openings = [spelling for spelling in spellings if lexicon.continues(spelling[0])]
    return form, _plain_tag(text), tuple(spellings), tuple(openings)


def _without_ending(lexicon: Lexicon, form: str) -> list[Spelling]:
    """A glossary may have "spin up" but not "spin", so an unknown word's bases go unchecked."""
    lemmas = lemmas_of(lexicon, form)
    if not lemmas:
        return [
            (base, pos) for pos in _INFLECTING for base in lexicon.possible_bases(form, pos)[1:]
        ]
    return [(each.lemma, each.pos) for each in lemmas if each.inflected and each.pos in _INFLECTING]


def _plain_tag(text: str) -> str:
    if text.isalpha():
        return ""
    if not any(map(str.isalnum, text)):
        return "PUNCT" if unicodedata.category(text[0]).startswith("P") else "SYM"
    if ADDRESS.fullmatch(text):
        return "X"
    return "" if any(map(str.isalpha, text)) else "NUM"
