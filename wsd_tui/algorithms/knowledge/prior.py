"""What is known of a target's senses before any context is read."""

from math import log

from wsd_tui.core.document import Reading, Target

_LEAST_BELIEF = 1e-6


def smoothed_count(count: int, rank: int) -> float:
    """The lexicon's order of senses stands in for counts where there are none."""
    return count + 1 / rank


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
        scale = belief(reading, target) / smoothed_count(count, 1)
        for rank, sense in enumerate(reading.senses, 1):
            count = min(count, sense.count)  # Where order and counts disagree, the order holds.
            logs.append(log(scale * smoothed_count(count, rank)))
    rarest = min(logs)
    return [value - rarest for value in logs]
