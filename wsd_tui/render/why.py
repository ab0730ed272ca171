"""One algorithm's whole case for one word."""

from wsd_tui.core.results import Result, Word
from wsd_tui.render.agreement import draw_names
from wsd_tui.render.columns import draw_answer, score_text
from wsd_tui.render.drawing import Canvas, number, percent, sense_number
from wsd_tui.render.evidence import draw_evidence
from wsd_tui.render.lines import (
    Line,
    Part,
    Piece,
    clip,
    heading,
    indented,
    line,
    muted,
    strong,
    table,
    wrap,
)


def draw_why(text: str, word: Word, result: Result, width: int, method: str = "") -> list[Line]:
    """The answer, all its evidence, and every candidate ranked. `method` says how it works."""
    lines = [heading(line(strong(result.algorithm), muted(" on "), strong(word.text)), width)]
    lines += wrap(muted(method), width) if method else []
    lines += [line(), *draw_answer(word, result, width)]
    if evidence := _evidence(text, word, result, width, None, result.key):
        lines += [line(), *evidence]
    return lines + ([line(), *draw_ranking(word, result, width)] if result.scores else [])


def draw_why_not(text: str, word: Word, result: Result, key: str, width: int) -> list[Line]:
    """What the winner had, beside what the sense with this key had."""
    asked = word.candidate(key)
    assert asked
    title = line(strong(f"Why not {asked.name}"), muted(" for "), strong(word.text), muted("?"))
    lines = [heading(line(title, muted(f"  by {result.algorithm}")), width)]
    lines += [*draw_answer(word, result, width), *_evidence(text, word, result, width, result.key)]
    ranked = [score.key for score in result.scores]
    place = f"ranked {ranked.index(key) + 1} of {len(ranked)}" if key in ranked else ""
    facts = " · ".join(filter(None, [asked.name, score_text(result, key), place]))
    lines += [line(), *wrap(asked.gloss, width, Piece("? ", "warning"))]
    lines += wrap(muted(facts), width, "  ")
    if any(record.against == key for record in result.evidence):
        nothing = "The evidence above is weighed against this sense: a minus speaks for it."
    else:
        nothing = f"{result.algorithm} found nothing that speaks for it."
    lines += _evidence(text, word, result, width, key) or wrap(nothing, width, "  ")
    if backers := [r.algorithm for r in word.results if r.key == key and r.status == "chosen"]:
        return [*lines, line(), *wrap(draw_names(backers), width, muted("Chosen by  "))]
    return [*lines, line(), line(muted("No algorithm chose it."))]


def draw_ranking(word: Word, result: Result, width: int) -> list[Line]:
    likely = any(score.probability is not None for score in result.scores)
    rows: list[list[Part]] = [["score", *["chance"] * likely, "no.", "meaning", "sense"]]
    for score in result.scores:
        if candidate := word.candidate(score.key):
            chance = [percent(score.probability or 0)] * likely
            place = sense_number(word, candidate.key)
            question = f"/why-not {candidate.key} {result.algorithm}"
            gloss = Piece(candidate.gloss, "", ("send", question))
            meaning = strong(candidate.gloss) if score.key == result.key else gloss
            name = clip(muted(candidate.name), width // 5)
            rows.append([number(score.score), *chance, muted(place), meaning, name])
    return table(
        [row[: None if width > 50 else -1] for row in rows], width, right=range(2 + likely)
    )


def _evidence(text: str, word: Word, result: Result, width: int, *senses: str | None) -> list[Line]:
    own = [record for record in result.evidence if record.sense in senses]
    return indented(draw_evidence(own, Canvas(text, word, min(width - 2, 120), brief=False)))
