"""The first screen."""

from wsd_tui.chat.cards import Card
from wsd_tui.render.lines import Line, Piece, line, muted, strong, table, wrap

SAMPLES = {
    "The boat drifted to the bank of the river": "one word, many meanings",
    "The pitcher drank from a glass pitcher": "the same word, twice",
    "We ate hot dogs after the jet took off": "words that go together",
    "He plays bass and fishes for *bass*": "stars pick the word",
    "I saw her *duck/v* behind the wall": "a slash fixes its part of speech",
}


class Welcome(Card):
    def draw(self, width: int) -> list[Line]:
        lines = [line(), *wrap(strong("See what a word means in a sentence, and why."), width)]
        lines += wrap(muted("Type any English sentence, or press Tab for one of these."), width)
        rows = [
            [line(muted("› "), Piece(text, "link", ("send", text))), *[muted(point)] * (width > 70)]
            for text, point in SAMPLES.items()
        ]
        tip = line(
            muted("Then ask "),
            Piece("/why", "link", ("type", "/why ")),
            muted(", see every algorithm in the "),
            Piece("/matrix", "link", ("type", "/matrix")),
            muted(", or read "),
            Piece("/help", "link", ("send", "/help")),
            muted("."),
        )
        return [*lines, line(), *table(rows, width, header=False), line(), *wrap(tip, width)]
