"""Leacock and Chodorow: the path against the taxonomy's depth (Morariu et al., equation 2)."""

from math import log

from wsd_tui.algorithms.similarity.method import TaxonomyMeasure


class LeacockChodorow(TaxonomyMeasure):
    PRIOR_WEIGHT = 15.0

    def similarity(self, one: int, other: int, ancestor: int, links: int) -> float:
        # The path is counted in concepts: in links, synonyms would give the log of 0.
        return max(0.0, -log((links + 1) / (2 * self.taxonomy.deepest[one])))
