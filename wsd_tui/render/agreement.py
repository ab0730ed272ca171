"""Who agrees with the verdict on one word and who dissents, grouped by sense."""

from collections.abc import Sequence

from wsd_tui.core.results import Result, Word
from wsd_tui.render.lines import Line, Piece, clip, fit, length, line, muted, strong, wrap

_MOST_SENSES, _NARROW = 5, 64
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


def draw_agreement(word: Word, width: int, *, brief: bool = True) -> list[Line]:
    """One row a sense if `brief`; otherwise nothing is cut."""
    found: dict[str | None, list[Result]] = {}
    for result in word.results:
        if result.status == "chosen":
            found.setdefault(result.key, []).append(result)
    groups = sorted(found.values(), key=lambda g: (g[0].key != word.verdict.key, -len(g)))
    cut = _MOST_SENSES - 1 if brief and len(groups) > _MOST_SENSES else len(groups)
    rows = []
    for group in groups[:cut]:
        if candidate := word.candidate(group[0].key):
            gloss = (strong if candidate.key == word.verdict.key else Piece)(candidate.gloss)
            rows.append((mark(word, group[0]), gloss, candidate.name, group))
    if others := [result for group in groups[cut:] for result in group]:
        rows.append((muted("…"), muted(f"{len(groups) - cut} other senses"), "", others))
    for status, label in (("fallback", "no evidence, or a tie"), ("abstained", "abstained")):
        if silent := [result for result in word.results if result.status == status]:
            rows.append((muted("·"), muted(label), "", silent))
    lines = []
    names = min(max((length(line(name)) for _, _, name, _ in rows), default=0), 22)
    glosses = (width - names - 6) * 9 // 20
    for sign, gloss, name, group in rows:
        if brief and width >= _NARROW:
            start = line(sign, " ", fit(gloss, glosses), "  ", fit(muted(name), names), "  ")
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
    names = line()
    for done, result in enumerate(results):
        name = line("  " * bool(done), Piece(result.algorithm, "", ("algorithm", result.algorithm)))
        reserved = 5 if done + 1 < len(results) else 0
        if width is not None and length(names + name) + reserved > width:
            more = line(muted(f"  +{len(results) - max(done, 1)}")) * bool(done or reserved)
            return (names or clip(name, width - length(more))) + more
        names += name
    return names
