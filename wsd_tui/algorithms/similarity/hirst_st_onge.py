"""Hirst and St-Onge: a short path that seldom turns (Morariu et al., equation 3).

The allowed shapes are up, sideways, down, in that order and with any left out; and down, sideways.
Nothing is searched downwards, where a concept may have hundreds of links: the two ends each search
upwards, and meet.
"""

from collections.abc import Collection, Iterator
from functools import lru_cache
from itertools import pairwise

from wsd_tui.algorithms.knowledge.links import Links, compile_links
from wsd_tui.algorithms.knowledge.method import Method, Scores
from wsd_tui.algorithms.knowledge.steps import Steps
from wsd_tui.algorithms.knowledge.window import Concepts, Neighbour, Window
from wsd_tui.algorithms.similarity.method import nothing_comparable
from wsd_tui.core.algorithm import Resources
from wsd_tui.core.document import Document, Target
from wsd_tui.core.evidence import Path
from wsd_tui.core.lexicon import INVERSE_RELATIONS, PARENT_RELATIONS, Lexicon, Sense
from wsd_tui.core.tables import Tables

C, K = 8, 1
STRONG = 2 * C
LONGEST, MOST_SIDEWAYS = 5, 2

_UP = (*PARENT_RELATIONS, "member_holonym", "substance_holonym", "part_holonym")
_DOWN = (*(INVERSE_RELATIONS[relation] for relation in _UP), "cause", "entailment")
_SIDEWAYS = ("antonym", "similar_to", "also_see", "attribute", "pertainym")

# For each concept reached: the concepts on the way there, and the directions taken, such as "uh".
Ways = dict[int, tuple[Concepts, str]]


class HirstStOnge(Method):
    PRIOR_WEIGHT = 15.0

    def __init__(self, resources: Resources, *, window: int, scope: str, prior: bool) -> None:
        super().__init__(prior)
        self.window = Window(window, scope)
        self._steps = Steps.of(resources.lexicon)
        self._up = _links(resources.lexicon, "up", _UP, _DOWN)
        self._sideways = _links(resources.lexicon, "sideways", _SIDEWAYS, _SIDEWAYS)
        self._outward = lru_cache(512)(self._ways_from_candidate)
        self._inward = lru_cache(128)(self._ways_from_word)

    def score(self, document: Document, target: Target) -> Scores:
        words = self.window.neighbours(document, target)
        # Most pairs have no concept in common on their ways, and one test of two sets says so.
        reached = [(word, self._reached(word.concepts)) for word in words]
        paths = []
        for sense in target.candidates:
            outward = self._outward(sense.concept) if words else {}
            near = [word for word, concepts in reached if not concepts.isdisjoint(outward)]
            paths.append([(word, *best) for word in near if (best := self.best_path(sense, word))])
        if not any(paths[: len(target.readings[0].senses)]):
            return nothing_comparable(target)

        def explain(leading: Collection[int]) -> Iterator[Path]:
            step, relation = self._steps.step, self._steps.relation
            for sense, found in zip(target.candidates, paths, strict=True):
                for word, value, way in found:
                    named = (relation(*link, *_UP, *_DOWN, *_SIDEWAYS) for link in pairwise(way))
                    steps = tuple(map(step, way, ["", *named]))
                    yield Path(steps, value, span=word.span, sense=sense.key)

        values = [sum([value for _, value, _ in found]) for found in paths]
        return Scores(values, explain, "no allowed path leads to a word nearby")

    def best_path(self, sense: Sense, word: Neighbour) -> tuple[float, Concepts] | None:
        outward, (above, beside) = self._outward(sense.concept), self._inward(word.concepts)
        halves = [(outward[middle], above[middle]) for middle in outward.keys() & above.keys()]
        if sense.concept in beside:
            halves.append((outward[sense.concept], beside[sense.concept]))
        best = None
        for (there, first), (back, second) in halves:
            links, directions = len(there) + len(back) - 2, first + second
            if links <= LONGEST:
                value = C - links - K * (len(directions) - 1)
                if not links or (links == 1 and (directions == "h" or _compound(sense, word))):
                    value = STRONG
                if best is None or value > best[0]:
                    best = float(value), there + back[-2::-1]
        return best

    def _reached(self, senses: Concepts) -> set[int]:
        return set().union(*self._inward(senses))

    def _ways_from_candidate(self, concept: int) -> Ways:
        above = _extend({concept: ((concept,), "")}, self._up, "u", LONGEST)
        return _extend(above, self._sideways, "h", MOST_SIDEWAYS)

    def _ways_from_word(self, senses: Concepts) -> tuple[Ways, Ways]:
        """Read backwards, these are the paths that end by going down, and down then sideways."""
        start: Ways = {concept: ((concept,), "") for concept in senses}
        aside = _extend(start, self._sideways, "h", MOST_SIDEWAYS)
        aside = {concept: way for concept, way in aside.items() if concept not in start}
        return _extend(start, self._up, "u", LONGEST), _extend(aside, self._up, "u", LONGEST)


def _extend(ways: Ways, links: Links, direction: str, most: int) -> Ways:
    """These ways, and the shortest that continue them by a run of links in one direction."""
    reached = dict(ways)
    frontier = [(way, directions + direction) for way, directions in ways.values()]
    for _ in range(most):
        last, frontier = frontier, []
        for way, directions in last:
            if len(way) <= LONGEST:
                for concept in links[way[-1]]:
                    if concept not in reached or len(reached[concept][0]) > len(way) + 1:
                        reached[concept] = longer = (*way, concept), directions
                        frontier.append(longer)
    return reached


def _compound(sense: Sense, word: Neighbour) -> bool:
    """Whether one word contains the other, as "private school" does "school"."""
    return sense.lemma in word.lemma.split("_") or word.lemma in sense.lemma.split("_")


def _links(lexicon: Lexicon, name: str, along: tuple[str, ...], against: tuple[str, ...]) -> Links:
    def build() -> Tables:
        (sources, ends), (back_ends, back_sources) = lexicon.edges(*along), lexicon.edges(*against)
        return compile_links(len(lexicon), [(sources, ends, 1.0), (back_sources, back_ends, 1.0)])

    return Links(lexicon.cached(f"links-{name}-1", build))
