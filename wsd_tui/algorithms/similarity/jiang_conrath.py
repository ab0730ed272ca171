"""Jiang and Conrath: the information that two concepts don't share (Morariu et al., equation 6)."""

from wsd_tui.algorithms.similarity.method import TaxonomyMeasure


class JiangConrath(TaxonomyMeasure):
    PRIOR_WEIGHT = 2.0

    def similarity(self, one: int, other: int, ancestor: int, links: int) -> float:
        information = self.taxonomy.information
        distance = information[one] + information[other] - 2 * information[ancestor]
        # Equation 6 negates the distance, and NLTK's 1 / distance is infinite for synonyms.
        # This keeps the same order between 0 and 1, so that similarities can be added up.
        return 1 / (1 + max(0.0, distance))
