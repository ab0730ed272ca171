"""Settles a verb by its object: prices *fall*, but loggers *fell* pines."""

from collections.abc import Iterator, Sequence

from msgspec import structs

from wsd_tui.core.lexicon import Lexicon
from wsd_tui.text.lemmas import Option, lemmas_of, normalised
from wsd_tui.text.usage import shipped_usage
from wsd_tui.text.words import Word

_MEASURES = ("noun.time", "noun.quantity")  # "fell last week" and "fell a mile" have no object
_HAVE = ("have", "has", "had", "having", "'ve", "'d")
_LONGEST_OBJECT = 4
_LEFT_FOR_INTRANSITIVE = 0.4


def revise_verbs(
    lexicon: Lexicon, words: Sequence[Word], sentence: range
) -> Iterator[tuple[int, Word]]:
    """Each verb whose lemma can't take the object that it has, if it may be another verb."""
    intransitive = shipped_usage().intransitive
    for token in sentence:
        word = words[token]
        if word.tag != "VERB" or word.lemma not in intransitive or word.form == word.lemma:
            continue
        others = [
            Option(lemma.lemma, "v", lemma.senses(), word.options[0].weight)
            for lemma in lemmas_of(lexicon, word.form)
            if lemma.pos == "v" and lemma.lemma not in intransitive
        ]
        if others and has_object(words, token, sentence):
            best, *rest = word.options
            doubted = structs.replace(best, weight=best.weight * _LEFT_FOR_INTRANSITIVE)
            rest = [option for option in rest if option.senses != others[0].senses]
            yield token, word.taken_as(normalised([others[0], doubted, *rest]))


def revise_perfects(words: Sequence[Word], sentence: range) -> Iterator[tuple[int, Word]]:
    """Each participle between "have" and an object, as in "has glazed the pot": no adjective."""
    for token in sentence[1:-1]:
        word, after = words[token], words[token + 1]
        if word.tag != "VERB" or len(word.options) < 2 or words[token - 1].form not in _HAVE:
            continue
        if after.tag in ("DET", "PRON") and has_object(words, token, sentence):
            yield token, word.taken_as(normalised(o for o in word.options if o.pos == "v"))


def has_object(words: Sequence[Word], verb: int, sentence: range) -> bool:
    for word in words[verb + 1 : min(sentence.stop, verb + 1 + _LONGEST_OBJECT)]:
        if word.tag == "NOUN":
            return not word.options or word.options[0].senses[0].supersense not in _MEASURES
        if word.form in ("it", "them", "him"):
            return True
        if word.guess.best not in ("determiner", "possessive", "adjective"):
            return False
    return False
