"""Reuters-21578, in the ApteMod split that text categorisation is measured on."""

import html
from collections.abc import Iterator

from msgspec import Struct

from wsd_tui.corpora.fetch import corpus


class Story(Struct, frozen=True):
    id: str  # training/1 or test/14826
    categories: tuple[str, ...]
    text: str


def read_reuters() -> Iterator[Story]:
    root = corpus("reuters")
    for line in (root / "cats.txt").read_text("ascii").splitlines():
        id, *categories = line.split()
        headline, _, body = html.unescape(root.joinpath(id).read_text("latin-1")).partition("\n")
        # A deeper indent opens a paragraph; other line ends only wrap the text.
        paragraphs = (" ".join(each.split()) for each in (headline, *body.split("\n      ")))
        yield Story(id, tuple(categories), "\n\n".join(filter(None, paragraphs)))
