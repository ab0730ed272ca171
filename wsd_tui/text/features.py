"""What the tagger sees of a word, in training and in use."""

import re
from bisect import bisect_left
from collections.abc import Sequence
from functools import lru_cache
from zlib import crc32

from wsd_tui.core.tables import Tables
from wsd_tui.core.terms import fold

_SHAPES = ("lower", "capital", "upper", "letter", "mixed", "caseless", "digits", "code", "other")
_ENDING_LENGTHS, _ENDING_ROWS = (1, 2, 3), 1500
FIRST_LEARNED_ROW = len(_SHAPES) + _ENDING_ROWS
_MINOR_WORDS = "a an the and or but nor as at by for from in into of on to with vs 's ’s n't n’t"
_LOWER_IN_TITLES = frozenset(_MINOR_WORDS.split())
_DIGITS = re.compile(r"\d+")
_SAME = {
    **dict.fromkeys(("``", "''", "“", "”", "«", "»"), '"'),
    **dict.fromkeys(("`", "‘"), "'"),
    **dict.fromkeys(("—", "–"), "--"),
    **{"‐": "-", "_": "-", "[": "(", "]": ")", "nt": "n't", "£": "$", "€": "$"},
}


def normal(word: str) -> str:
    folded = fold(word)
    return _SAME.get(folded) or _DIGITS.sub("0", folded)


def fingerprint(form: str) -> int:
    return crc32(form.encode(errors="replace"))


def is_caseless(words: Sequence[str]) -> bool:
    """Whether capitals tell nothing in a sentence: it has none, or is set as a headline."""
    if any(word.islower() and word not in _LOWER_IN_TITLES for word in words):
        return all(word == "I" or word == word.lower() for word in words)
    capitals = [word for word in words if word[:1].isupper()]
    return len(capitals) > 2 or all(word.isupper() for word in capitals)


class Features:
    """Turns a word into rows of the embedding table: its shape, endings, identity and profile.

    A profile says what WordNet makes of a form, such as "a common plural noun, or a rare verb".
    Forms are filed by their sorted fingerprints; the last profile is that of an unknown word.
    """

    def __init__(self, tables: Tables) -> None:
        self._forms = tables["form.fingerprint"].data
        self._profile_of = tables["form.profile"].data
        self._profiles = tables["profile.rows"]
        self.rows = lru_cache(1 << 13)(self._rows)

    def _rows(self, word: str, caseless: bool) -> tuple[int, ...]:
        form = normal(word)
        wanted = fingerprint(form)
        place = bisect_left(self._forms, wanted)
        known = place < len(self._forms) and self._forms[place] == wanted
        endings = [
            len(_SHAPES) + fingerprint(f"{length}{form[-length:]}") % _ENDING_ROWS
            for length in _ENDING_LENGTHS
        ]
        profile = self._profiles[self._profile_of[place] if known else -1].tolist()
        return (_SHAPES.index(_shape(word, caseless)), *endings, *profile)


def _shape(word: str, caseless: bool) -> str:
    has_letters = any(map(str.isalpha, word))
    if _DIGITS.search(word):
        return "code" if has_letters else "digits"
    if not has_letters:
        return "other"
    if caseless:
        return "caseless"
    if word.isupper():
        return "upper" if len(word) > 1 else "letter"
    if word[0].isupper():
        return "capital"
    return "lower" if word.islower() else "mixed"
