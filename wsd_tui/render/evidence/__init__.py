"""Evidence as lines. Each kind is drawn by the `draw` of the module that has its name."""

from collections.abc import Callable, Iterable
from importlib import import_module
from typing import Any, get_args

from wsd_tui.core.evidence import Evidence, Note
from wsd_tui.render.drawing import Canvas, number
from wsd_tui.render.lines import Line, counted, line, muted, wrap

_DRAWERS: dict[type, Callable[[Any, Canvas], list[Line]]] = {
    kind: import_module(f"{__name__}.{kind.__struct_config__.tag}").draw
    for kind in get_args(Evidence)
}
_BRIEF_LINES = 10


def draw_evidence(records: Iterable[Evidence], canvas: Canvas) -> list[Line]:
    """In a column, the weightiest records that fit, and a line for what the rest add."""
    waiting = list(records)
    if canvas.brief:
        waiting.sort(key=lambda record: (-abs(record.total), isinstance(record, Note)))
    lines: list[Line] = []
    for done, record in enumerate(waiting):
        drawn = _DRAWERS[type(record)](record, canvas)
        left = waiting[done:]
        saves_a_line = len(left) > 1 or len(drawn) > 1
        if canvas.brief and lines and saves_a_line and len(lines) + len(drawn) > _BRIEF_LINES:
            rest = sum(record.total for record in left)
            worth = f" ({number(rest, signed=True)})" if rest else ""
            more = counted(len(left), "more item")
            return lines + wrap(muted(f"… {more}{worth}"), canvas.width)
        spaced = lines and not canvas.brief and len(drawn) > 1
        lines += [line()] * bool(spaced) + drawn
    return lines
