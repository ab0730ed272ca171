"""The list of plugins, and what the conformance kit found."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING

from wsd_tui.render.lines import Line, Piece, line, muted, strong, wrap

if TYPE_CHECKING:
    from wsd_tui.plugins.conformance import Finding
    from wsd_tui.plugins.registry import Plugin

_MOST_NAMED = 8


def draw_plugins(plugins: Iterable[Plugin], width: int) -> list[Line]:
    lines: list[Line] = []
    for plugin in plugins:
        # One line, however long, so that a path can be copied.
        lines.append(line(strong(plugin.name), f"  {plugin.version}  ", muted(plugin.origin)))
        for kind in ("algorithms", "lexicons", "annotators"):
            if names := getattr(plugin, kind):
                more = len(names) - _MOST_NAMED
                listed = ", ".join(names[:_MOST_NAMED]) + f" and {more} more" * (more > 0)
                lines += wrap(listed, width, muted(f"  {kind:<12}"))
        if plugin.error:
            lines += wrap(plugin.error, width, Piece(f"  {'✗ error':<12}", "bad"))
    return lines


def draw_findings(findings: Sequence[Finding], width: int) -> list[Line]:
    """A line for each subject, and under it whatever did not pass."""
    lines: list[Line] = []
    for subject in dict.fromkeys(finding.subject for finding in findings):
        own = [finding for finding in findings if finding.subject == subject]
        failed = [finding for finding in own if finding.problem]
        made = sum(not finding.skipped for finding in own)
        mark = Piece("✗", "bad") if failed else Piece("✓", "good") if made else muted("·")
        tally = f"  {made - len(failed)} of {made} passed" if made else ""
        lines.append(line(mark, " ", strong(subject), muted(tally)))
        for finding in own:
            if finding.problem:
                lines += wrap(
                    line(Piece(finding.check, "bad"), ": ", finding.problem), width, "    "
                )
            elif finding.skipped:
                lines += wrap(muted(f"skipped '{finding.check}': {finding.skipped}"), width, "    ")
    return lines
