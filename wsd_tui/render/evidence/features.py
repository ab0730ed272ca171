from wsd_tui.core.evidence import Contribution, Features
from wsd_tui.render.drawing import Canvas, bar, number, sense_number
from wsd_tui.render.lines import Line, fit, length, line, muted, wrap

_BRIEF_ROWS = 5


def draw(features: Features, canvas: Canvas) -> list[Line]:
    ordered = sorted(features.contributions, key=lambda each: -abs(each.weight))
    shown, rest = canvas.shorten(ordered, _BRIEF_ROWS)
    rows = list(shown)
    if rest:
        rows.append(Contribution(f"… {len(rest)} more", sum(each.weight for each in rest)))
    figures = [number(row.weight, signed=True) for row in rows]
    digits = max(map(len, figures), default=0)
    longest = max((length(line(row.label)) for row in rows), default=0)
    labels = max(4, min(longest, canvas.width - digits - 5))
    cells = max(1, min(20, canvas.width - labels - digits - 2))
    largest = max((abs(row.weight) for row in rows), default=0)
    rival = f"sense {sense_number(canvas.word, features.against)}"
    against = (
        features.against and f"against {rival if canvas.brief else canvas.name(features.against)}"
    )
    caption = ", ".join(filter(None, [features.caption, against]))
    legend, lines = wrap(muted(caption), canvas.width) if caption else [], []
    for index, (row, figure) in enumerate(zip(rows, figures, strict=True)):
        label = _shortened(row.label, labels) if index < len(shown) else muted(row.label)
        amount = line(fit(figure, digits, right=True), " ", bar(row.weight, largest, cells))
        lines.append(line(fit(label, labels), " ", amount))
    return lines + legend if canvas.brief else legend + lines  # A column may be cut off below.


def _shortened(label: str, width: int) -> str:
    """In `previous word "the"`, it is the quoted word that tells."""
    kind, space, word = label.partition(' "')
    if len(label) <= width or not space or len(word) + 5 > width:
        return label
    return f'{kind[: width - len(word) - 3].rstrip()}… "{word}'
