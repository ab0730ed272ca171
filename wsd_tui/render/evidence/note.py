from wsd_tui.core.evidence import Note
from wsd_tui.render.drawing import Canvas, number
from wsd_tui.render.lines import Line, line, muted, wrap


def draw(note: Note, canvas: Canvas) -> list[Line]:
    weight = f" {number(note.weight, signed=True)}" if note.weight else ""
    return wrap(line(note.text, muted(weight)), canvas.width)
