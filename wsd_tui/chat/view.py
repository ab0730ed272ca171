"""Draws an entry of the transcript. Only the reply in focus is open at a word."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Callable
from itertools import accumulate
from typing import TYPE_CHECKING

from wsd_tui.chat.cards import Entry, Notice
from wsd_tui.chat.reply import Reply
from wsd_tui.core.errors import describe
from wsd_tui.core.results import Word
from wsd_tui.render.agreement import draw_title
from wsd_tui.render.changes import draw_changes
from wsd_tui.render.lines import Line, Piece, heading, indented, line, muted, wrap
from wsd_tui.render.reply import draw_word
from wsd_tui.render.verdicts import draw_skipped, draw_verdicts

if TYPE_CHECKING:
    from wsd_tui.chat.conversation import Chat

RERUN = "a rerun, since the product, a plugin or the lexicon has changed"
_SHORT = 26  # With fewer rows than this, a reply is drawn tighter.
_PROMPT = Piece("› ", "prompt")
_CONTINUED = Piece("  ", "prompt")


def safely(draw: Callable[[], list[Line]], width: int) -> list[Line]:
    """A fault in drawing one card must not end the chat, nor keep a saved one from opening."""
    try:
        return draw()
    except Exception as error:
        return Notice(f"This can't be shown. {describe(error)}", error=True).draw(width)


def draw_entry(chat: Chat, entry: Entry, width: int, height: int | None = None) -> list[Line]:
    """Without a `height`, as on paper, every reply is open and nothing is left out."""
    card = entry.card
    if not isinstance(card, Reply):
        said = echo(entry.said, width, height)
        return said + (indented(card.draw(width - 2)) if card else [])
    is_open = height is None or entry is chat.focus
    lines = _message(card, width, height, is_open) + [line()] * (is_open and not _is_short(height))
    lines += _verdicts(chat, card, width, height, is_open)
    return lines + (draw_open_part(chat, card, width, height) if is_open else [])


def _message(reply: Reply, width: int, height: int | None, is_open: bool) -> list[Line]:
    """The message, in which every word can be clicked. A long one shows only near the selection."""
    text, start = reply.comparison.text, len(reply.question.context)
    end, words = len(text), reply.words
    room = len(text) if height is None else max(2, height // 8) * (width - 12)
    if end - start > room:
        middle = words[reply.index].start if words else start
        first = max(start, min(middle - room // 2, end - room))
        space = text.find(" ", first, middle) if first > start else -1
        start, end = max(first, space + 1), first + room
    pieces, position = [muted("… " * (start > len(reply.question.context)))], start
    for index, word in enumerate(words):
        chosen = is_open and word.id == reply.selected
        hidden = is_open and any(part.id == reply.selected for part in word.parts)
        if position <= word.start and word.end <= end and not hidden:
            pieces.append(Piece(text[position : word.start], "strong"))
            pieces.append(Piece(word.text, "highlight" if chosen else "strong", ("word", index)))
            position = word.end
    pieces += [Piece(text[position:end], "strong"), muted("…" * (end < len(text)))]
    lines = _paragraphs(pieces, width)
    if height is not None:
        lines = lines[: max(4, height // 4)]
    if reply.caption:
        lines += wrap(muted(reply.caption), width, _CONTINUED)
    return lines


def draw_open_part(chat: Chat, reply: Reply, width: int, height: int | None) -> list[Line]:
    """What has changed, if it is a rerun, and the selected word; on paper, each explained word."""
    if not reply.comparison.words:
        return []
    lines = []
    if reply.changes is not None:
        only = None if height is None else reply.selected
        lines += [line(), *indented(draw_changes(reply.changes, width - 2, only))]
    shown = {reply.word.id, *(reply.explained if height is None else ())}
    for word in reply.words:
        if word.id in shown:
            lines += [line(), *_open_word(chat, reply, word, width, _is_short(height))]
    return lines


def _open_word(chat: Chat, reply: Reply, word: Word, width: int, short: bool) -> list[Line]:
    if len(word.results) < 2 and word.id not in reply.compared:
        return indented([heading(draw_title(word), width - 2)])
    lines = draw_word(reply.comparison.text, word, width, chat.columns, short=short)
    if word.id in reply.reruns:
        lines += wrap(Piece(f"This evidence is {RERUN}.", "warning"), width, "  ")
    return lines


def _verdicts(
    chat: Chat, reply: Reply, width: int, height: int | None, is_open: bool
) -> list[Line]:
    shown, place = window(reply, None if height is None else max(5, height // 3))
    selected = reply.index if is_open else None
    lines = draw_verdicts(reply.comparison, width, selected, shown, label_notes(chat, reply))
    if place:
        lines += wrap(muted(place + "; Tab moves on" * is_open), width, "  ")
    every = is_open and not (place or _is_short(height))
    skipped = draw_skipped(reply.comparison, width, every=every)
    if place and len(skipped) > 2:
        skipped = wrap(
            muted(f"{len(reply.comparison.skipped):,} skipped; /why WORD says why"), width, "  "
        )
    return lines + skipped


def window(reply: Reply, most: int | None) -> tuple[range, str]:
    """The places in `reply.words` to list around the selection, and a note if there are more."""
    words = reply.comparison.words
    starts = [0, *accumulate(1 + len(word.parts) for word in words)]
    if most is None or len(words) <= most + 1:
        return range(starts[-1]), ""
    first = max(0, min(bisect_right(starts, reply.index) - 1 - most // 2, len(words) - most))
    place = f"words {first + 1:,}–{first + most:,} of {len(words):,}" + " so far" * reply.unfinished
    return range(starts[first], starts[first + most]), place


def label_notes(chat: Chat, reply: Reply) -> dict[int, Line]:
    labels = chat.labels.of(reply.comparison.text)
    return {
        index: _label_note(word, label.key, label.gloss)
        for index, word in enumerate(reply.words if labels else ())
        if (label := labels.get(word.start)) and (word.candidate(label.key) or not word.candidates)
    }


def _is_short(height: int | None) -> bool:
    return height is not None and height < _SHORT


def _label_note(word: Word, key: str, gloss: str) -> Line:
    if key == word.verdict.key:
        return line(Piece("✓ you confirmed this", "good"))
    return line(Piece("→ you chose: ", "good"), gloss)


def echo(said: str, width: int, height: int | None = None) -> list[Line]:
    if not said:
        return []
    room = None if height is None else 3 * width
    shown = said[:room] + "…" * (room is not None and len(said) > room)
    return _paragraphs([Piece(shown, "strong")], width)[: height and max(4, height // 4)]


def _paragraphs(pieces: list[Piece], width: int) -> list[Line]:
    rows: list[Line] = [[]]
    for piece in pieces:
        for number, text in enumerate(piece.text.split("\n")):
            if number:
                rows.append([])
            rows[-1] += line(piece._replace(text=text))
    return [
        wrapped
        for number, row in enumerate(rows)
        for wrapped in wrap(row, width, _CONTINUED if number else _PROMPT, _CONTINUED)
    ]
