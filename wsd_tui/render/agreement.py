"""Who agrees with the verdict on one word and who dissents, grouped by sense."""

from collections.abc import Sequence

from wsd_tui.core.results import Result, Word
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


def draw_agreement(
    word: Word, width: int, *, brief: bool = True, short: bool = False
) -> list[Line]:
    """One row a sense if `brief`, and fewer rows still if `short`; otherwise nothing is cut."""
    found: dict[str | None, list[Result]] = {}
    for result in word.results:
        if result.status == "chosen":
            found.setdefault(result.key, []).append(result)
    groups = sorted(found.values(), key=lambda g: (g[0].key != word.verdict.key, -len(g)))
    most = _FEWEST_SENSES if short else _MOST_SENSES
    cut = most - 1 if brief and len(groups) > most else len(groups)
    rows = []
    for group in groups[:cut]:
        if candidate := word.candidate(group[0].key):
            gloss = (strong if candidate.key == word.verdict.key else Piece)(candidate.gloss)
            rows.append((mark(word, group[0]), gloss, candidate.name, group))
    if others := [result for group in groups[cut:] for result in group]:
        rows.append((muted("…"), muted(f"{len(groups) - cut} other senses"), "", others))
    silences = {("fallback",): "no evidence, or a tie", ("abstained",): "abstained"}
    for statuses, label in (
        {("fallback", "abstained"): "no finding"} if short else silences
    ).items():
        if silent := [result for result in word.results if result.status in statuses]:
            rows.append((muted("·"), muted(label), "", silent))
    lines = []
    names = min(max((length(line(name)) for _, _, name, _ in rows), default=0), 22)
    names = names + 2 if width >= _ROOM_FOR_NAMES else 0
    glosses = min((width - names - 4) * 9 // 20, 80)
    for sign, gloss, name, group in rows:
        if brief and width >= _NARROW:
            start = line(sign, " ", fit(gloss, glosses), "  ")
            start += line(fit(muted(name), names - 2), "  ") if names else []
            lines.append(start + _algorithms(group, width - length(start)))
        elif brief:
            lines += [
                clip(line(sign, " ", gloss), width),
                line("  ", _algorithms(group, width - 2)),
            ]
        else:
            lines += wrap(line(gloss, muted(f"  {name}")), width, line(sign, " "))
            lines += wrap(_algorithms(group), width, "    ")
    for result in word.results:
        if result.status == "error":
            message = line(_algorithms([result]), Piece(f" failed: {result.reason[:300]}", "bad"))
            lines += wrap(message, width, Piece("! ", "bad"))
    return lines


def _algorithms(results: Sequence[Result], width: int | None = None) -> Line:
    return draw_names([result.algorithm for result in results], width)


def draw_names(labels: Sequence[str], width: int | None = None) -> Line:
    """Algorithms that can be clicked, with a count of those that don't fit."""
    names = line()
    for done, label in enumerate(labels):
        name = line("  " * bool(done), Piece(label, "", ("algorithm", label)))
        reserved = 5 if done + 1 < len(labels) else 0
        if width is not None and length(names + name) + reserved > width:
            more = line(muted(f"  +{len(labels) - max(done, 1)}")) * bool(done or reserved)
            return (names or clip(name, width - length(more))) + more
        names += name
    return names
