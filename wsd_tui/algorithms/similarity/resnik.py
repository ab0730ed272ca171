"""Resnik: the information content of the common ancestor (Morariu et al., equation 5)."""

from wsd_tui.algorithms.similarity.method import TaxonomyMeasure


class Resnik(TaxonomyMeasure):
    PRIOR_WEIGHT = 15.0

    def similarity(self, one: int, other: int, ancestor: int, links: int) -> float:
        return self.taxonomy.information[ancestor]
