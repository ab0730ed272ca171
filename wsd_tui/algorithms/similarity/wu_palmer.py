"""Wu and Palmer: the depth of the common ancestor against the two concepts' own depths."""

from wsd_tui.algorithms.similarity.method import TaxonomyMeasure


class WuPalmer(TaxonomyMeasure):
    PRIOR_WEIGHT = 8.0

    def similarity(self, one: int, other: int, ancestor: int, links: int) -> float:
        depth = self.taxonomy.depth[ancestor]
        return 2 * depth / (2 * depth + links)
