"""Rewrites corpus sentences the way users type, and with words in their rarer roles."""

import random
from itertools import accumulate

from training.tagger.forms import Forms
from training.tagger.sentences import Sentence
from wsd_tui.core.terms import STOP_WORDS

_SWAPPED_TAGS = ("noun", "plural", "verb", "verb-s", "past", "adjective")
_SWAP, _STRAY_CAPITAL = 0.06, 0.004
_LOWER, _HEADLINE, _NO_STOP = 0.22, 0.06, 0.15
_LEFT_OUT_OF_HEADLINES = ("the", "a", "an")


class Augmenter:
    def __init__(self, forms: Forms, seed: int) -> None:
        self._chance = random.Random(seed)
        self._swaps = {}
        for tag in _SWAPPED_TAGS:
            words = [
                word
                for word, tags in forms.tags.items()
                if tags.get(tag, 0) > 1 and word not in STOP_WORDS and len(word) > 2
            ]
            # Ambiguous words most of all: they teach the tagger to go by the context.
            weights = (
                forms.tags[word][tag] ** 0.5 * (4 if len(forms.tags[word]) > 1 else 1)
                for word in words
            )
            self._swaps[frozenset([tag])] = words, list(accumulate(weights))

    def __call__(self, sentence: Sentence) -> Sentence:
        draw = self._chance.random
        sentence = sentence.copy()
        for place, (word, label) in enumerate(sentence):
            if label in self._swaps and (luck := draw()) < _SWAP and word not in STOP_WORDS:
                words, weights = self._swaps[label]
                other = self._chance.choices(words, cum_weights=weights)[0]
                capital = word[0].isupper() or luck < _STRAY_CAPITAL
                sentence[place] = other.capitalize() if capital else other, label
        style = draw()
        if sentence[-1][0] in ".?!" and draw() < (0.6 if style < _LOWER + _HEADLINE else _NO_STOP):
            sentence = sentence[:-1] or sentence
        if style < _HEADLINE:
            sentence = [pair for pair in sentence if pair[0].lower() not in _LEFT_OUT_OF_HEADLINES]
        if style < _LOWER + _HEADLINE:  # The tagger sees capitals and headlines as lower case.
            sentence = [(word.lower(), label) for word, label in sentence]
        return sentence
