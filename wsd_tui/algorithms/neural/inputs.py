"""What the networks are given. Training uses the same functions."""

from math import log
from pathlib import Path

from wsd_tui.core.lexicon import Concept, Sense

WEIGHTS = Path(__file__).with_name("weights")


def gloss_text(concept: Concept) -> str:
    return f"{', '.join(concept.words[:4])}: {concept.gloss}"


def log_prior(sense: Sense) -> float:
    return log(sense.count + 0.5) - 0.5 * log(sense.rank)
