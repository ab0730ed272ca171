"""The colours. This is the one place where a style of `render.lines` gets its look."""

from textual.theme import Theme

from wsd_tui.render.lines import Style

STYLES: dict[Style, str] = {
    "": "",
    "strong": "bold",
    "muted": "$foreground 62%",
    "rule": "$foreground 22%",
    "accent": "bold $text-primary",
    "link": "$text-primary",
    "good": "$text-success",
    "bad": "$text-error",
    "warning": "$text-warning",
    "highlight": "bold underline $text-accent",
    "prompt": "bold $text-accent",
    "cursor": "bold $text-primary",
}
# A line that starts with one of these styles gets a band of colour behind it.
BANDS: dict[Style, str] = {"prompt": "on $accent 11%", "cursor": "on $primary 16%"}


def layers(style: Style, band: Style, theme: Theme) -> tuple[str, str]:
    if theme.ansi:  # The terminal's own colours can't be blended.
        return "", "dim" if style in ("muted", "rule") else STYLES[style]
    return BANDS.get(band, ""), STYLES[style]


def _theme(name: str, background: str, surface: str, foreground: str, **colours: str) -> Theme:
    return Theme(
        name,
        colours["primary"],
        warning=colours["warning"],
        error=colours["error"],
        success=colours["success"],
        accent=colours["accent"],
        foreground=foreground,
        background=background,
        surface=surface,
        panel=surface,
        dark=name == "dark",
        # Textual would otherwise wash these out towards the colour of plain text.
        variables={f"text-{role}": colour for role, colour in colours.items()},
    )


THEMES = (
    _theme(
        *("dark", "#14171f", "#1e2330", "#d9deea"),
        primary="#7db2ff",
        accent="#f2c572",
        success="#7fd29a",
        warning="#eba869",
        error="#f2838f",
    ),
    _theme(
        *("light", "#fcfbf8", "#eeece6", "#1c212b"),
        primary="#1c5cc0",
        accent="#945400",
        success="#1a7440",
        warning="#a8500a",
        error="#bc2a3c",
    ),
)
