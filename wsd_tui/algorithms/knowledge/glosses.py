"""Every concept's gloss as a set of terms, and the evidence that shows an overlap."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from functools import cache, lru_cache
from math import log

import numpy as np

from wsd_tui.algorithms.knowledge import GLOSS_PARTS
from wsd_tui.algorithms.knowledge.bags import Bags, Matching, compile_bags
from wsd_tui.algorithms.knowledge.steps import Steps
from wsd_tui.core.document import Span, Token
from wsd_tui.core.evidence import Match, Overlap
from wsd_tui.core.lexicon import Concept, Lexicon, Sense
from wsd_tui.core.tables import Array, Strings, Tables, appended, boundaries, pack_strings
from wsd_tui.core.terms import WORD


class Passage:
    """A text that knows where its terms are."""

    def __init__(self, text: str, terms: Iterable[tuple[str, Span]]) -> None:
        self.text = text
        self.places: dict[str, tuple[Span, ...]] = {}
        for term, span in terms:
            self.places[term] = (*self.places.get(term, ()), span)

    def match(self, term: str, weight: float, elsewhere: Iterable[Span]) -> Match:
        """Named by the word as it is written here, since stems are hard to read."""
        spans = self.places[term]
        return Match(self.text[slice(*spans[0])].lower(), weight, tuple(sorted(elsewhere)), spans)

    def overlap(
        self,
        sense: Sense,
        weights: Mapping[str, float],
        context: Mapping[str, Sequence[Token]],
        source: str = "",
    ) -> Overlap:
        """These terms as evidence, shared with the input."""
        matches = [
            self.match(term, weight, [(token.start, token.end) for token in context[term]])
            for term, weight in weights.items()
        ]
        matches.sort(key=lambda match: match.in_text)
        return Overlap(self.text, tuple(matches), source, sense=sense.key)


class Glosses(Bags):
    """`glosses[concept]` gives the numbers of its terms."""

    def __init__(self, lexicon: Lexicon, parts: Collection[str], matching: Matching) -> None:
        self.lexicon, self.matching = lexicon, matching
        self._parts = [part for part in GLOSS_PARTS if part in parts]
        name = f"gloss-{matching.name}-{'+'.join(self._parts)}-1"
        super().__init__(lexicon.cached(name, self._compile))
        self._steps = Steps.of(lexicon)
        self.passage = lru_cache(256)(self._passage)

    def idf(self, term: str) -> float:
        """Equation 1, with each gloss as a document. A term in none counts as being in one."""
        number = self.number(term)
        containing = 0 if number is None else self.tables["term.texts"].data[number]
        return log((1 + len(self.lexicon)) / max(1, containing))

    def weigh(self, shared: Iterable[int], weight: float = 1.0) -> dict[str, float]:
        return {self.terms[number]: weight for number in sorted(shared)}

    def between(
        self,
        sense: Sense,
        concept: int,
        other: int,
        weights: Mapping[str, float],
        *,
        source: str = "",
        word: str,
    ) -> Overlap:
        """These terms as evidence, shared by the glosses of two concepts, the other a `word`'s."""
        ours, theirs = self.passage(concept), self.passage(other)
        matches = tuple([ours.match(t, w, theirs.places[t]) for t, w in weights.items()])
        label = f"{word} ({self._steps.step(other, '').name})"
        return Overlap(ours.text, matches, source, theirs.text, label, sense=sense.key)

    def _passage(self, concept: int) -> Passage:
        parts = dict(zip(GLOSS_PARTS, _parts_of(self.lexicon.concept(concept)), strict=True))
        synonyms, *rest = [parts[name] if name in self._parts else "" for name in GLOSS_PARTS]
        text = ": ".join(filter(None, [synonyms, "; ".join(filter(None, rest))]))
        return Passage(text, self.matching.places(text))

    def _compile(self) -> Tables:
        words, tokens, concepts = gloss_words(self.lexicon, self._parts)
        if not (base := self.lexicon.base):
            return compile_bags(self.matching, words, tokens, concepts, len(self.lexicon))
        # A glossary is edited often, so only its own concepts are read.
        own, known = concepts >= len(base), len(gloss_words(base, ())[0])
        used = np.union1d(tokens[own], np.arange(known, len(words)))
        added = compile_bags(
            self.matching,
            map(words.__getitem__, used.tolist()),
            np.searchsorted(used, tokens[own]),
            concepts[own] - len(base),
            len(self.lexicon) - len(base),
        )
        return _joined(Glosses(base, self._parts, self.matching), added)


def open_glosses(
    lexicon: Lexicon, gloss: Collection[str], stemming: bool, stop_words: bool
) -> Glosses:
    """Methods with the same options share one, and so share what it remembers."""
    return _open(lexicon, frozenset(gloss), stemming, stop_words)


@lru_cache(8)
def _open(lexicon: Lexicon, parts: frozenset[str], stemming: bool, stop_words: bool) -> Glosses:
    return Glosses(lexicon, parts, _matching(stemming, stop_words))


_matching = cache(Matching)


def gloss_words(lexicon: Lexicon, parts: Collection[str]) -> tuple[Strings, Array, Array]:
    """All glosses' vocabulary, and for each token in these parts, its word and its concept."""
    tables = _split_glosses(lexicon)
    sizes = tables["part.size"]
    concepts, kinds = np.divmod(np.repeat(np.arange(len(sizes)), sizes), len(GLOSS_PARTS))
    wanted = np.array([part in parts for part in GLOSS_PARTS])[kinds]
    return Strings(tables, "word"), tables["token.word"][wanted], concepts[wanted]


def _parts_of(concept: Concept) -> tuple[str, str, str]:
    examples = "; ".join([f"“{example}”" for example in concept.examples])
    return ", ".join(concept.words), concept.gloss, examples


def _split_glosses(lexicon: Lexicon) -> Tables:
    """Words keep the numbers that they have in the lexicon's base."""

    def build() -> Tables:
        earlier = _split_glosses(lexicon.base) if lexicon.base else {}
        numbers = {word: n for n, word in enumerate(Strings(earlier, "word") if earlier else ())}
        known = len(numbers)
        tokens: list[int] = []
        sizes = []
        for concept in range(len(lexicon.base or ()), len(lexicon)):
            for part in _parts_of(lexicon.concept(concept)):
                words = WORD.findall(part)
                tokens += [numbers.setdefault(word, len(numbers)) for word in words]
                sizes.append(len(words))
        columns = {"token.word": np.array(tokens, np.int32), "part.size": np.array(sizes, np.int32)}
        vocabulary = pack_strings("word", list(numbers)[known:], after=earlier)
        return appended(earlier, columns) | vocabulary

    return lexicon.cached("gloss-words-1", build)


def _joined(earlier: Bags, added: Tables) -> Tables:
    """The tables of `compile_bags`, as if both lots of texts had been compiled together."""
    found = {term: earlier.terms.find(term) for term in Strings(added, "term")}
    new = [term for term, number in found.items() if number is None]
    found |= {term: number for number, term in enumerate(new, len(earlier.terms))}
    terms = np.array(list(found.values()), np.int32)[added["terms"]]
    sizes = np.diff(added["text.terms"])
    order = np.lexsort((terms, np.repeat(np.arange(len(sizes)), sizes)))
    terms = np.concatenate([earlier.tables["terms"], terms[order]])
    return {
        "text.terms": boundaries(np.concatenate([np.diff(earlier.tables["text.terms"]), sizes])),
        "terms": terms,
        "term.texts": np.bincount(terms, minlength=len(earlier.terms) + len(new)).astype(np.int32),
        **pack_strings("term", new, searchable=True, after=earlier.tables),
    }
