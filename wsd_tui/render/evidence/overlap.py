from wsd_tui.core.evidence import Overlap
from wsd_tui.render.drawing import Canvas, highlighted, number
from wsd_tui.render.lines import Line, line, muted, strong, wrap

_BRIEF_REACH, _FULL_REACH, _BRIEF_MATCHES = 18, 200, 4


def draw(overlap: Overlap, canvas: Canvas) -> list[Line]:
    reach = _BRIEF_REACH if canvas.brief else _FULL_REACH
    other = canvas.text if overlap.other is None else overlap.other
    ordered = sorted(overlap.matches, key=lambda match: -match.weight)
    shown, rest = canvas.shorten(ordered, _BRIEF_MATCHES)
    shared = line()
    for match in shown:
        # The term may be a stem, and people know the word better.
        word = overlap.gloss[slice(*match.in_gloss[0])] if match.in_gloss else match.term
        shared += line(strong(word), muted(f"\u00a0{number(match.weight, signed=True)}  "))
    if rest:
        worth = number(sum(match.weight for match in rest), signed=True)
        shared += line(muted(f"…\u00a0{len(rest)}\u00a0more\u00a0{worth}"))
    texts = (
        (overlap.source or "gloss", overlap.gloss, [s for m in shown for s in m.in_gloss]),
        (overlap.other_source or "text", other, [s for m in shown for s in m.in_text]),
    )
    lines = wrap(shared or muted("no shared words"), canvas.width)
    for label, text, spans in texts:
        lines += wrap(
            line(muted(f"{label}: "), highlighted(text, spans, reach)), canvas.width, "", "  "
        )
    return lines
