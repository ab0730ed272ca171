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
    "cursor": "color:#2b87c9",
    "prompt": "color:#2b87c9",
    "link": "color:#2b87c9",
    "good": "color:#2c9c5a",
    "bad": "color:#dc5560",
    "warning": "color:#bd7f12",
    "highlight": "background:#f0b42944;font-weight:bold;text-decoration:underline",
}
_PAGE_START = """<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width">
<meta name="color-scheme" content="light dark">
<title>{title}</title>
<style>
body {{ width: fit-content; max-width: 100%; margin: 2rem auto; font-family: sans-serif }}
section {{ border-top: 1px solid #8884; padding: .5rem 1rem }}
h1 {{ font-size: 1.2rem; padding: 0 1rem }}
pre {{ font: .85rem ui-monospace, Menlo, Consolas, "DejaVu Sans Mono", monospace }}
</style>
<h1>{title}</h1>
"""
PAGE_END = "</html>\n"


def to_html(lines: Iterable[Line]) -> str:
    body = "\n".join("".join(_span(text, style) for text, style, _ in each) for each in lines)
    return f'<pre style="line-height:1.3;overflow-x:auto;white-space:pre">{body}</pre>'


def page_start(title: str) -> str:
    """Sections follow it, and then `PAGE_END`."""
    return _PAGE_START.format(title=escape(printable(title)))


def _span(text: str, style: Style) -> str:
    text = escape(printable(text))
    return f'<span style="{_STYLES[style]}">{text}</span>' if style else text
