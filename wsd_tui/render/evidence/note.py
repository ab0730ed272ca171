from wsd_tui.core.evidence import Note
from wsd_tui.render.drawing import Canvas, number
from wsd_tui.render.lines import Line, clip, line, muted, wrap

_BRIEF_CELLS = 300


def draw(note: Note, canvas: Canvas) -> list[Line]:
    weight = f" {number(note.weight, signed=True)}" if note.weight else ""
    # In a column, a remark that adds nothing to the score should not outshine what does.
    text = muted(note.text) if canvas.brief and not note.weight else note.text
    return wrap(
        line(clip(text, _BRIEF_CELLS) if canvas.brief else text, muted(weight)), canvas.width
    )
