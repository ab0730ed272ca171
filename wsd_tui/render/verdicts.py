"""The top of a reply: what each word means."""

from collections.abc import Mapping, Sequence

from wsd_tui.core.lexicon import POS_NAMES, Pos
from wsd_tui.core.results import Agreement, Comparison, Word
from wsd_tui.render.drawing import gist, percent
from wsd_tui.render.lines import Line, Piece, Style, clip, fit, length, line, muted, wrap

SHORT_POS: dict[Pos, str] = POS_NAMES | {"a": "adj", "r": "adv"}
_LONGEST_WORD, _WIDEST = 20, 156
_NARROW, _ROOM_FOR_COUNTS, _ROOMY = 56, 84, 100
_UNREMARKABLE = ("function word", "auxiliary", "number")


def opening_word(reply: Comparison) -> int:
    """Of `words_and_parts`: the marked word, or else the one whose senses differ most."""

    def interest(word: Word) -> tuple[bool, float]:
        kinds = {candidate.supersense for candidate in word.candidates if not candidate.near}
        # Verbs have many senses by nature, but a noun's are what readers find surprising.
        spread = min(len(kinds), 6) * (1.0 if word.pos == "n" else 0.45)
        torn = word.verdict.alternative is not None and not word.verdict.alternative.near
        return word.marked, spread + 1.5 * torn + min(len(word.candidates), 10) / 100

    words = list(reply.words_and_parts())
    return max(range(len(words)), key=lambda index: interest(words[index]), default=0)


def surface(word: Word, text: str) -> str:
    return f"{word.text} … {text[slice(*word.particle)]}" if word.particle else word.text


def draw_verdicts(
    reply: Comparison,
    width: int,
    selected: int | None = None,
    shown: range | None = None,
    notes: Mapping[int, Line] | None = None,
) -> list[Line]:
    """A row for each word in `shown`. The selected one has its whole gloss, and its parts."""
    words = list(reply.words_and_parts())
    if not words:
        return draw_nothing(reply, width)
    rows = verdict_rows(reply, selected, shown or range(len(words)))
    names = {index: "  " * inner + surface(words[index], reply.text) for index, inner in rows}
    name_width = min(max(length(line(name)) for name in names.values()), _LONGEST_WORD, width // 3)
    tails = _standings({index: words[index] for index in names}, width)
    tail_width = max(map(length, tails.values()))
    indent = name_width + 10 if width >= _NARROW else 4
    room = min(width, _WIDEST) - indent - tail_width * (width >= _NARROW)
    lines = []
    for index, name in names.items():
        word, chosen, link = words[index], index == selected, ("word", index)
        head = line(
            Piece("▸ ", "cursor") if chosen else "  ",
            fit(Piece(name, "accent" if chosen else "strong", link), name_width),
            Piece(f"  {SHORT_POS[word.pos]:<4}", "muted", link),
        )
        style: Style = "muted" if word.verdict.status == "fallback" else ""
        gloss = Piece(word.verdict.gloss, style, link)
        meaning = wrap(clip(gloss, 4 * room), room) if chosen else [gist(gloss, room)]
        if width >= _NARROW:
            head += line("  ", fit(meaning.pop(0), room))
        margin = Piece(" " * indent, "cursor" if chosen else "")
        lines += [clip(head + tails[index], width), *(line(margin, more) for more in meaning)]
        remarks = _remarks(word, min(width - indent, room + 6))
        if notes and index in notes:
            remarks.append(clip(notes[index], width - indent))
        lines += [line(margin, remark) for remark in remarks]
    return lines


def verdict_rows(reply: Comparison, selected: int | None, shown: range) -> list[tuple[int, bool]]:
    """Each row's place in `words_and_parts`, and whether it is a part."""
    rows, index = [], 0
    for word in reply.words:
        family = range(index, index + 1 + len(word.parts))
        visible = family if selected in family else family[:1]
        rows += [(each, each != index) for each in visible if each in shown or selected in family]
        index = family.stop
    return rows


def _standings(words: Mapping[int, Word], width: int) -> dict[int, Line]:
    """Confidence, and how many families of methods agree, aligned down the rows."""
    figures = any(word.verdict.confidence is not None for word in words.values())
    dots = max(word.agreement.families if word.agreement else 0 for word in words.values())
    standings = {}
    for index, word in words.items():
        verdict, agreement = word.verdict, word.agreement
        figure = "" if verdict.confidence is None else percent(verdict.confidence)
        standing = line(Piece(f"  {figure:>4}" * figures, "warning" if verdict.alternative else ""))
        if len(word.candidates) == 1:
            standing = line(muted("  only sense"))
        elif verdict.status == "fallback":
            standing = line(Piece("  fallback", "warning"))
        elif agreement and dots > 1:
            standing += line("  ", fit(_dots(agreement), dots))
            unit = " families" * (width >= _ROOMY)
            count = f" {agreement.agree} of {agreement.families}{unit}"
            standing += line(muted(count * (width >= _ROOM_FOR_COUNTS)))
        standings[index] = standing
    return standings


def _dots(agreement: Agreement) -> Line:
    against = muted("○" * (agreement.families - agreement.agree - agreement.near))
    return line(
        Piece("●" * agreement.agree, "good"), Piece("◐" * agreement.near, "warning"), against
    )


def _remarks(word: Word, width: int) -> list[Line]:
    """`width` ends where a confidence does, so that a second reading's is set under it."""
    lines = []
    if other := word.verdict.alternative:
        label = line(Piece("or, similar: " if other.near else "torn; or: ", "warning"))
        chance = line(Piece(f"  {percent(other.confidence):>4}", "warning"))
        room = width - length(label + chance)
        lines.append(line(label, fit(gist(other.gloss, room), room), chance))
    return lines + [clip(Piece(text, "link"), width) for text in word.verdict.annotations]


def draw_skipped(reply: Comparison, width: int, *, every: bool = False) -> list[Line]:
    """Words without a sense, by reason. Those that nobody would miss are listed only if asked."""
    groups: dict[str, dict[str, None]] = {}
    for skipped in reply.skipped:
        if every or not any(reason in skipped.reason for reason in _UNREMARKABLE):
            groups.setdefault(skipped.reason, {})[reply.text[skipped.start : skipped.end]] = None
    parts = [f"{_some(list(words))} ({reason})" for reason, words in groups.items()]
    return wrap(muted("; ".join(parts)), width, muted("  skipped: ")) if parts else []


def _some(words: Sequence[str], most: int = 12) -> str:
    more = f" and {len(words) - most} more" if len(words) > most else ""
    return ", ".join(word[:40] for word in words[:most]) + more


def draw_nothing(reply: Comparison, width: int) -> list[Line]:
    problem = f"No word here is in the lexicon ({reply.lexicon})." if reply.skipped else ""
    advice = "Try an English sentence, such as: The crane lifted a steel beam."
    return wrap(f"{problem or 'There are no words here.'} {advice}", width, "  ")
