"""Galley and McKeown's lexical chains (Morariu et al., section 3.4; Rasekh et al., section 2.2).

First every sense of every word is linked to the related senses of the other words. Then each word
takes the sense whose links weigh most, over all its occurrences. The links left are the chains.
"""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Collection, Iterator
from functools import lru_cache
from itertools import accumulate, pairwise

from msgspec import Struct

from wsd_tui.algorithms.knowledge.method import Method, Scorer, Scores
from wsd_tui.algorithms.knowledge.steps import Steps
from wsd_tui.algorithms.knowledge.window import Neighbour, words_within
from wsd_tui.core.algorithm import Resources
from wsd_tui.core.document import Document, Target
from wsd_tui.core.evidence import Evidence, Note, Path
from wsd_tui.core.lexicon import Lexicon, Pos, Sense
from wsd_tui.core.terms import STOP_WORDS

# A link's weight within one sentence, within three, within a paragraph, and further apart.
WEIGHTS = {
    "synonym": (1.0, 1.0, 0.5, 0.5),
    "hypernym": (1.0, 0.5, 0.3, 0.3),
    "hyponym": (1.0, 0.5, 0.3, 0.3),
    "sibling": (1.0, 0.3, 0.2, 0.0),
}
_BLANK_LINE = re.compile(r"\n\s*\n")
_LONGEST_SHOWN = 8
_LONGEST_MULTIWORD = 10
_UNCHAINED = "nothing comparable: no other word joins it in a chain"

Word = tuple[str, Pos]


class Link(Struct, frozen=True, gc=False):
    relation: str
    way: tuple[int, ...]  # from our sense to theirs
    word: Word
    weight: float


class LexicalChains(Method):
    PRIOR_WEIGHT = 16.0

    def __init__(self, resources: Resources, *, relations: Collection[str], prior: bool) -> None:
        super().__init__(prior)
        self.lexicon, self.relations = resources.lexicon, relations
        self._steps = Steps.of(self.lexicon)

    def scorer(self, document: Document) -> Scorer:
        graph = DisambiguationGraph(document, self.lexicon, self.relations)

        def score(target: Target) -> Scores:
            sentence = document.tokens[target.token].sentence
            own = _own_lemmas(document, target)
            every = (graph.links(_word(s), s.concept, sentence) for s in target.candidates)
            links = [[link for link in found if link.word[0] not in own] for found in every]

            def explain(leading: Collection[int]) -> Iterator[Evidence]:
                for index, (sense, found) in enumerate(zip(target.candidates, links, strict=True)):
                    if index in leading and (chain := graph.chain(sense, found)):
                        yield Note(f"Chain: {' – '.join(chain)}", sense=sense.key)
                    for link in found:
                        yield self._path(sense, link, graph.nearest(link.word, sentence))

            values = [sum([link.weight for link in found]) for found in links]
            # Links multiply in a long text, and would drown a prior of fixed weight.
            return Scores(values, explain, _UNCHAINED, unit=max(1.0, *values))

        return score

    def _path(self, sense: Sense, link: Link, other: Neighbour) -> Path:
        named = ("hypernym", "hyponym") if link.relation == "sibling" else (link.relation,)
        steps = tuple(map(self._steps.step, link.way, ("", *named)))
        top = steps[0 if link.relation in ("synonym", "hyponym") else 1].name
        return Path(steps, link.weight, top, other.span, sense=sense.key)


class DisambiguationGraph:
    """A document's words, indexed so that no two unrelated ones are ever compared."""

    def __init__(self, document: Document, lexicon: Lexicon, relations: Collection[str]) -> None:
        self._document, self._parents, self._relations = document, lexicon.parents, relations
        self._paragraph = _paragraphs(document)
        self._occurrences: dict[Word, list[Target]] = {}
        self._sentences: dict[Word, list[int]] = {}
        for each in document.words:
            if each.lemma not in STOP_WORDS:
                word = each.lemma, each.pos
                self._occurrences.setdefault(word, []).append(each)
                self._sentences.setdefault(word, []).append(document.tokens[each.token].sentence)
        self._having: dict[int, list[Word]] = {}
        self._below: dict[int, list[tuple[int, Word]]] = {}
        for word, occurrences in self._occurrences.items():
            for sense in occurrences[0].readings[0].senses:
                self._having.setdefault(sense.concept, []).append(word)
                for parent in self._parents(sense.concept):
                    self._below.setdefault(parent, []).append((sense.concept, word))
        self._links = lru_cache(None)(self._find_links)
        self._pairs = lru_cache(1 << 14)(self._count_pairs)

    def links(self, word: Word, concept: int, sentence: int) -> list[Link]:
        """`sentence` places a reading that is not among the document's words."""
        return self._links(word, concept, None if word in self._sentences else sentence)

    def chain(self, sense: Sense, links: list[Link]) -> list[str]:
        """The words that this sense would be chained to, each taken in its own best sense."""
        members = {_word(sense): None}
        waiting = sorted(links, key=lambda link: -link.weight)
        for link in waiting:
            if len(members) < _LONGEST_SHOWN and link.word not in members:
                senses = self._occurrences[link.word][0].readings[0].senses
                theirs = {s.concept: self._links(link.word, s.concept, None) for s in senses}
                if link.way[-1] == max(theirs, key=lambda c: sum(e.weight for e in theirs[c])):
                    members[link.word] = None
                    waiting += theirs[link.way[-1]]
        return [lemma.replace("_", " ") for lemma, _ in members] if len(members) > 1 else []

    def nearest(self, word: Word, sentence: int) -> Neighbour:
        sentences = self._sentences[word]
        after = bisect_left(sentences, sentence)
        around = range(max(0, after - 1), min(after + 1, len(sentences)))
        closest = min(around, key=lambda n: abs(sentences[n] - sentence))
        return Neighbour.of(self._occurrences[word][closest], self._document)

    def _find_links(self, word: Word, concept: int, sentence: int | None) -> list[Link]:
        links = []
        for relation, way, other in self._related(concept):
            if other[0] != word[0] and relation in self._relations:
                pairs = self._pairs(word, other, sentence)
                if weight := sum([n * w for n, w in zip(pairs, WEIGHTS[relation], strict=True)]):
                    links.append(Link(relation, way, other, weight))
        return links

    def _related(self, concept: int) -> Iterator[tuple[str, tuple[int, ...], Word]]:
        for word in self._having.get(concept, ()):
            yield "synonym", (concept,), word
        for child, word in self._below.get(concept, ()):
            yield "hyponym", (concept, child), word
        for parent in self._parents(concept):
            for word in self._having.get(parent, ()):
                yield "hypernym", (concept, parent), word
            for child, word in self._below.get(parent, ()):
                if child != concept:
                    yield "sibling", (concept, parent, child), word

    def _count_pairs(self, word: Word, other: Word, sentence: int | None) -> tuple[int, ...]:
        """How many pairs of their occurrences lie at each of the four distances."""
        ours = self._sentences[word] if sentence is None else [sentence]
        few, many = sorted([ours, self._sentences[other]], key=len)
        one = three = paragraph = 0
        for n in few:
            first, last = self._paragraph[n]
            one += bisect_right(many, n + 1) - bisect_left(many, n - 1)
            three += bisect_right(many, n + 3) - bisect_left(many, n - 3)
            paragraph += bisect_right(many, max(last, n + 3)) - bisect_left(many, min(first, n - 3))
        return one, three - one, paragraph - three, len(few) * len(many) - paragraph


def _word(sense: Sense) -> Word:
    return sense.lemma, sense.pos


def _own_lemmas(document: Document, target: Target) -> set[str]:
    """In "hot dog", neither "dog" nor "hot dog" is a link for the other."""
    near = words_within(document, document.sentence(target, _LONGEST_MULTIWORD))
    around = {word.lemma for word in near if target.token in word.tokens}
    return around | {reading.lemma for reading in target.readings}


def _paragraphs(document: Document) -> list[tuple[int, int]]:
    """For each sentence, the first and last sentences of its paragraph."""
    tokens = document.tokens
    breaks = (
        bool(_BLANK_LINE.search(document.text, tokens[before[-1]].end, tokens[after[0]].start))
        for before, after in pairwise(document.sentences)
    )
    numbers = list(accumulate(breaks, initial=0))
    return [(bisect_left(numbers, n), bisect_right(numbers, n) - 1) for n in numbers]
