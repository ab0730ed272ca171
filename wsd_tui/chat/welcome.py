"""The first screen."""

from wsd_tui.chat.cards import Card
from wsd_tui.render.lines import Line, Piece, clip, fit, line, muted, strong, wrap

SAMPLES = {
    "The boat drifted to the bank of the river": "one word, ten meanings",
    "The bear could not bear the cold": "the same word, twice",
    "We ate hot dogs after the jet took off": "words that go together",
    "A *crane* lifted the beam onto the roof": "stars pick the word",
    "I saw her *duck/v* behind the wall": "this one is a verb",
}
_ROOM_FOR_NOTES = 70


class Welcome(Card):
    def draw(self, width: int) -> list[Line]:
        lines = [line(), *(clip(row, width) for row in _emblem()), line()]
        lines += wrap(strong("See what a word means in a sentence, and why."), width)
        lines += wrap(muted("Type any English sentence, or press Tab for one of these."), width)
        lines.append(line())
        for text, note in SAMPLES.items():
            sample = Piece(text, "link", ("send", text))
            if width < _ROOM_FOR_NOTES:
                lines += wrap(sample, width, muted("› "))
            else:
                lines.append(
                    line(muted("› "), fit(sample, max(map(len, SAMPLES)) + 4), muted(note))
                )
        tip = line(
            *(muted("Then ask "), Piece("/why", "link", ("type", "/why "))),
            *(
                muted(", see every algorithm in the "),
                Piece("/matrix", "link", ("type", "/matrix")),
            ),
            *(muted(", or read "), Piece("/help", "link", ("send", "/help")), muted(".")),
        )
        return [*lines, line(), *wrap(tip, width)]


def _emblem() -> list[Line]:
    margin = " " * len("spring ─")
    return [
        line(muted(f"{margin}╭─ water rising from the ground")),
        line(Piece("spring", "highlight"), muted(" ─┼─ "), Piece("a coil of metal", "good")),
        line(muted(f"{margin}╰─ the season after winter")),
    ]
