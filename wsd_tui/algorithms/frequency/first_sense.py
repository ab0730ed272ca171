"""The most frequent sense (Morariu et al., section 3.2.1)."""

from collections.abc import Collection

from wsd_tui.core.algorithm import Resources
from wsd_tui.core.decision import ONLY_SENSE, Decision
from wsd_tui.core.document import Document, Target
from wsd_tui.core.evidence import Contribution, Features


class FirstSense:
    def __init__(self, resources: Resources) -> None:
        """The candidates carry their own counts, so nothing is loaded."""

    def disambiguate(self, document: Document, explain: Collection[int]) -> list[Decision]:
        return [_decide(target, index in explain) for index, target in enumerate(document.targets)]


def _decide(target: Target, explain: bool) -> Decision:
    senses = target.readings[0].senses
    counts = [float(sense.count) for sense in senses]
    counts += [0.0] * (len(target.candidates) - len(senses))
    evidence = [
        Features((Contribution("times tagged", count),), sense=sense.key)
        for sense, count in zip(target.candidates, counts, strict=True)
        if explain and count
    ]
    # The lexicon's own order settles equal counts, and that order is this method's finding.
    reason = ONLY_SENSE if len(counts) == 1 else "" if counts[0] else "listed first in the lexicon"
    return Decision("chosen", 0, tuple(counts), tuple(evidence), reason)
