"""Markdown in which users' text is only ever text."""

import re
from collections.abc import Iterable

from wsd_tui.core.lexicon import POS_NAMES
from wsd_tui.core.results import Comparison
from wsd_tui.render.drawing import percent
from wsd_tui.render.lines import Line, printable, to_plain
from wsd_tui.render.verdicts import surface

_ACTIVE = re.compile(r"[\\`*_\[\]<>|#&~!$=+-]|(?<=\d)[.)]|:(?=//)|(?<=www)\.")


def escaped(text: str) -> str:
    return _ACTIVE.sub(r"\\\g<0>", printable(text).strip())


def quoted(text: str) -> str:
    return "\n>\n".join(f"> **{escaped(row)}**" for row in text.split("\n") if row.strip())


def fenced(lines: Iterable[Line]) -> str:
    """The fence is longer than any run of backticks inside it."""
    text = to_plain(lines).strip("\n")
    fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", text))])
    return f"{fence}text\n{text}\n{fence}"


def verdict_table(reply: Comparison) -> str:
    rows = [["Word", "Part of speech", "Meaning", "Sense", "Confidence", "Families agreeing"]]
    for word in reply.words:
        verdict, agreement = word.verdict, word.agreement
        sure = "" if verdict.confidence is None else percent(verdict.confidence)
        sure = "only sense" if len(word.candidates) == 1 else sure
        cells = [surface(word, reply.text), POS_NAMES[word.pos], verdict.gloss, verdict.name]
        cells.append("fallback" if verdict.status == "fallback" else sure)
        cells.append(f"{agreement.agree} of {agreement.families}" if agreement else "")
        rows.append(list(map(escaped, cells)))
    rows.insert(1, ["---"] * len(rows[0]))
    return "\n".join(f"| {' | '.join(row)} |" for row in rows)
