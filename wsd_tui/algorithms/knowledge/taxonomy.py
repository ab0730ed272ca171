"""The is-a hierarchy in figures: depth, size and information content."""

from collections.abc import Mapping
from functools import lru_cache
from itertools import chain

import numpy as np

from wsd_tui.algorithms.knowledge.steps import Steps
from wsd_tui.core.evidence import Step
from wsd_tui.core.lexicon import PARENT_RELATIONS, POS_NAMES, Lexicon
from wsd_tui.core.tables import Array, Tables, appended

# Added to each concept's count, so that one never tagged is rare and not impossible.
SMOOTHING = 1.0


class Taxonomy:
    """Each column is indexed by concept. Depths and heights count concepts, not links."""

    def __init__(self, lexicon: Lexicon) -> None:
        self.lexicon = lexicon
        tables = lexicon.cached("taxonomy-1", lambda: _measure(lexicon))
        self.depth = tables["depth"].data  # by the longest way up
        self.deepest = tables["deepest"].data  # the greatest depth in its part of speech
        self.height = tables["height"].data
        self.descendants = tables["descendants"].data  # itself included
        self.information: Mapping[int, float] = tables["information"].data  # type: ignore[assignment]
        self._steps = Steps.of(lexicon)
        self._ways = lru_cache(1024)(self._ways_up_and_down)

    @staticmethod
    @lru_cache(4)
    def of(lexicon: Lexicon) -> "Taxonomy":
        return Taxonomy(lexicon)

    def path(self, start: int, ancestor: int, end: int) -> tuple[tuple[Step, ...], str]:
        """The steps up to a common ancestor and down again, and the ancestor's name."""
        up = self._ways(start, ancestor)[0]
        return up + self._ways(end, ancestor)[1], up[-1].name

    def _ways_up_and_down(
        self, concept: int, ancestor: int
    ) -> tuple[tuple[Step, ...], tuple[Step, ...]]:
        step, ancestors = self._steps.step, self.lexicon.ancestors
        if concept == ancestor:
            return (step(concept, ""),), ()
        way = [concept]
        for left in reversed(range(ancestors(concept)[ancestor])):
            parents = self.lexicon.parents(way[-1])
            if len(parents) > 1:
                parents = tuple([p for p in parents if ancestors(p).get(ancestor) == left])
            way.append(parents[0])
        up = (step(concept, ""), *[step(above, "hypernym") for above in way[1:]])
        return up, tuple([step(below, "hyponym") for below in way[-2::-1]])


def _lineages(lexicon: Lexicon) -> Tables:
    """Each concept's ancestors, end to end. Those of a base are kept for every glossary on it."""
    earlier: Tables = {}
    if base := lexicon.base:
        children, _ = lexicon.edges(*PARENT_RELATIONS)
        if np.count_nonzero(children < len(base)) == len(base.edges(*PARENT_RELATIONS)[0]):
            earlier = base.cached("lineages-1", lambda: _lineages(base))
    concepts = range(len(earlier.get("size", ())), len(lexicon))
    lineages = [lexicon.ancestors(concept) for concept in concepts]
    codes = {pos: code for code, pos in enumerate(POS_NAMES)}
    columns = {
        "size": map(len, lineages),
        "above": chain.from_iterable(lineages),
        "steps": chain.from_iterable(line.values() for line in lineages),
        "pos": (codes[lexicon.concept(concept).pos] for concept in concepts),
    }
    return appended(earlier, {name: np.fromiter(each, np.int32) for name, each in columns.items()})


def _measure(lexicon: Lexicon) -> Tables:
    lineages = _lineages(lexicon)
    sizes, above, steps, pos = (lineages[name] for name in ("size", "above", "steps", "pos"))
    height = np.ones(len(lexicon), np.int32)
    np.maximum.at(height, above, steps + 1)

    # Equation 4. Each use of a concept is also a use of its ancestors, once each.
    uses = lexicon.concept_counts() + SMOOTHING
    chance = np.bincount(above, np.repeat(uses, sizes)) / np.bincount(pos, uses)[pos]

    depth = _depths(lexicon, sizes)
    deepest = np.zeros(len(POS_NAMES), np.int32)
    np.maximum.at(deepest, pos, depth)
    return {
        "depth": depth,
        "deepest": deepest[pos],
        "height": height,
        "descendants": np.bincount(above).astype(np.int32),
        "information": np.log(1 / np.minimum(chance, 1)),
    }


def _depths(lexicon: Lexicon, ancestor_counts: Array) -> Array:
    children, parents = lexicon.edges(*PARENT_RELATIONS)
    depth = np.ones(len(lexicon), np.int32)
    while True:
        deeper = depth.copy()
        np.maximum.at(deeper, children, depth[parents] + 1)
        # No way up is longer than the list of ancestors, which stops a cycle from counting on.
        deeper = np.minimum(deeper, ancestor_counts)
        if np.array_equal(deeper, depth):
            return depth
        depth = deeper
