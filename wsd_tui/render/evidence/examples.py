from wsd_tui.core.document import Span
from wsd_tui.core.evidence import Example, Examples
from wsd_tui.render.drawing import Canvas, number
from wsd_tui.render.lines import Line, Piece, clip, fit, length, line, muted, wrap

_BRIEF_ROWS = 3


def draw(examples: Examples, canvas: Canvas) -> list[Line]:
    shown, rest = canvas.shorten(examples.examples, _BRIEF_ROWS)
    margins = [_margin(example, examples.sense, canvas) for example in shown]
    margin = min(max(map(length, margins), default=0), canvas.width // 2)
    lines = wrap(muted(examples.caption), canvas.width) if examples.caption else []
    for example, label in zip(shown, margins, strict=True):
        lines.append(
            fit(label, margin) + aligned(example.text, example.span, canvas.width - margin)
        )
    return lines + (wrap(muted(f"… {len(rest)} more"), canvas.width) if rest else [])


def _margin(example: Example, sense: str | None, canvas: Canvas) -> Line:
    figure = example.weight if example.similarity is None else example.similarity
    mark = Piece("≠ ", "bad") if sense and example.sense != sense else ""
    name = "" if canvas.brief else f"{canvas.name(example.sense)} "
    return line(muted(f"{number(figure)} " if figure else ""), mark, muted(name))


def aligned(text: str, span: Span, width: int) -> Line:
    """A concordance line: the word always starts in the same column."""
    start, end = span
    room = max(1, (width - 6) // 2)
    before = text[max(0, start - room - 1) : start]
    while length(line(before)) > room:
        before = "…" + before[2:]
    after = line(Piece(text[start:end], "highlight"), text[end : end + width])
    return fit(before, room, right=True) + clip(after, width - room)
