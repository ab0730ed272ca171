"""Runs an algorithm so that its failure harms nothing else."""

from collections.abc import Callable, Collection, Sequence
from math import isfinite

import msgspec

from wsd_tui.core.algorithm import Disambiguator
from wsd_tui.core.decision import Decision
from wsd_tui.core.document import Document, Target
from wsd_tui.core.errors import WsdError


def describe(error: BaseException) -> str:
    return str(error) if isinstance(error, WsdError) else f"{type(error).__name__}: {error}"


def guarded(
    build: Callable[[], Disambiguator], document: Document, explain: Collection[int]
) -> list[Decision]:
    """A sound decision for each target, with status `error` where the algorithm gave none."""
    try:
        decisions = list(build().disambiguate(document, explain))
        if len(decisions) != len(document.targets):
            raise WsdError(f"gave {len(decisions)} decisions for {len(document.targets)} targets")
        return list(map(_checked, decisions, document.targets))
    except (Exception, SystemExit) as error:
        return [Decision.error(describe(error))] * len(document.targets)


def _checked(decision: Decision, target: Target) -> Decision:
    if not isinstance(decision, Decision):
        return Decision.error(f"returned {type(decision).__name__}, not a Decision")
    if decision.evidence:
        decision = msgspec.json.decode(msgspec.json.encode(decision), type=Decision)
    if decision.status in ("abstained", "error"):
        return decision
    count = len(target.candidates)
    if decision.choice not in range(count):
        return Decision.error("chose none of the candidates")
    if not (_fit(decision.scores, count) and _fit(decision.probabilities, count)):
        return Decision.error(f"did not give a finite score to each of the {count} candidates")
    return decision


def _fit(numbers: Sequence[float], count: int) -> bool:
    return not numbers or (len(numbers) == count and isfinite(sum(numbers)))
