"""Who agrees with the verdict on one word and who dissents, grouped by sense."""

from collections.abc import Sequence
from typing import NamedTuple

from wsd_tui.core.results import Result, Word
from wsd_tui.render.drawing import gist, sense_number
from wsd_tui.render.lines import Line, Piece, clip, fit, length, line, muted, strong, wrap

_FEWEST_SENSES, _MOST_SENSES, _NARROW, _ROOM_FOR_NAMES = 3, 5, 64, 96
LEGEND = "✓ the verdict  ≈ a near miss  ✗ another meaning  · no finding  ! error"


def mark(word: Word, result: Result) -> Piece:
    """How a result stands to the verdict. A fallback is never marked as a finding."""
    if result.status == "error":
        return Piece("!", "bad")
    if result.status != "chosen":
        return muted("·")
    if result.key == word.verdict.key:
        return Piece("✓", "good")
    candidate = word.candidate(result.key)
    return Piece("≈", "warning") if candidate and candidate.near else Piece("✗", "bad")


def draw_title(word: Word) -> Line:
    verdict = word.verdict
    source = f"verdict by {verdict.source}" if verdict.source else "first sense, as a fallback"
    count = f"{len(word.candidates)} senses" if len(word.candidates) > 1 else ""
    facts = " · ".join(filter(None, [verdict.supersense, count, source]))
    return line(Piece(word.text, "accent"), muted(f"  {facts}"))


class Group(NamedTuple):
    """The algorithms that chose one sense, or that have something else in common."""

    sign: Piece
    number: str
    gloss: Piece
    name: str
    labels: list[str]


def groups_of(word: Word, most: int | None = None) -> list[Group]:
    """The verdict's sense first. Past `most` senses, the least chosen share a group."""
    found: dict[str | None, list[Result]] = {}
    for result in word.results:
        if result.status == "chosen":
            found.setdefault(result.key, []).append(result)
    ordered = sorted(found.values(), key=lambda own: (own[0].key != word.verdict.key, -len(own)))
    cut = most - 1 if most and len(ordered) > most else len(ordered)
    groups = []
    for own in ordered[:cut]:
        if candidate := word.candidate(own[0].key):
            gloss = strong(candidate.gloss)
            if candidate.key != word.verdict.key:
                gloss = Piece(candidate.gloss, "", ("send", f"/why-not {candidate.key}"))
            number, labels = sense_number(word, candidate.key), [each.algorithm for each in own]
            groups.append(Group(mark(word, own[0]), number, gloss, candidate.name, labels))
    others = [result.algorithm for own in ordered[cut:] for result in own]
    silent = [each.algorithm for each in word.results if each.status in ("fallback", "abstained")]
    groups.append(Group(muted("…"), "", muted(f"{len(ordered) - cut} other senses"), "", others))
    groups.append(Group(muted("·"), "", muted("no finding"), "", silent))
    return [group for group in groups if group.labels]


def draw_agreement(word: Word, width: int, *, short: bool = False) -> list[Line]:
    """One row a sense, and fewer of them if `short`."""
    groups = groups_of(word, _FEWEST_SENSES if short else _MOST_SENSES)
    digits = max((len(group.number) for group in groups), default=0)
    names = min(max((length(line(group.name)) for group in groups), default=0), 20)
    names = names + 2 if width >= _ROOM_FOR_NAMES else 0
    glosses = min((width - names - 4) * 9 // 20, 80)
    lines = []
    for group in groups:
        start = line(group.sign, muted(f" {group.number:>{digits}} "))
        if width < _NARROW:
            lines.append(start + gist(group.gloss, width - length(start)))
            start = line(" " * length(start))
        else:
            start += line(fit(gist(group.gloss, glosses), glosses), "  ")
            start += line(fit(muted(group.name), names - 2), "  ") if names else []
        lines.append(start + draw_names(group.labels, width - length(start)))
    return lines + draw_failures(word, width)


def draw_failures(word: Word, width: int) -> list[Line]:
    """Those that failed in the same way share their lines."""
    failed: dict[str, list[str]] = {}
    for result in word.results:
        if result.status == "error":
            failed.setdefault(result.reason[:300], []).append(result.algorithm)
    messages = (
        line(draw_names(labels), muted(f" failed: {why}")) for why, labels in failed.items()
    )
    return [row for message in messages for row in wrap(message, width, Piece("! ", "bad"))]


def draw_names(labels: Sequence[str], width: int | None = None) -> Line:
    """Algorithms that can be clicked, with a count of those that don't fit."""
    names = line()
    for done, label in enumerate(labels):
        name = line("  " * bool(done), Piece(label, "", ("algorithm", label)))
        reserved = 5 if done + 1 < len(labels) else 0
        if width is not None and length(names + name) + reserved > width:
            rest = Piece(f"  +{len(labels) - max(done, 1)}", "muted", ("send", "/matrix"))
            more = line(rest) * bool(done or reserved)
            return (names or clip(name, width - length(more))) + more
        names += name
    return names
