"""One algorithm's whole case for one word."""

from wsd_tui.core.results import Result, Word
from wsd_tui.render.columns import draw_answer
from wsd_tui.render.drawing import Canvas, number, percent
from wsd_tui.render.evidence import draw_evidence
from wsd_tui.render.lines import Line, Part, heading, indented, line, muted, strong, table, wrap


def draw_why(text: str, word: Word, result: Result, width: int, method: str = "") -> list[Line]:
    """The answer, all its evidence, and every candidate ranked. `method` says how it works."""
    lines = [heading(line(strong(result.algorithm), muted(" on "), strong(word.text)), width)]
    lines += wrap(muted(method), width) if method else []
    lines += [line(), *draw_answer(word, result, width)]
    own = [record for record in result.evidence if record.sense in (None, result.key)]
    lines += indented(draw_evidence(own, Canvas(text, word, width - 2, brief=False)))
    return lines + ([line(), *draw_ranking(word, result, width)] if result.scores else [])


def draw_ranking(word: Word, result: Result, width: int) -> list[Line]:
    likely = any(score.probability is not None for score in result.scores)
    rows: list[list[Part]] = [["", "score", *["chance"] * likely, "sense", "meaning"]]
    for place, score in enumerate(result.scores, 1):
        if candidate := word.candidate(score.key):
            chance = [percent(score.probability or 0)] * likely
            gloss = strong(candidate.gloss) if score.key == result.key else candidate.gloss
            rows.append([str(place), number(score.score), *chance, muted(candidate.name), gloss])
    return table(rows, width, right=range(2 + likely))
