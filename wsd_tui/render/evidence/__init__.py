"""Evidence as lines: a module for each kind, listed in `DRAWERS`."""

from collections.abc import Callable, Iterable
from typing import Any

from wsd_tui.core.evidence import Evidence, Examples, Features, Note, Overlap, Path
from wsd_tui.render.drawing import Canvas, number
from wsd_tui.render.evidence import examples, features, note, overlap, path
from wsd_tui.render.lines import Line, line, muted, wrap

DRAWERS: dict[type, Callable[[Any, Canvas], list[Line]]] = {
    Overlap: overlap.draw,
    Features: features.draw,
    Path: path.draw,
    Examples: examples.draw,
    Note: note.draw,
}
_BRIEF_LINES = 9


def draw_evidence(records: Iterable[Evidence], canvas: Canvas) -> list[Line]:
    """In a column, the weightiest records that fit, and a line for what the rest add."""
    waiting = list(records)
    if canvas.brief:
        waiting.sort(key=lambda record: (-abs(record.total), isinstance(record, Note)))
    lines: list[Line] = []
    for done, record in enumerate(waiting):
        drawn = DRAWERS[type(record)](record, canvas)
        if canvas.brief and lines and len(drawn) > 1 and len(lines) + len(drawn) > _BRIEF_LINES + 3:
            rest = sum(record.total for record in waiting[done:])
            worth = f" ({number(rest, signed=True)})" if rest else ""
            return lines + wrap(muted(f"… {len(waiting) - done} more in /why{worth}"), canvas.width)
        spaced = lines and not canvas.brief and len(drawn) > 1
        lines += [line()] * bool(spaced) + drawn
    return lines
