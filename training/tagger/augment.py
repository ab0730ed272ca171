"""Rewrites corpus sentences the way users type, and with words in their rarer roles."""

import random
from itertools import accumulate

from training.tagger.forms import Forms
from training.tagger.sentences import Sentence
from training.tagger.tagsets import PUNCTUATION, Label, label_of
from wsd_tui.core.terms import STOP_WORDS

_SWAPPED_TAGS = ("noun", "plural", "verb", "verb-s", "past", "adjective")
_SWAP, _STRAY_CAPITAL, _PRESENT = 0.07, 0.003, 0.15
_COMMAND, _CLAUSE, _BARE = 0.15, 0.25, 0.08
_LOWER, _NO_STOP, _NO_APOSTROPHE, _WORD_AS_NAME = 0.25, 0.15, 0.2, 0.08
_ARTICLES = ("the", "a", "an")
_VERB, _PAST, _NOUN, _NAME = map(label_of, ("verb", "past", "noun", "name"))
_PRESENT_AFTER = {
    label_of("plural"): _VERB,
    _NOUN: label_of("verb-s"),
    _NAME: label_of("verb-s"),
    **dict.fromkeys(("he", "she", "it"), label_of("verb-s")),
}


class Augmenter:
    def __init__(self, forms: Forms, seed: int) -> None:
        self._chance = random.Random(seed)
        self._swaps: dict[Label, tuple[list[str], list[float]]] = {}
        for tag in _SWAPPED_TAGS:
            # Ambiguous words most of all: they teach the tagger to go by the context.
            weights = {
                word: tags[tag] ** 0.4 * (4 if len(tags.keys() - {"participle"}) > 1 else 0.3)
                for word, tags in forms.tags.items()
                if tag in tags and sum(tags.values()) > 3 and word not in STOP_WORDS and word[2:]
            }
            self._swaps[label_of(tag)] = list(weights), list(accumulate(weights.values()))

    def __call__(self, sentence: Sentence) -> Sentence:
        return self._typed(self._reworded(self._shortened(sentence)))

    def _shortened(self, sentence: Sentence) -> Sentence:
        """Corpora have few commands and short sentences, but many lie inside long ones."""
        luck = self._chance.random()
        if luck < _COMMAND:
            starts = [
                place + 1
                for place, (word, label) in enumerate(sentence[:-3])
                if (word == "to" or "modal" in label)
                and sentence[place + 1][1] == _VERB
                and sentence[place + 1][0] not in STOP_WORDS
            ]
            if starts:
                (verb, label), *rest = sentence[self._chance.choice(starts) :]
                sentence = [(verb.capitalize(), label), *rest]
        if luck < _COMMAND + _CLAUSE:
            for place, (word, _) in enumerate(sentence[2:], 2):
                if word in (",", ";", "because", "when", "but") and any(
                    "past" in its or its == _VERB for _, its in sentence[:place]
                ):
                    return [*sentence[:place], (".", PUNCTUATION)]
        return sentence

    def _reworded(self, sentence: Sentence) -> Sentence:
        draw = self._chance.random
        sentence = sentence.copy()
        for place, (word, label) in enumerate(sentence):
            if label not in self._swaps or word in STOP_WORDS:
                continue
            luck = draw()
            if label == _PAST and place and luck < _PRESENT:
                subject, its = sentence[place - 1]
                label = _PRESENT_AFTER.get(its) or _PRESENT_AFTER.get(subject.lower(), label)
            elif luck >= _SWAP:
                continue
            other = self._any(label)
            capital = word[0].isupper() or luck < _STRAY_CAPITAL
            sentence[place] = other.capitalize() if capital else other, label
        return sentence

    def _typed(self, sentence: Sentence) -> Sentence:
        draw = self._chance.random
        lower = draw() < _LOWER
        if sentence[-1][0] in ".?!" and draw() < (0.6 if lower else _NO_STOP):
            sentence = sentence[:-1] or sentence
        if draw() < _BARE * (1 + lower):  # as in headlines
            sentence = [pair for pair in sentence if pair[0].lower() not in _ARTICLES] or sentence
            (first, label), *rest = sentence
            sentence = [(first[0].upper() + first[1:], label), *rest]
        if not lower:  # Companies and people are often called after things.
            return [
                (self._any(_NOUN).capitalize(), label)
                if label == _NAME and place and draw() < _WORD_AS_NAME
                else (word, label)
                for place, (word, label) in enumerate(sentence)
            ]
        # To the tagger, all capitals and Title Case look just like lower case.
        dropped = "'" if draw() < _NO_APOSTROPHE else ""
        return [(word.lower().lstrip(dropped) or word, label) for word, label in sentence]

    def _any(self, label: Label) -> str:
        words, weights = self._swaps[label]
        return self._chance.choices(words, cum_weights=weights)[0]
