"""Styled lines as HTML that needs no other file and runs no script."""

from collections.abc import Iterable
from html import escape

from wsd_tui.render.lines import Line, Style, printable

# Mid-tone colours, which read on light and dark pages alike.
_STYLES: dict[Style, str] = {
    "strong": "font-weight:bold",
    "muted": "opacity:.68",
    "rule": "opacity:.4",
    "accent": "color:#2b87c9;font-weight:bold",
    "good": "color:#2c9c5a",
    "bad": "color:#dc5560",
    "warning": "color:#bd7f12",
    "highlight": "background:#f0b42944;font-weight:bold;text-decoration:underline",
}


def to_html(lines: Iterable[Line]) -> str:
    body = "\n".join("".join(_span(text, style) for text, style, _ in each) for each in lines)
    return f'<pre style="line-height:1.3;overflow-x:auto;white-space:pre">{body}</pre>'


def _span(text: str, style: Style) -> str:
    text = escape(printable(text))
    return f'<span style="{_STYLES[style]}">{text}</span>' if style else text
