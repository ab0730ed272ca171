"""Every word against every algorithm, and two algorithms against each other."""

from collections.abc import Mapping, Sequence
from itertools import zip_longest

from wsd_tui.core.results import Result, Word
from wsd_tui.render.agreement import LEGEND, groups_of, mark
from wsd_tui.render.drawing import sense_number
from wsd_tui.render.lines import Line, Part, Piece, clip, fit, length, line, muted, table, wrap

_NARROWEST_CELL, _WIDEST_CELL, _ROOM_FOR_KEY = 4, 12, 48


def draw_matrix(
    words: Mapping[str, Word], f1: Mapping[str, float | None], width: int
) -> list[Line]:
    """A row for each algorithm in `f1`. Words that don't fit across go in another band below."""
    labels = min(max(map(len, f1), default=0), width // 2)
    margin = labels + 6 * (width >= 50)
    bands: list[dict[str, int]] = [{}]
    for name in words:
        size = min(max(length(line(name)), _NARROWEST_CELL), _WIDEST_CELL) + 2
        if bands[-1] and margin + sum(bands[-1].values()) + size > width:
            bands.append({})
        bands[-1][name] = size
    lines = []
    for band in bands:
        names = [line("  ", fit(Piece(name, "accent"), size - 2)) for name, size in band.items()]
        lines.append(line(fit(muted("F1" * (margin > labels)), margin, right=True), *names))
        for label, score in f1.items():
            figure = muted("" if score is None else f"{score:.1f}")
            row = fit(Piece(label, "", ("send", f"/algorithms {label.partition(':')[0]}")), labels)
            cells = [
                line("  ", fit(_cell(n, words[n], label), size - 2)) for n, size in band.items()
            ]
            lines.append(line(row, fit(figure, margin - labels, right=True), *cells))
        lines.append(line())
    key = [row for name, word in words.items() for row in _key(name, word)]
    grid = max(map(length, lines))
    if len(bands) == 1 and width - grid > _ROOM_FOR_KEY:
        beside = [line(), *table(key, width - grid - 3, header=False)]
        rows = zip_longest(lines[:-1], beside, fillvalue=line())
        joined = [line(fit(left, grid), Piece(" │ ", "rule"), right) for left, right in rows]
        return [*joined, line(), *wrap(muted(LEGEND), width)]
    return [*lines, *wrap(muted(LEGEND), width), line(), *table(key, width, header=False)]


def draw_pair(words: Mapping[str, Word], labels: Sequence[str], width: int) -> list[Line]:
    """What two algorithms chose for each word."""
    rows: list[list[Part]] = [["", labels[0], "", labels[1]]]
    same = 0
    for name, word in words.items():
        one, other = (word.result(label) for label in labels)
        if one and other:
            agreed = one.key == other.key and one.status == other.status
            same += agreed
            sign = muted("=") if agreed else Piece("≠", "warning")
            rows.append([Piece(name, "strong"), _choice(word, one), sign, _choice(word, other)])
    tally = muted(f"They answer alike for {same} of {len(rows) - 1} ambiguous words.")
    return [*table(rows, width), *wrap(tally, width)]


def _choice(word: Word, result: Result) -> Line:
    candidate = word.candidate(result.key) if result.status == "chosen" else None
    return line(mark(word, result), " ", candidate.gloss if candidate else muted(result.reason))


def _cell(name: str, word: Word, label: str) -> Line:
    if (result := word.result(label)) is None:
        return line()
    sign = mark(word, result)
    number = f" {sense_number(word, result.key)}" * (result.status == "chosen")
    return line(Piece(sign.text + number, sign.style, ("send", f"/why {name} {label}")))


def _key(name: str, word: Word) -> list[list[Part]]:
    """What each number in a word's column stands for."""
    title = clip(Piece(name, "accent"), _WIDEST_CELL)
    return [
        [
            title * (not row),
            Piece(f"{each.sign.text} {each.number}", each.sign.style),
            each.gloss.text,
        ]
        for row, each in enumerate(groups_of(word))
        if each.number
    ]
