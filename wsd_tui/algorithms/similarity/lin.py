"""Lin: the share of two concepts' information that they have in common."""

from wsd_tui.algorithms.similarity.method import TaxonomyMeasure


class Lin(TaxonomyMeasure):
    PRIOR_WEIGHT = 1.5

    def similarity(self, one: int, other: int, ancestor: int, links: int) -> float:
        information = self.taxonomy.information
        both = information[one] + information[other]
        return 2 * information[ancestor] / both if both else 0.0
