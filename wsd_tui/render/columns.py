"""Algorithms side by side, each with its evidence for one word."""

from collections.abc import Sequence

from wsd_tui.core.results import Result, Word
from wsd_tui.render.agreement import mark
from wsd_tui.render.drawing import Canvas, gist, number, percent, sense_number
from wsd_tui.render.evidence import draw_evidence
from wsd_tui.render.lines import Line, Piece, clip, length, line, muted, side_by_side, wrap

# One for each kind of evidence.
USUAL_COLUMNS = ("neural", "naive-bayes", "lesk-simplified", "resnik")
NARROWEST_COLUMN = 22
_MOST_REASON_LINES = 6


def pick_columns(word: Word, wanted: Sequence[str] = (), count: int = 4) -> list[Result]:
    """The wanted algorithms that ran, or the verdict's source and the usual ones; then others."""
    labels = wanted or (word.verdict.source or "", *USUAL_COLUMNS)
    applicable = [r for r in word.results if r.key is not None or r.algorithm in wanted]
    picked = [r for label in dict.fromkeys(labels) for r in applicable if r.algorithm == label]
    if not (wanted and picked):
        picked += [result for result in applicable or word.results if result not in picked]
    return picked[: max(count, len(wanted))]


def columns_that_fit(width: int) -> int:
    return max(1, (width + 3) // (NARROWEST_COLUMN + 3))


def draw_columns(text: str, word: Word, results: Sequence[Result], width: int) -> list[Line]:
    """As many abreast as fit, and the rest stacked beneath in even rows."""
    if not results:
        return []
    rows = -(-len(results) // columns_that_fit(width))
    abreast = -(-len(results) // rows)
    canvas = Canvas(text, word, (width - 3 * (abreast - 1)) // abreast, brief=True)
    lines: list[Line] = []
    for start in range(0, len(results), abreast):
        columns = [_column(result, canvas) for result in results[start : start + abreast]]
        lines += [line()] * bool(start) + side_by_side(columns, canvas.width)
    return lines


def _column(result: Result, canvas: Canvas) -> list[Line]:
    word, width = canvas.word, canvas.width
    name = Piece(result.algorithm, "strong", ("algorithm", result.algorithm))
    chosen = word.candidate(result.key) if result.status == "chosen" else None
    title = line(name, muted(f"  {score_text(result, chosen.key)}" if chosen else ""))
    if chosen:
        start = line(mark(word, result), muted(f" {sense_number(word, chosen.key)} "))
        answer = [start + gist(chosen.gloss, width - length(start))]
        answer += wrap(muted(result.reason), width) if result.reason else []
    else:
        answer = draw_answer(word, result, width)[:_MOST_REASON_LINES]
    own = [record for record in result.evidence if record.sense in (None, result.key)]
    return [
        title if length(title) <= width else clip(name, width),
        *answer,
        *draw_evidence(own, canvas),
    ]


def draw_answer(word: Word, result: Result, width: int) -> list[Line]:
    """What one algorithm said, or why it said nothing."""
    sign, candidate = line(mark(word, result), " "), word.candidate(result.key)
    if candidate is None:
        label = "failed" if result.status == "error" else "abstained"
        return wrap(Piece(f"{label}: {result.reason}", mark(word, result).style), width, sign)
    if result.status == "fallback":
        story = f"{result.reason or 'no evidence'}; falls back on {candidate.name}"
        return wrap(muted(story), width, sign)
    facts = [candidate.name, score_text(result, candidate.key), result.reason]
    summary = muted(" · ".join(filter(None, facts)))
    return wrap(candidate.gloss, width, sign) + wrap(summary, width, "  ")


def score_text(result: Result, key: str) -> str:
    score = next((score for score in result.scores if score.key == key), None)
    if score is None:
        return ""
    return (
        f"score {number(score.score)}" if score.probability is None else percent(score.probability)
    )
