"""Tells names, which have no sense, from entities that the lexicon has and from ordinary words."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from wsd_tui.core.lexicon import Lexicon, Sense
from wsd_tui.text import reasons
from wsd_tui.text.features import is_caseless
from wsd_tui.text.lemmas import Lemma, Option, lemmas_of
from wsd_tui.text.usage import shipped_usage
from wsd_tui.text.words import Word

# How sure the tagger must be of a name: where its place also backs it, a capital alone, or neither.
_SURE_IN_PLACE, _SURE_WITH_CAPITAL, _SURE_WITHOUT = 0.1, 0.4, 0.75
_NEAR = 3
_LINKS = frozenset(
    ["al", "bin", "da", "de", "del", "den", "der", "di", "du", "la", "le", "van", "von"]
)
_BEFORE_NAMES = ("VERB", "ADP", "SCONJ")
PERSON = "noun.person"
PLACES_AND_TIMES = ("noun.location", "noun.time")


class Names:
    """Reads a text's sentences in order, so that "Cook" is still a name after "Tim Cook"."""

    def __init__(self, lexicon: Lexicon, texts: Sequence[str], words: Sequence[Word]) -> None:
        self._lexicon, self._texts, self._words = lexicon, texts, words
        self._met: set[str] = set()

    def revise(self, sentence: range) -> Iterator[tuple[int, Word]]:
        """Each token that is part of a name, read again as one."""
        words, texts = self._words, self._texts
        possible = [
            t for t in sentence if "name" in words[t].guess.chances or texts[t] in self._met
        ]
        if not possible:
            return
        caseless = is_caseless(texts[sentence.start : sentence.stop])
        named = {token for token in possible if self._is_name(token, sentence, caseless)}
        named |= {t for t in sentence if texts[t] in _LINKS and self._is_link(t, named)}
        for _, group in groupby(enumerate(sorted(named)), lambda pair: pair[1] - pair[0]):
            run = [token for _, token in group]
            joined = [token for token in run if not self._is_date(token)]
            for token in run:
                if self._is_date(token) or (len(joined) < 2 and texts[token] not in self._met):
                    word = self._lone(token, sentence, caseless)
                else:
                    word = words[token].skipped(reasons.NAME, "PROPN")
                if word.reason == reasons.NAME and not caseless and texts[token] not in _LINKS:
                    self._met.add(texts[token])
                yield token, word

    def _is_name(self, token: int, sentence: range, caseless: bool) -> bool:
        word, text = self._words[token], self._texts[token]
        if not word.is_content:
            return False
        if text in self._met and not caseless and word.tag in ("NOUN", "PROPN"):
            return True
        if text.islower() and not (
            caseless and _is_known(word) and self._has_grammar(token, sentence)
        ):
            return False
        chance = word.guess.chance(["name"])
        if not caseless and chance > _SURE_IN_PLACE and self._stands_as_name(token, sentence):
            return True
        backed = not caseless and token > sentence.start
        return chance > (_SURE_WITH_CAPITAL if backed else _SURE_WITHOUT)

    def _has_grammar(self, token: int, sentence: range) -> bool:
        """Among junk, the tagger takes anything for a name."""
        near = range(max(token - _NEAR, sentence.start), min(token + _NEAR + 1, sentence.stop))
        return 2 * sum(_is_known(self._words[each]) for each in near) > len(near)

    def _is_link(self, token: int, named: set[int]) -> bool:
        """The "van" of "Dick van Dyke", or either half of the "de la" of "Oscar de la Hoya"."""
        return any(
            {first - 1, last + 1} <= named and _LINKS.issuperset(self._texts[first : last + 1])
            for first, last in ((token, token), (token - 1, token), (token, token + 1))
        )

    def _stands_as_name(self, token: int, sentence: range) -> bool:
        """A capitalised noun that is a whole phrase: "we shop at Boots", "Carol sang"."""
        word = self._words[token]
        after = self._words[token + 1].tag if token + 1 < sentence.stop else ""
        if word.tag != "NOUN" or after == "NOUN" or not self._texts[token].istitle():
            return False
        if token == sentence.start:
            return word.form in shipped_usage().first_names and after in ("VERB", "AUX")
        return self._words[token - 1].tag in _BEFORE_NAMES

    def _is_date(self, token: int) -> bool:
        """In "on Monday Smith left", there are two names."""
        word = self._words[token]
        return bool(word.options) and word.lemma.endswith("day") and len(word.lemma) > 5

    def _lone(self, token: int, sentence: range, caseless: bool) -> Word:
        word = self._words[token]
        nouns = [lemma for lemma in lemmas_of(self._lexicon, word.form) if lemma.pos == "n"]
        emphasised = bool(word.options) and self._is_emphasised(token, sentence)
        for lemma in sorted(nouns, key=lambda lemma: lemma.inflected)[:1]:
            entities = self._entities(lemma, self._texts[token])
            if entities and not (emphasised and entities[0].rank > 1):
                in_doubt = caseless or token == sentence.start or emphasised
                others = [sense for sense in lemma.common if in_doubt and sense not in entities]
                option = Option(lemma.lemma, "n", (*entities, *others), 1.0)
                return word.taken_as((option,), "PROPN")
        if word.options and word.options[0].pos == "a" and not any(n.common for n in nouns):
            return word  # "Victorian"
        return word if emphasised else word.skipped(reasons.NAME, "PROPN")

    def _is_emphasised(self, token: int, sentence: range) -> bool:
        """In "the Bank is shut", a capital makes no name."""
        before = self._words[token - 1].guess.best if token > sentence.start else ""
        after = self._words[token + 1].tag if token + 1 < sentence.stop else ""
        return before in ("determiner", "possessive") and after != "NOUN"

    def _entities(self, lemma: Lemma, text: str) -> tuple[Sense, ...]:
        """The senses that a name standing alone can be trusted to have."""
        if own := tuple(sense for sense in lemma.senses(as_name=True) if not sense.supersense):
            return own  # A glossary's capitals are as its author happened to type them.
        lexicon = self._lexicon
        proper = [s for s in lemma.proper if not (text.istitle() and is_acronym(lexicon, s))]
        if lemma.lemma in shipped_usage().first_names:
            return tuple(s for s in proper if s.count and s.supersense in PLACES_AND_TIMES)
        # Most Cooks and Smiths are not the ones in the lexicon, but Einstein is.
        people = [s for s in proper if s.supersense == PERSON and is_instance(lexicon, s)]
        only_noun = all(other.pos == "n" for other in lemmas_of(lexicon, lemma.lemma))
        famous = (len(people) == 1 and people[0].rank == 1 and only_noun) or (
            not lemma.common and any(sense.count for sense in people)
        )
        if people and not famous:
            return tuple(s for s in proper if s not in people and (s.count or s.rank == 1))
        return tuple(proper)


def _is_known(word: Word) -> bool:
    """In lower case, an unknown word is more often a slip than a name."""
    return word.reason != reasons.NOT_IN_LEXICON or word.form in shipped_usage().first_names


def is_acronym(lexicon: Lexicon, sense: Sense) -> bool:
    words = lexicon.concept(sense.concept).words
    return sense.lemma.upper() in words and sense.lemma.title() not in words


def is_instance(lexicon: Lexicon, sense: Sense) -> bool:
    return bool(lexicon.related(sense.concept, "instance_hypernym"))
