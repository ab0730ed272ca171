"""Who changed their mind between two replies to much the same text."""

from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher

from msgspec import Struct

from wsd_tui.core.results import Result, Word
from wsd_tui.core.terms import fold
from wsd_tui.render.agreement import draw_names
from wsd_tui.render.drawing import gist
from wsd_tui.render.lines import (
    Line,
    Piece,
    clip,
    counted,
    fit,
    heading,
    length,
    line,
    muted,
    strong,
    wrap,
)

_NOTHING = "no finding"
_NARROW, _MOST_ROWS = 64, 12


class Move(Struct, frozen=True):
    gloss: str  # of the sense that they now choose
    algorithms: list[str]


class Change(Struct, frozen=True):
    id: str | None
    word: str
    old_verdict: str  # a gloss; empty if the verdict stands
    moves: list[Move]

    @property
    def movers(self) -> list[str]:
        return [label for move in self.moves for label in move.algorithms]


def counterparts(before: Sequence[Word], after: Sequence[Word]) -> Iterator[tuple[Word, Word]]:
    """The words that are in both, paired in order, and then any that only moved."""
    old, new = ([fold(word.text) for word in words] for words in (before, after))
    blocks = SequenceMatcher(None, old, new, autojunk=len(new) > 500).get_matching_blocks()
    pairs = {b + n: a + n for a, b, size in blocks for n in range(size)}
    unpaired = {old[index]: index for index in set(range(len(old))) - set(pairs.values())}
    for index, word in enumerate(after):
        place = pairs[index] if index in pairs else unpaired.pop(new[index], None)
        if place is not None:
            yield before[place], word


def find_changes(before: Sequence[Word], after: Sequence[Word]) -> list[Change]:
    """Changed verdicts first."""
    changes = []
    for old, new in counterparts(before, after):
        moves: dict[str, list[str]] = {}
        for result in new.results:
            earlier = old.result(result.algorithm)
            if earlier and _finding(earlier) != _finding(result):
                chosen = new.candidate(_finding(result))
                moves.setdefault(chosen.gloss if chosen else _NOTHING, []).append(result.algorithm)
        was = old.verdict.gloss if old.verdict.key != new.verdict.key else ""
        if moves or was:
            largest = sorted(moves.items(), key=lambda move: (move[0] == _NOTHING, -len(move[1])))
            changes.append(Change(new.id, new.text, was, [Move(*move) for move in largest]))
    return sorted(changes, key=lambda change: (not change.old_verdict, -len(change.movers)))


def draw_changes(changes: Sequence[Change], width: int, only: str | None = None) -> list[Line]:
    """With `only`, the word with that id is told in full, and each of the others in a row."""
    if not changes:
        return wrap(muted("No algorithm changed its mind."), width)
    others = [change for change in changes if only not in (None, change.id)]
    blocks = [_in_full(change, width) for change in changes if change not in others]
    if others:
        title = heading(muted("Also changed" if blocks else "Changed"), width)
        names = min(max(length(line(change.word)) for change in others), width // 3)
        rows = [_in_a_row(change, names, width) for change in others[:_MOST_ROWS]]
        if more := others[_MOST_ROWS:]:
            rows.append(line(muted(f"… {counted(len(more), 'more word')}")))
        blocks.append([title, *rows])
    return [row for block in blocks for row in (line(), *block)][1:]


def _in_full(change: Change, width: int) -> list[Line]:
    movers = counted(len(change.movers), "algorithm")
    lines = [heading(line(strong(change.word), muted(f"  {movers} changed")), width)]
    if change.old_verdict:
        was = line(Piece("new verdict; it was: ", "warning"))
        lines.append(was + gist(change.old_verdict, width - length(was)))
    room = min(width * 2 // 5, 80)
    for move in change.moves:
        gloss = (muted if move.gloss == _NOTHING else Piece)(move.gloss)
        start = line(muted("→ "), fit(gist(gloss, room), room), "  ")
        if width < _NARROW:
            lines.append(line(muted("→ "), gist(gloss, width - 2)))
            start = line("  ")
        lines += wrap(draw_names(move.algorithms), width, start, " " * length(start))
    return lines


def _in_a_row(change: Change, names: int, width: int) -> Line:
    news = Piece("new verdict  " * bool(change.old_verdict), "warning")
    start = line(fit(strong(change.word), names), "  ", news)
    return clip(start + draw_names(change.movers, max(8, width - length(start))), width)


def _finding(result: Result) -> str | None:
    return result.key if result.status == "chosen" else None
