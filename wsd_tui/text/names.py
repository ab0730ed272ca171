"""Tells names, which have no sense, from entities that the lexicon has and from ordinary words."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from wsd_tui.core.lexicon import Lexicon, Sense
from wsd_tui.text import reasons
from wsd_tui.text.features import is_caseless
from wsd_tui.text.lemmas import Lemma, Option, lemmas_of
from wsd_tui.text.usage import shipped_usage
from wsd_tui.text.words import Word

# How sure the tagger must be of a name, where a capital backs it and where none can.
_SURE_WITH_CAPITAL, _SURE_WITHOUT = 0.4, 0.75
_PLACES_AND_TIMES = ("noun.location", "noun.time")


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
            joined = [token for token in run if not self._is_date(token)]
            for token in run:
                if len(joined) > 1 and not caseless and not self._is_date(token):
                    self._met.add(texts[token])
                if self._is_date(token) or (len(joined) < 2 and texts[token] not in self._met):
                    yield token, self._lone(token, sentence, caseless)
                else:
                    yield token, words[token].skipped(reasons.NAME, "PROPN")

    def _is_name(self, token: int, sentence: range, caseless: bool) -> bool:
        word, text = self._words[token], self._texts[token]
        if not word.is_content:
            return False
        if text in self._met and not caseless and word.tag in ("NOUN", "PROPN"):
            return True
        if text.islower():  # An unknown word is more often a slip than a name.
            known = bool(word.options) or word.form in shipped_usage().first_names
            if not (caseless and known):
                return False
        backed = not caseless and token > sentence.start
        return word.guess.chance(["name"]) > (_SURE_WITH_CAPITAL if backed else _SURE_WITHOUT)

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
        proper = [s for s in lemma.proper if not (text.istitle() and self._is_acronym(s))]
        if lemma.lemma in shipped_usage().first_names:
            return tuple(s for s in proper if s.count and s.supersense in _PLACES_AND_TIMES)
        # Most Cooks and Smiths are not the ones in the lexicon, but Einstein is.
        people = [sense for sense in proper if self._is_individual(sense)]
        famous = (len(people) == 1 and people[0].rank == 1) or (
            not lemma.common and any(sense.count for sense in people)
        )
        if people and not famous:
            return tuple(s for s in proper if s not in people and (s.count or s.rank == 1))
        return tuple(proper)

    def _is_acronym(self, sense: Sense) -> bool:
        words = self._lexicon.concept(sense.concept).words
        return sense.lemma.upper() in words and sense.lemma.title() not in words

    def _is_individual(self, sense: Sense) -> bool:
        is_instance = bool(self._lexicon.related(sense.concept, "instance_hypernym"))
        return is_instance and sense.supersense == "noun.person"
