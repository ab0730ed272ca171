"""One algorithm's answer for one target."""

from collections.abc import Iterable, Sequence
from typing import Literal

from msgspec import Struct, structs

from wsd_tui.core.document import Target
from wsd_tui.core.evidence import Evidence

Status = Literal["chosen", "fallback", "abstained", "error"]

# Sums of the same terms in another order must still tie.
_TIE = 1e-9
ONLY_SENSE = "the only sense"


class Decision(Struct, frozen=True, gc=False):
    status: Status
    choice: int | None = None  # an index into the target's candidates
    scores: tuple[float, ...] = ()  # one for each candidate; higher is better
    evidence: tuple[Evidence, ...] = ()
    reason: str = ""
    probabilities: tuple[float, ...] = ()  # one for each candidate, if the method has them

    @classmethod
    def from_scores(
        cls,
        scores: Sequence[float],
        evidence: Iterable[Evidence] = (),
        *,
        no_evidence: str = "no evidence for any sense",
        probabilities: Sequence[float] = (),
    ) -> "Decision":
        """The top score wins. A tie is a fallback to the most frequent of the tied senses."""
        bar = max(scores) - _TIE
        tied = [index for index, score in enumerate(scores) if score >= bar]
        status: Status = "fallback"
        if len(tied) == 1:
            status, reason = "chosen", ONLY_SENSE if len(scores) == 1 else ""
        elif len(tied) == len(scores) and not scores[0]:
            reason = no_evidence
        else:
            reason = f"{len(tied)} senses tie"
        return cls(status, tied[0], tuple(scores), tuple(evidence), reason, tuple(probabilities))

    @classmethod
    def abstain(cls, reason: str) -> "Decision":
        return cls("abstained", reason=reason)

    @classmethod
    def error(cls, message: str) -> "Decision":
        return cls("error", reason=message)

    def with_evidence(self, evidence: Iterable[Evidence]) -> "Decision":
        return structs.replace(self, evidence=(*self.evidence, *evidence))

    def as_fallback(self, reason: str) -> "Decision":
        """For a winner that sense frequency alone picked."""
        return structs.replace(self, status="fallback", reason=reason)

    def rival(self, target: Target) -> int | None:
        """The candidate to explain the winner against: the one asked about, or the runner-up."""
        others = [index for index in range(len(self.scores)) if index != self.choice]
        asked = [index for index in others if target.candidates[index].key == target.rival]
        return max(asked or others, key=self.scores.__getitem__, default=None)
