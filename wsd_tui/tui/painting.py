"""Puts styled lines on screen. Nothing is parsed as markup on the way."""

from functools import lru_cache

from rich.cells import cell_len
from rich.segment import Segment
from rich.style import Style as RichStyle
from textual import events
from textual.geometry import Region
from textual.message import Message
from textual.strip import Strip
from textual.style import Style as Look
from textual.widget import Widget

from wsd_tui.render.lines import Line, Link, Piece, Style, printable
from wsd_tui.tui.themes import BANDS, layers

_ROWS_KEPT = 256


class Followed(Message):
    """A link was clicked, on this row of a widget's lines."""

    def __init__(self, link: Link, source: Widget, row: int) -> None:
        super().__init__()
        self.link, self.source, self.row = link, source, row


class Painted(Widget):
    """A widget whose every row is a Line, with links that can be clicked."""

    ALLOW_SELECT = False
    GUTTER = 1

    def __init__(self, id: str | None = None) -> None:
        super().__init__(id=id)
        self._looks: dict[tuple[Style, Style], RichStyle] = {}
        self._painted = lru_cache(_ROWS_KEPT)(self._paint)

    def row(self, number: int) -> Line:
        raise NotImplementedError

    def render_lines(self, crop: Region) -> list[Strip]:
        # These widgets have no border or padding, and Textual's pass for those triples the cost.
        width, top = self.size.width, self.scroll_offset.y
        strips = [self.strip(top + y, width) for y in crop.line_range]
        return [strip.crop(crop.x, crop.right) for strip in strips]

    def strip(self, number: int, width: int) -> Strip:
        return self._painted(tuple(self.row(number)), width)

    def filtered(self, strip: Strip) -> Strip:
        """In grey under NO_COLOR, for one."""
        for line_filter in self.get_line_filters():
            strip = strip.apply_filter(line_filter, self.background_colors[1])
        return strip

    def _paint(self, pieces: tuple[Piece, ...], width: int) -> Strip:
        band = pieces[0].style if pieces and pieces[0].style in BANDS else ""
        runs: list[tuple[str, Style]] = [(" " * self.GUTTER, "")]
        for text, style, _ in pieces:
            if style == runs[-1][1]:
                runs[-1] = (runs[-1][0] + text, style)
            elif text:
                runs.append((text, style))
        segments = [Segment(printable(text), self.look(style, band)) for text, style in runs]
        return self.filtered(
            Strip(Segment.adjust_line_length(segments, width, self.look("", band)), width)
        )

    def look(self, style: Style, band: Style = "") -> RichStyle:
        if (style, band) not in self._looks:
            look = self.visual_style
            for layer in layers(style, band, self.app.current_theme):
                look += Look.parse(layer, self.app.theme_variables)
            self._looks[style, band] = look.rich_style
        return self._looks[style, band]

    def notify_style_update(self) -> None:
        super().notify_style_update()
        self._looks.clear()
        self._painted.cache_clear()

    def link_at(self, event: events.MouseEvent) -> Link | None:
        edge = self.GUTTER
        for piece in self.row(event.y + self.scroll_offset.y) if event.x >= edge else ():
            edge += cell_len(piece.text)
            if event.x < edge:
                return piece.link
        return None

    def on_mouse_move(self, event: events.MouseMove) -> None:
        pointer = "pointer" if self.link_at(event) else "default"
        if self.styles.pointer != pointer:
            self.styles.pointer = pointer  # type: ignore[assignment]

    def on_click(self, event: events.Click) -> None:
        if (link := self.link_at(event)) and not self.text_selection:
            self.post_message(Followed(link, self, event.y + self.scroll_offset.y))
