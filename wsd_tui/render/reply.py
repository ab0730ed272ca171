"""A whole reply: the verdicts, then agreement and evidence for one word."""

from collections.abc import Sequence

from wsd_tui.core.results import Comparison, Result, Word
from wsd_tui.render.agreement import draw_agreement, draw_failures, draw_title
from wsd_tui.render.columns import columns_that_fit, draw_columns, pick_columns
from wsd_tui.render.lines import Line, heading, indented, line, muted, wrap
from wsd_tui.render.verdicts import draw_skipped, draw_verdicts, opening_word

_WIDE = 160


def draw_reply(
    reply: Comparison, width: int, selected: int | None = None, columns: Sequence[str] = ()
) -> list[Line]:
    """`selected` counts through `reply.words_and_parts()`."""
    words = list(reply.words_and_parts())
    if not any(word.results for word in words):
        return draw_verdicts(reply, width) + draw_skipped(reply, width)
    selected = opening_word(reply) if selected is None else selected
    lines = draw_verdicts(reply, width, selected) + draw_skipped(reply, width, every=True)
    # A printed reply can run on, so it shows each kind of evidence even if columns must stack.
    columns = columns or [result.algorithm for result in pick_columns(words[selected], (), 4)]
    return [*lines, line(), *draw_word(reply.text, words[selected], width, columns)]


def draw_word(
    text: str, word: Word, width: int, columns: Sequence[str] = (), *, short: bool = False
) -> list[Line]:
    """If `short`, the agreement gives up rows so that some evidence shows on a small screen."""
    inner = width - 2
    lines = [heading(draw_title(word), inner)]
    if len(word.candidates) == 1:
        lines += wrap(
            muted(f"{word.verdict.name} is its only sense here, so there is nothing to decide."),
            inner,
        )
        return indented(lines + draw_failures(word, inner))
    if len(word.results) > 1:
        lines += [*draw_agreement(word, inner, short=short), line()]
    return indented(lines + draw_columns(text, word, shown_columns(word, width, columns), inner))


def shown_columns(word: Word, width: int, wanted: Sequence[str] = ()) -> list[Result]:
    """Unless the user has chosen: the usual four if they fit abreast, or else three."""
    count = 5 if width >= _WIDE else 4 if columns_that_fit(width - 2) >= 4 else 3
    return pick_columns(word, wanted, count)
