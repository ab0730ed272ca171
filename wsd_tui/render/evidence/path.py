from collections.abc import Sequence

from wsd_tui.core.evidence import Path, Step
from wsd_tui.render.drawing import Canvas, number
from wsd_tui.render.lines import Line, Piece, line, muted, strong, wrap


def draw(path: Path, canvas: Canvas) -> list[Line]:
    weight = muted(f" {number(path.weight, signed=True)}" if path.weight else "")
    context = line(muted("with "), strong(canvas.text[slice(*path.span)])) if path.span else line()
    return (wrap(line(context, weight), canvas.width) if context or path.weight else []) + (
        draw_steps(path.steps, path.ancestor, canvas.width, brief=canvas.brief)
    )


def draw_steps(
    steps: Sequence[Step], ancestor: str | None, width: int, *, brief: bool = False
) -> list[Line]:
    """A tree from the common ancestor if there is one, or else a chain of relations."""
    top = next((index for index, step in enumerate(steps) if step.name == ancestor), None)
    if top is None:
        lines = []
        for index, step in enumerate(steps):
            via = muted(f"{step.relation.replace('_', ' ') or 'then'} → " if index else "")
            lines += wrap(line(via, _name(step, index in (0, len(steps) - 1), brief)), width, " ")
        return lines
    branches = [branch for branch in (steps[:top][::-1], steps[top + 1 :]) if branch]
    lines = wrap(_name(steps[top], len(branches) < 2, brief), width)
    for index, branch in enumerate(branches, 1):
        chain = [_name(step, step is branch[-1], brief) for step in branch]
        if brief and len(chain) > 3:
            chain[:-2] = [line(muted(f"…\u00a0{len(chain) - 2}\u00a0more"))]
        joined = line(*(line(muted(" › " * bool(n)), part) for n, part in enumerate(chain)))
        corner, below = ("└ ", "  ") if index == len(branches) else ("├ ", "│ ")
        lines += wrap(joined, width, muted(corner), muted(below))
    return lines


def _name(step: Step, end: bool, brief: bool) -> Line:
    word = Piece(step.word.replace("_", " "), "highlight" if end else "")
    return line(word, muted(f" ({step.name})")) if end and not brief else line(word)
