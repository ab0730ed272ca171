"""Styled lines for a terminal, in its own palette so that they suit light and dark alike."""

from collections.abc import Iterable

from wsd_tui.render.lines import Line, Style, printable

_EMPHASIS: dict[Style, str] = {"strong": "1", "muted": "2", "rule": "2", "highlight": "1;4"}
_COLOURS: dict[Style, str] = {
    "accent": "1;36",
    "cursor": "1;36",
    "prompt": "1;36",
    "link": "36",
    "good": "32",
    "bad": "31",
    "warning": "33",
    "highlight": "1;4;36",
}


def to_ansi(lines: Iterable[Line], *, colour: bool = True) -> str:
    codes = _EMPHASIS | _COLOURS if colour else _EMPHASIS
    return "\n".join(
        "".join(
            f"\x1b[{codes[style]}m{printable(text)}\x1b[0m" if style in codes else printable(text)
            for text, style, _ in each
        ).rstrip()
        for each in lines
    )
