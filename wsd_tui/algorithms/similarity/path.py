"""The inverse of the shortest path's length, counted in concepts."""

from wsd_tui.algorithms.similarity.method import TaxonomyMeasure


class ShortestPath(TaxonomyMeasure):
    PRIOR_WEIGHT = 2.0

    def similarity(self, one: int, other: int, ancestor: int, links: int) -> float:
        return 1 / (links + 1)
