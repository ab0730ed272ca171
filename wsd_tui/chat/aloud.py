"""A reply as whole sentences in reading order, with no columns and nothing cut short."""

from __future__ import annotations

from typing import TYPE_CHECKING

from wsd_tui.chat.reply import Reply
from wsd_tui.chat.view import RERUN, label_notes, window
from wsd_tui.core.lexicon import POS_NAMES
from wsd_tui.core.results import Word
from wsd_tui.render.agreement import draw_failures, groups_of
from wsd_tui.render.changes import draw_changes
from wsd_tui.render.columns import draw_columns
from wsd_tui.render.drawing import percent
from wsd_tui.render.lines import Line, indented, line, muted, strong, wrap
from wsd_tui.render.reply import shown_columns
from wsd_tui.render.verdicts import draw_nothing, draw_skipped, surface, verdict_rows

if TYPE_CHECKING:
    from wsd_tui.chat.conversation import Chat

_MOST_WORDS = 60
_STANCES = {"✓": "For the verdict", "≈": "For a near miss", "✗": "For another meaning"}


def draw_aloud(chat: Chat, reply: Reply, width: int) -> list[Line]:
    comparison, words = reply.comparison, reply.words
    lines = wrap(f"{reply.caption.rstrip('.')}. {reply.text}", width) if reply.caption else []
    if not words:
        return lines + draw_nothing(comparison, width) + draw_skipped(comparison, width)
    (shown, place), notes = window(reply, _MOST_WORDS), label_notes(chat, reply)
    for index, inner in verdict_rows(comparison, reply.index, shown):
        word = words[index]
        name = line(strong(surface(word, comparison.text)), " alone" * inner)
        lines += wrap(line(name, _verdict(word), " ", notes.get(index, [])), width, "", "  ")
    lines += wrap(f"These are {place}. /word WORD moves on.", width) if place else []
    lines += draw_skipped(comparison, width, every=True)
    if reply.changes is not None:
        lines += [line(), *draw_changes(reply.changes, width)]
    if len(reply.word.candidates) > 1:
        lines += [line(), *_detail(chat, reply, width)]
    return lines + draw_failures(reply.word, width)


def _verdict(word: Word) -> str:
    verdict, agreement = word.verdict, word.agreement
    facts = [f", {POS_NAMES[word.pos]}: {verdict.gloss} ({verdict.name})"]
    if len(word.candidates) == 1:
        facts.append("Its only sense")
    elif verdict.status == "fallback":
        facts.append("A fallback, for want of evidence")
    else:
        facts += [f"{percent(verdict.confidence)} sure"] if verdict.confidence else []
        if agreement and agreement.families > 1:
            facts.append(f"{agreement.agree} of {agreement.families} families agree")
    if other := verdict.alternative:
        facts.append(f"Or, at {percent(other.confidence)}: {other.gloss}")
    return ". ".join([*facts, *verdict.annotations]) + "."


def _detail(chat: Chat, reply: Reply, width: int) -> list[Line]:
    word = reply.word
    source = f"The verdict is by {word.verdict.source}." if word.verdict.source else ""
    lines = wrap(line(strong(word.text), f" has {len(word.candidates)} senses. {source}"), width)
    for group in groups_of(word):
        stance = _STANCES.get(group.sign.text)
        about = f"{stance}, sense {group.number}, {group.gloss.text}" if stance else "No finding"
        lines += wrap(line(f"{about}: ", muted(", ".join(group.labels))), width, "", "  ")
    for result in shown_columns(word, width, chat.columns):
        title, *evidence = draw_columns(reply.comparison.text, word, [result], width - 2)
        lines += [line(), title, *indented(evidence)]
    return lines + wrap(f"This evidence is {RERUN}.", width) * (word.id in reply.reruns)
