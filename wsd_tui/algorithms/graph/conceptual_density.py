"""Conceptual density, by Agirre and Rigau's formula (Morariu et al., equation 8, is garbled).

Every sense of every word in the window is a mark on the taxonomy. The densest subtree settles the
words that have a sense in it; their other marks go; and so on until the target's turn comes.
"""

from collections.abc import Collection, Iterator, Sequence
from functools import lru_cache

from wsd_tui.algorithms.knowledge.method import Method, Scores
from wsd_tui.algorithms.knowledge.taxonomy import Taxonomy
from wsd_tui.algorithms.knowledge.window import Concepts, Neighbour, Window
from wsd_tui.algorithms.similarity.method import nothing_comparable
from wsd_tui.core.algorithm import Resources
from wsd_tui.core.document import Document, Target
from wsd_tui.core.evidence import Evidence, Note, Path

# For each subtree, the senses that each word has in it. The target is word 0.
Marks = dict[int, dict[int, Concepts]]


@lru_cache(4096)
def density(marks: int, descendants: int, height: int, alpha: float) -> float:
    """The size that a subtree would need to hold so many marks, against the size that it has."""
    nhyp = mean_hyponyms(descendants, height)
    return float(sum(nhyp ** (i**alpha) for i in range(marks)) / descendants)


@lru_cache(4096)
def mean_hyponyms(descendants: int, height: int) -> float:
    """The branching of an even tree of this size and height: descendants = Σ nhyp^i, i < height."""
    if descendants <= height:
        return 1.0
    nhyp = float(descendants ** (1 / (height - 1)))
    for _ in range(50):  # Newton's method, from above
        excess = sum(nhyp**i for i in range(height)) - descendants
        if excess < 1e-12 * descendants:
            break
        nhyp -= excess / sum(i * nhyp ** (i - 1) for i in range(1, height))
    return nhyp


class ConceptualDensity(Method):
    PRIOR_WEIGHT = 4.0

    def __init__(
        self, resources: Resources, *, window: int, scope: str, alpha: float, prior: bool
    ) -> None:
        super().__init__(prior)
        self.window, self.alpha = Window(window, scope), alpha
        self.lexicon, self.taxonomy = resources.lexicon, Taxonomy.of(resources.lexicon)
        self._under = lru_cache(256)(self._senses_under_each_ancestor)

    def score(self, document: Document, target: Target) -> Scores:
        neighbours = self.window.neighbours(document, target)
        # For each candidate: its densest subtree's density, top and marks, and the marks' words.
        found: list[tuple[float, int, dict[int, Concepts], list[Neighbour]]] = []
        for reading in target.readings:
            words = [word for word in neighbours if word.pos == reading.pos]
            senses = tuple([sense.concept for sense in reading.senses])
            marks, densities = self.narrow([senses, *(word.concepts for word in words)])
            if not marks and not found:
                return nothing_comparable(target)
            for concept in senses:
                above = [top for top in self.lexicon.ancestors(concept) if top in densities]
                top = max(above, key=densities.__getitem__, default=-1)
                found.append((densities.get(top, 0.0), top, marks.get(top, {}), words))

        def explain(leading: Collection[int]) -> Iterator[Evidence]:
            for index, (value, top, under, words) in enumerate(found):
                if not value:
                    continue
                sense, shown = target.candidates[index], index in leading
                yield Note(self._describe(top, under), value, sense=sense.key)
                for word in [word for word in under if word and shown][:3]:
                    steps, name = self.taxonomy.path(sense.concept, top, under[word][0])
                    yield Path(steps, 0.0, name, words[word - 1].span, sense=sense.key)

        values = [value for value, *_ in found]
        return Scores(values, explain, "no subtree tells the senses apart", max(1.0, *values))

    def narrow(self, words: Sequence[Concepts]) -> tuple[Marks, dict[int, float]]:
        """The marks, and the density of the subtrees that divide the target's senses.

        They are taken when the densest subtree is one of those.
        """
        left, marks = list(words), Marks()
        for word, senses in enumerate(words):
            for top, under in self._under(senses).items():
                marks.setdefault(top, {})[word] = under
        # One word's senses, however close together, say nothing about its context.
        marks = {top: under for top, under in marks.items() if len(under) > 1}
        if not any(0 in under for under in marks.values()):
            return {}, {}
        densities = {top: self.density(top, under) for top, under in marks.items()}
        while densities:
            densest = max(densities, key=densities.__getitem__)
            narrowed = {w: s for w, s in marks[densest].items() if len(s) < len(left[w])}
            if 0 in narrowed:
                break
            del densities[densest]
            for word, senses in narrowed.items():
                kept = self._under(senses)
                for top in self._under(left[word]).keys() & densities.keys():
                    if top in kept:
                        marks[top][word] = kept[top]
                    else:
                        del marks[top][word]
                    densities[top] = self.density(top, marks[top])
                    if len(marks[top]) < 2:
                        del densities[top]
                left[word] = senses
        dividing = (top for top in densities if 0 < len(marks[top].get(0, ())) < len(words[0]))
        return marks, {top: densities[top] for top in dividing}

    def density(self, top: int, under: dict[int, Concepts]) -> float:
        marks, taxonomy = sum(map(len, under.values())), self.taxonomy
        return density(marks, taxonomy.descendants[top], taxonomy.height[top], self.alpha)

    def _senses_under_each_ancestor(self, senses: Concepts) -> dict[int, Concepts]:
        under: dict[int, Concepts] = {}
        for concept in senses:
            for ancestor in self.lexicon.ancestors(concept):
                under[ancestor] = (*under.get(ancestor, ()), concept)
        return under

    def _describe(self, top: int, under: dict[int, Concepts]) -> str:
        root, size = self.lexicon.concept(top), self.taxonomy.descendants[top]
        senses = sum(map(len, under.values()))
        return (
            f"Its densest subtree is {root.words[0]} ({root.name}): {senses} senses of "
            f"{len(under)} words among {size:,} concept{'s' * (size > 1)}."
        )
