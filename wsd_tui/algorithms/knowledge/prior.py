"""What is known of a target's senses before any context is read."""

from math import log

from wsd_tui.core.document import Reading, Target

_LEAST_BELIEF = 1e-6


def belief(reading: Reading, target: Target) -> float:
    """How likely a reading is beside the target's best one, from 0 to 1."""
    best = max(target.readings[0].weight, _LEAST_BELIEF)
    return min(1.0, max(reading.weight / best, _LEAST_BELIEF))


def log_odds(target: Target) -> list[float]:
    """For each candidate, the log of how much likelier it is than the rarest.

    Each sense is measured against its own reading's first, or else a doubtful reading with few
    senses would beat a sure one with many.
    """
    logs = []
    for reading in target.readings:
        count = reading.senses[0].count
        scale = belief(reading, target) / (count + 1)
        for rank, sense in enumerate(reading.senses, 1):
            # The lexicon's order overrules its counts, and stands in for them where there are none.
            count = min(count, sense.count)
            logs.append(log(scale * (count + 1 / rank)))
    rarest = min(logs)
    return [value - rarest for value in logs]
