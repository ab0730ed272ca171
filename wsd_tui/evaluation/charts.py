"""Confusion matrices and learning curves, as styled lines."""

from collections.abc import Sequence
from itertools import cycle, pairwise
from math import ceil, floor

from wsd_tui.evaluation.records import Confusion, Row
from wsd_tui.render.lines import Line, Part, Piece, Style, heading, line, muted, table

_HEIGHT, _AXIS, _WIDEST_STEP = 11, 7, 12
_MARKS = "●■▲◆○□△◇"
_STYLES: tuple[Style, ...] = ("accent", "good", "warning", "bad")


def draw_confusion(matrix: Confusion, algorithm: str, width: int) -> list[Line]:
    """Columns are numbered as the rows are, because labels are too long to head them."""
    numbers = range(1, len(matrix.labels) + 1)
    rows: list[list[Part]] = [["right ↓  answer →", *map(str, numbers), "recall"]]
    for number, label, counts in zip(numbers, matrix.labels, matrix.counts, strict=True):
        cells = [
            Piece(str(count), "good" if column == number else "bad") if count else muted("·")
            for column, count in zip(numbers, counts, strict=True)
        ]
        recall = f"{100 * counts[number - 1] / sum(counts):.1f}" if any(counts) else ""
        rows.append([line(muted(f"{number} "), label), *cells, recall])
    title = heading(f"{matrix.word}: what {algorithm} confused", width)
    return [title, *table(rows, width, right=range(1, len(rows[0])))]


def draw_curves(rows: Sequence[Row], title: str, width: int) -> list[Line]:
    """F1 against the training examples, with the sizes evenly spaced and the figures beneath."""
    rows = [row for row in rows if row.curve]
    if not rows:
        return []
    sizes = [point.examples for point in rows[0].curve]
    scores = [point.f1 for row in rows for point in row.curve]
    low = 10 * floor(min(scores) / 10 - 1e-9) if min(scores) else 0
    high = max(low + 10, 10 * ceil(max(scores) / 10))
    step = max(1, min(_WIDEST_STEP, (width - _AXIS) // len(sizes)))
    grid = [[Piece(" ")] * (step * len(sizes)) for _ in range(_HEIGHT)]
    marks = [
        Piece(*pair) for pair, _ in zip(zip(cycle(_MARKS), cycle(_STYLES)), rows, strict=False)
    ]

    def plot(column: int, f1: float, piece: Piece) -> None:
        grid[round((high - f1) / (high - low) * (_HEIGHT - 1))][column + step // 2] = piece

    for row, mark in zip(rows, marks, strict=True):
        for place, (left, right) in enumerate(pairwise(point.f1 for point in row.curve)):
            for gap in range(1, step):
                plot(place * step + gap, left + (right - left) * gap / step, Piece("·", mark.style))
    for row, mark in reversed(list(zip(rows, marks, strict=True))):
        for place, point in enumerate(row.curve):
            plot(place * step, point.f1, mark)

    lines = [heading(title, width)]
    for level, cells in enumerate(grid):
        value = high - (high - low) * level / (_HEIGHT - 1)
        lines.append(line(muted(f"{value:5.0f} ┤" if level % 2 == 0 else "      │"), cells))
    lines.append(line(muted("      └" + "─" * step * len(sizes))))
    lines.append(line(muted(" " * _AXIS + "".join(f"{size:,}".center(step) for size in sizes))))
    figures: list[list[Part]] = [["F1, by training examples", *(f"{size:,}" for size in sizes)]]
    for row, mark in zip(rows, marks, strict=True):
        figures.append([line(mark, " ", row.spec), *(f"{point.f1:.1f}" for point in row.curve)])
    return [*lines, [], *table(figures, width, right=range(1, len(sizes) + 1))]
