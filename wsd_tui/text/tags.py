"""The tagger's own tags. They are finer than a token's, because the form decides the lemma."""

from collections.abc import Iterable, Mapping

from wsd_tui.core.lexicon import Pos

UNIVERSAL = {
    "noun": "NOUN",
    "plural": "NOUN",
    "name": "PROPN",
    "verb": "VERB",  # go
    "verb-s": "VERB",  # goes
    "past": "VERB",  # went
    "participle": "VERB",  # gone
    "verb-ing": "VERB",  # going
    "adjective": "ADJ",
    "graded": "ADJ",  # taller, tallest
    "adverb": "ADV",
    "wh-adverb": "ADV",
    "auxiliary": "AUX",
    "modal": "AUX",
    "preposition": "ADP",
    "particle": "ADP",  # turn it down
    "determiner": "DET",
    "pronoun": "PRON",
    "possessive": "PRON",
    "number": "NUM",
    "conjunction": "CCONJ",
    "subordinator": "SCONJ",
    "marker": "PART",  # to, not, 's
    "interjection": "INTJ",
    "symbol": "SYM",
    "punctuation": "PUNCT",
}
FINE_TAGS = tuple(UNIVERSAL)
# The first of each is the tag of the uninflected form.
TAGS_OF_POS: dict[Pos, tuple[str, ...]] = {
    "n": ("noun", "plural"),
    "v": ("verb", "verb-s", "past", "participle", "verb-ing"),
    "a": ("adjective", "graded"),
    "r": ("adverb",),
}
CONTENT_TAGS = ("name", *(tag for tags in TAGS_OF_POS.values() for tag in tags))


class Guess:
    """How likely each tag is for one token. Equal guesses are shared, and compare by identity."""

    __slots__ = ("best", "chances", "content", "is_verbal")

    def __init__(self, chances: Mapping[str, float]) -> None:
        self.chances = chances
        self.best = max(chances, key=chances.__getitem__)
        self.content = self.chance(CONTENT_TAGS)
        self.is_verbal = not chances.keys().isdisjoint(TAGS_OF_POS["v"])

    def chance(self, tags: Iterable[str]) -> float:
        return sum([self.chances.get(tag, 0.0) for tag in tags])
