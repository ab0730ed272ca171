"""Runs an algorithm or an annotator so that its failure harms nothing else."""

from collections.abc import Callable, Collection, Iterator
from typing import Any

import msgspec

from wsd_tui.core.algorithm import Disambiguator
from wsd_tui.core.decision import Decision
from wsd_tui.core.document import Document, Span, Target
from wsd_tui.core.errors import WsdError, describe
from wsd_tui.core.evidence import Evidence, Examples, Features, Overlap, Path
from wsd_tui.core.extensions import Annotator
from wsd_tui.core.lexicon import Lexicon, Sense

_ROUNDING = 1e-6


def guarded(
    build: Callable[[], Disambiguator], document: Document, explain: Collection[int]
) -> list[Decision]:
    """A sound decision for each target, with status `error` where the algorithm gave none."""
    count = len(document.targets)
    try:
        decisions = list(build().disambiguate(document, explain))
        if len(decisions) != count:
            amount = "too many" if len(decisions) > count else len(decisions)
            raise WsdError(f"gave {amount} decisions for {count} targets")
    except (Exception, SystemExit) as error:
        return [Decision.error(describe(error))] * count
    return [_sound(*pair, document.text) for pair in zip(decisions, document.targets, strict=True)]


def annotations(annotator: Annotator, sense: Sense, lexicon: Lexicon) -> tuple[str, ...]:
    """An annotator's lines, or its failure in their place."""
    try:
        return tuple(annotator.annotate(sense, lexicon))
    except Exception as error:
        return (f"{annotator.name} failed: {describe(error)}",)


def plain(value: Any, kind: Any, what: str) -> Any:
    """A copy that has been through JSON, and so holds only finite numbers and the right types."""
    try:
        return msgspec.json.decode(_encode(value), type=kind)
    except (msgspec.MsgspecError, TypeError, ValueError, RecursionError) as error:
        cause = str(error).replace("`float`, got `null`", "a finite number").replace("$.", "")
        raise WsdError(f"{what} is malformed: {cause}") from None


def _as_builtin(value: Any) -> Any:
    if hasattr(value, "tolist"):  # numpy's scalars and arrays
        return value.tolist()
    raise TypeError(f"it holds a {type(value).__name__}")


_encode = msgspec.json.Encoder(enc_hook=_as_builtin).encode


def _sound(given: object, target: Target, text: str) -> Decision:
    if not isinstance(given, Decision):
        return Decision.error(f"returned {type(given).__name__}, not a Decision")
    try:
        decision: Decision = plain(given, Decision, "its decision")
    except Exception as error:
        return Decision.error(describe(error))
    fault = _fault(decision, target, text)
    return Decision.error(fault) if fault else decision


def _fault(decision: Decision, target: Target, text: str) -> str | None:
    count = len(target.candidates)
    if decision.status in ("abstained", "error"):
        if decision.choice is not None:
            return f"made a choice, though its status is '{decision.status}'"
    elif decision.choice is None or not 0 <= decision.choice < count:
        return "chose none of the candidates"
    if len(decision.scores) not in (0, count):
        return f"gave {len(decision.scores)} scores for {count} candidates"
    odds = decision.probabilities
    if odds and (len(odds) != count or min(odds) < 0 or max(odds) > 1 + _ROUNDING):
        return f"did not give each of the {count} candidates a probability from 0 to 1"
    if decision.evidence:
        keys = {None, *(sense.key for sense in target.candidates)}
        for record in decision.evidence:
            if strangers := {record.sense, record.against} - keys:
                return (
                    f"its evidence names '{min(map(str, strangers))}', which is no candidate's key"
                )
            for span, within in _spans(record, text):
                if span and not 0 <= span[0] <= span[1] <= len(within):
                    return f"its evidence points to {span}, outside the text"
    return None


def _spans(record: Evidence, text: str) -> Iterator[tuple[Span | None, str]]:
    """Each range in a record, with the text that it is a range of."""
    if isinstance(record, Overlap):
        compared = text if record.other is None else record.other
        for match in record.matches:
            yield from ((span, compared) for span in match.in_text)
            yield from ((span, record.gloss) for span in match.in_gloss)
    elif isinstance(record, Features):
        yield from ((contribution.span, text) for contribution in record.contributions)
    elif isinstance(record, Examples):
        yield from ((example.span, example.text) for example in record.examples)
    elif isinstance(record, Path):
        yield record.span, text
