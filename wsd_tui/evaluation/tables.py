"""Reports as styled lines."""

import shlex
from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise

from wsd_tui.core.lexicon import POS_NAMES
from wsd_tui.evaluation.charts import draw_confusion, draw_curves
from wsd_tui.evaluation.records import MEAN, VERDICT, Report, Row
from wsd_tui.evaluation.reproductions import Table
from wsd_tui.render.lines import (
    Line,
    Part,
    Piece,
    heading,
    length,
    line,
    muted,
    strong,
    table,
    wrap,
)

SIGNIFICANT = 0.05
_WIDEST = 100


def draw_reports(reports: Sequence[Report], width: int, *, confusion: bool = False) -> list[Line]:
    """One report in full. Several are set side by side, and their mean is given in full."""
    width = min(width, _WIDEST)
    *each, last = reports
    lines = [heading([strong(last.dataset), muted(f"  {last.method}")], width)]
    blocks = [_across(reports, width)] if each else []
    blocks += [_scores(last, width), *_breakdowns(last, width), _tests(last, width)]
    for report in each or reports:
        named = f"{report.dataset}: " * bool(each)
        # One word's one matrix is small enough to show unasked.
        alone = len(reports) == len(report.rows) == len(report.rows[0].confusion) == 1
        for row in report.rows:
            matrices = row.confusion if confusion or alone else ()
            blocks += [draw_confusion(matrix, row.spec, width) for matrix in matrices]
            blocks.append(_mistakes(row, named, width))
        blocks.append(draw_curves(_with_baseline(report), f"{named}learning curve", width))
    blocks.append([drawn for note in _notes(reports) for drawn in wrap(note, width, "! ")])
    for block in filter(None, blocks):
        lines += [[], *block]
    return lines


def draw_table(results: Table, width: int) -> list[Line]:
    """An experiment's results. The paper's own figures are muted."""
    width = min(width, _WIDEST)
    rows: list[list[Part]] = [list(results.columns)]
    for row in results.rows:
        texts = list(map(_cell, row))
        rows.append([Piece(text, "muted" if texts[0].endswith("paper") else "") for text in texts])
    notes = [drawn for note in results.notes for drawn in wrap(muted(note), width)]
    return [
        heading(strong(results.title), width),
        *figures(rows, width),
        *([[]] * bool(notes)),
        *notes,
    ]


def figures(rows: Sequence[Sequence[Part]], width: int) -> list[Line]:
    """A table of a name and numbers. Columns that don't fit go on below, rather than being cut."""
    sizes = [max(length(line(cell)) for cell in column) for column in zip(*rows, strict=True)]
    room = width - min(sizes[0], width // 2)
    lines: list[Line] = []
    start = 1
    while start < len(sizes):
        stop = start + 1
        while stop < len(sizes) and sum(size + 2 for size in sizes[start : stop + 1]) <= room:
            stop += 1
        part = [[row[0], *row[start:stop]] for row in rows]
        lines += [*([[]] if lines else []), *table(part, width, right=range(1, len(sizes)))]
        start = stop
    return lines


def _with_baseline(report: Report) -> list[Row]:
    return [*(row for row in report.rows if row.spec != report.baseline.spec), report.baseline]


def _name(row: Row, report: Report) -> Part:
    if row.spec != report.baseline.spec:
        return row.algorithm if row.from_file else row.spec
    return muted("baseline: majority" if row.folds else "baseline: first-sense")


def _scores(report: Report, width: int) -> list[Line]:
    rows = _with_baseline(report)
    columns: dict[str, Callable[[Row], Part]] = {
        "F1": lambda row: strong(f"{row.f1:.1f}"),
        "95% interval": lambda row: muted("{:.1f}–{:.1f}".format(*row.interval)),
    }
    if any(row.folds for row in rows):
        columns["folds"] = lambda r: f"{r.folds.mean:.1f} ± {r.folds.sd:.1f}" if r.folds else ""
    columns["gain"] = lambda row: _gain(row.f1 - report.baseline.f1) if row is not rows[-1] else ""
    if any(row.coverage < 100 for row in rows):
        columns["P"] = lambda row: f"{row.precision:.1f}"
        columns["R"] = lambda row: f"{row.recall:.1f}"
        columns["coverage"] = lambda row: f"{row.coverage:.1f}"
    if any(row.right_lemma is not None for row in rows):
        columns["right lemma"] = lambda row: _optional(row.right_lemma, ".1f")
    if any(row.calibration_error is not None for row in rows):
        columns["calibration error"] = lambda row: _optional(row.calibration_error, ".3f")
    if any(row.errors for row in rows):
        columns["errors"] = lambda row: Piece(f"{row.errors:,}", "bad" if row.errors else "")
    cells = [[_name(row, report), *(cell(row) for cell in columns.values())] for row in rows]
    return figures([["", *columns], *cells], width)


def _breakdowns(report: Report, width: int) -> Iterator[list[Line]]:
    rows, names = _with_baseline(report), {str(pos): name for pos, name in POS_NAMES.items()}
    if any(row.fallbacks or row.abstentions for row in rows):
        cells: list[list[Part]] = [["without the fallback", "F1", "P", "R", "coverage"]]
        for row in rows[:-1]:
            alone = row.without_fallback
            numbers = alone.f1, alone.precision, alone.recall, alone.coverage
            cells.append([_name(row, report), *(f"{number:.1f}" for number in numbers)])
        yield figures(cells, width)
    for title, parts in (
        ("F1 by part of speech", [row.by_pos for row in rows]),
        ("F1 by source", [row.by_source for row in rows]),
    ):
        if len(parts[0]) > 1:
            cells = [[title, *(names.get(group, group) for group in parts[0])]]
            for row, own in zip(rows, parts, strict=True):
                cells.append([_name(row, report), *(f"{each.f1:.1f}" for each in own.values())])
            cells.append([muted("targets"), *(muted(f"{s.targets:,}") for s in parts[0].values())])
            yield figures(cells, width)


def _across(reports: Sequence[Report], width: int) -> list[Line]:
    cells: list[list[Part]] = [["F1", *(report.dataset for report in reports)]]
    for rows in zip(*map(_with_baseline, reports), strict=True):
        scores = [strong(f"{r.f1:.1f}") if r.dataset == MEAN else f"{r.f1:.1f}" for r in rows]
        cells.append([_name(rows[-1], reports[-1]), *scores])
    cells.append([muted("targets"), *(muted(f"{each.baseline.targets:,}") for each in reports)])
    return figures(cells, width)


def ranking(report: Report) -> list[tuple[Row, Row, float, float]]:
    """Each row against the next best, with the difference and its p-value."""
    rows = sorted(_with_baseline(report), key=lambda row: -(row.folds.mean if row.folds else 0))
    found = []
    for better, worse in pairwise(rows):
        tests = [t for t in better.tests if t.against == worse.spec]
        tests += [t for t in worse.tests if t.against == better.spec]
        found += [(better, worse, abs(test.difference), test.p) for test in tests[:1]]
    return found


def _tests(report: Report, width: int) -> list[Line]:
    cells: list[list[Part]] = [
        [
            line(_name(better, report), " > " if p < SIGNIFICANT else " ≈ ", _name(worse, report)),
            f"{difference:+.1f}",
            f"{p:.3f}" if p >= 0.001 else "<0.001",
        ]
        for better, worse, difference, p in ranking(report)
    ]
    header = ["paired t-test over the folds", "gain", "p"]
    return table([header, *cells], width, right=(1, 2)) if cells else []


def _mistakes(row: Row, named: str, width: int) -> list[Line]:
    lines = [heading(f"{named}mistakes of {row.spec}", width)] if row.mistakes else []
    chosen = ["-a", row.spec] * (row.spec != VERDICT and not row.from_file)
    for mistake in row.mistakes:
        given = Piece(mistake.answer or "no answer", "bad")
        expected = Piece(" or ".join(mistake.expected), "good")
        lines += wrap(line(muted(f"{mistake.id}: "), given, ", expected ", expected), width)
        # Left unwrapped, so that it can be copied.
        text = ["--", mistake.text] if mistake.text.startswith("-") else [mistake.text]
        lines.append(line("  " + shlex.join(["wsd", "explain", *chosen, *text])))
    return lines


def _notes(reports: Sequence[Report]) -> list[Part]:
    """A note that holds for every data set is given once."""
    each = reports[:-1] or reports
    places: dict[str, dict[str, None]] = {}
    for report in each:
        for note in (note for row in _with_baseline(report) for note in row.notes):
            places.setdefault(note, {})[report.dataset] = None
    texts = [n if len(at) == len(each) else f"{', '.join(at)}: {n}" for n, at in places.items()]
    return [Piece(text, "warning") for text in texts]


def _cell(value: str | float | None) -> str:
    if isinstance(value, int | float):
        return format(value, "," if isinstance(value, int) else ".1f")
    return value or ""


def _gain(points: float) -> Piece:
    return Piece(f"{points:+.1f}", "good" if points >= 0.05 else "bad" if points <= -0.05 else "")


def _optional(number: float | None, style: str) -> str:
    return "" if number is None else format(number, style)
