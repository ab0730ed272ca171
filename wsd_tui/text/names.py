"""Tells names, which have no sense, from entities that the lexicon has and from ordinary words."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from wsd_tui.core.lexicon import Lexicon, Sense
from wsd_tui.text import reasons
from wsd_tui.text.features import is_caseless
from wsd_tui.text.usage import shipped_usage
from wsd_tui.text.words import Option, Word, lemmas_of, proper_senses

# How sure the tagger must be of a name, where a capital backs it and where none can.
_SURE_WITH_CAPITAL, _SURE_WITHOUT = 0.4, 0.7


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
        named = [token for token in possible if self._is_name(token, sentence, caseless)]
        for _, group in groupby(enumerate(named), lambda pair: pair[1] - pair[0]):
            run = [token for _, token in group]
            alone = sum(not self._is_date(token) for token in run) < 2
            for token in run:
                if not alone and not self._is_date(token):
                    self._met.update([texts[token]] * texts[token].istitle())
                    yield token, _name(words[token])
                elif texts[token] in self._met:
                    yield token, _name(words[token])
                else:
                    yield token, self._lone(token, sentence)

    def _is_name(self, token: int, sentence: range, caseless: bool) -> bool:
        word, text = self._words[token], self._texts[token]
        if not word.options and word.reason != reasons.NOT_IN_LEXICON:
            return False
        if text in self._met and not caseless and word.tag in ("NOUN", "PROPN"):
            return True
        chance = word.guess.chances.get("name", 0)
        if text.islower():
            return caseless and bool(word.options) and chance > _SURE_WITHOUT
        backed = not caseless and token > sentence.start
        return chance > (_SURE_WITH_CAPITAL if backed else _SURE_WITHOUT)

    def _is_date(self, token: int) -> bool:
        options = self._words[token].options
        return bool(options) and self._texts[token].lower().endswith("day")

    def _lone(self, token: int, sentence: range) -> Word:
        word = self._words[token]
        for lemma in lemmas_of(self._lexicon, self._texts[token].upper(), "n"):
            if senses := self._entities(lemma.lemma, lemma.senses):
                if self._after_article(token, sentence) and senses[0] != lemma.senses[0]:
                    break
                option = Option(lemma.lemma, "n", senses, 1.0)
                return Word(word.form, lemma.lemma, "PROPN", word.guess, (option,))
            if lemma.lemma == word.form:
                break
        return word if word.options and self._after_article(token, sentence) else _name(word)

    def _after_article(self, token: int, sentence: range) -> bool:
        """In "the Bank is shut", a capital is only emphasis."""
        before = self._words[token - 1].guess.best if token > sentence.start else ""
        after = self._words[token + 1].tag if token + 1 < sentence.stop else ""
        return before in ("determiner", "possessive") and after != "NOUN"

    def _entities(self, lemma: str, senses: tuple[Sense, ...]) -> tuple[Sense, ...]:
        """The senses that a name standing alone can be trusted to have."""
        if not senses[0].supersense:  # A glossary's capitals are as its author happened to type.
            return senses
        proper = proper_senses(self._lexicon, senses)
        people = [sense for sense in proper if self._is_individual(sense)]
        if lemma in shipped_usage().first_names:
            return tuple(s for s in proper if s.count and s.supersense in _PLACES_AND_TIMES)
        # Most Cooks and Smiths are not the ones in the lexicon, but Einstein is.
        famous = senses[0] in proper and (len(people) == 1 or any(s.count for s in people))
        if people and not famous:
            return tuple(s for s in proper if s not in people and (s.count or s.rank == 1))
        return proper

    def _is_individual(self, sense: Sense) -> bool:
        is_instance = bool(self._lexicon.related(sense.concept, "instance_hypernym"))
        return is_instance and sense.supersense == "noun.person"


_PLACES_AND_TIMES = ("noun.location", "noun.time")


def _name(word: Word) -> Word:
    return Word(word.form, word.form, "PROPN", word.guess, (), reasons.NAME, word.bases)
