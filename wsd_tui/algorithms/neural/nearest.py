"""The tagged sentences in which the network sees the word most as it does here."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import islice

import numpy as np

from wsd_tui.algorithms.neural.networks import Networks
from wsd_tui.algorithms.neural.threads import in_parallel
from wsd_tui.core.algorithm import Resources
from wsd_tui.core.decision import Decision
from wsd_tui.core.document import Document, Span, Target
from wsd_tui.core.evidence import Example, Examples
from wsd_tui.core.lexicon import Sense
from wsd_tui.core.tables import Array
from wsd_tui.core.terms import STOP_WORDS, WORD, fold, stem

# Encoding is dear, so shared words pick a few examples of the winner and of its rival.
ENCODED = (2, 1)
MOST_SEARCHED, REACH = 60, 5

Tagged = tuple[str, Span, str]  # a sentence, the word's place in it, and its source


class NearestExamples:
    def __init__(self, networks: Networks, resources: Resources) -> None:
        self._networks, self._resources = networks, resources
        self._vector = lru_cache(1 << 10)(self._encode)

    def evidence(
        self, document: Document, target: Target, decision: Decision, context: Array
    ) -> list[Examples]:
        stems = {stem(document.tokens[token].text) for token in document.sentence(target)}
        here = _unit(context[: self._networks.word_width])
        senses = [target.candidates[n or 0] for n in (decision.choice, decision.rival(target))]
        chosen, searched = [], 0
        for sense, count in zip(senses, ENCODED, strict=True):
            tagged = list(islice(self._tagged(sense), MOST_SEARCHED))
            searched += len(tagged)
            tagged.sort(key=lambda example: -len(stems & _content_stems(example[0])))
            chosen += [(*example, sense.key) for example in tagged[:count]]
        vectors = in_parallel(lambda example: self._vector(*example[:2]), chosen)
        examples = [
            Example(text, span, key, round(float(here @ vector), 3), source=source)
            for (text, span, source, key), vector in zip(chosen, vectors, strict=True)
        ]
        examples.sort(key=lambda example: -(example.similarity or 0))
        picked = f" ({len(examples)} of {searched}, picked by shared words)"
        caption = "nearest examples" + picked * (searched > len(examples))
        return [Examples(tuple(examples), caption, sense=senses[0].key)] if examples else []

    def _tagged(self, sense: Sense) -> Iterator[Tagged]:
        lexicon = self._resources.lexicon
        concept = lexicon.concept(sense.concept)
        lemmas = {sense.lemma, *sense.lemma.split("_"), *map(fold, concept.words)} - STOP_WORDS
        for text in concept.examples:
            for word in WORD.finditer(text):
                forms = {fold(word[0]), *lexicon.base_forms(word[0], sense.pos)}
                if sense.lemma in forms or forms & lemmas:
                    yield text, word.span(), lexicon.name
                    break
        if sense.count:  # A glossary's senses have none, and so never load the corpus.
            corpus = self._resources.examples
            for row in corpus.rows(sense.key):
                yield *corpus.sentence(row), corpus.source(row)

    def _encode(self, text: str, span: Span) -> Array:
        return _unit(self._networks.word_in(text, span, REACH))


def _content_stems(text: str) -> set[str]:
    return {stem(word) for word in WORD.findall(text.lower()) if word not in STOP_WORDS}


def _unit(vector: Array) -> Array:
    return np.asarray(vector / np.linalg.norm(vector))
