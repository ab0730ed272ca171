"""The list of algorithms, and what each says of itself."""

from collections.abc import Iterable

from msgspec import Struct

from wsd_tui.core.algorithm import Algorithm
from wsd_tui.core.options import Option, as_text
from wsd_tui.render.lines import Line, Piece, fit, heading, line, muted, strong, wrap


class Listing(Struct, frozen=True):
    """An Algorithm without its factory, so that it can be JSON."""

    name: str
    family: str
    description: str
    f1: float | None
    citation: str
    needs: tuple[str, ...]
    options: tuple[Option, ...]
    remote: bool

    @classmethod
    def of(cls, algorithm: Algorithm) -> "Listing":
        return cls(
            algorithm.name,
            algorithm.family or algorithm.name,
            algorithm.description,
            algorithm.accuracy,
            algorithm.citation,
            algorithm.needs,
            algorithm.options,
            algorithm.remote,
        )

    @property
    def summary(self) -> str:
        measured = "Its F1 is not measured." if self.f1 is None else f"All-words F1: {self.f1:.1f}."
        return f"{self.description} {measured}"


def draw_algorithms(listings: Iterable[Listing], width: int) -> list[Line]:
    """By family, the most accurate first."""
    ordered = sorted(listings, key=lambda listing: -(listing.f1 or 0))
    names = min(max((len(listing.name) for listing in ordered), default=0), width // 2)
    lines = wrap(muted("F1 is on Raganato's all-words benchmark, where higher is better."), width)
    for family in dict.fromkeys(listing.family for listing in ordered):
        lines += [line(), heading(muted(family), width)]
        for listing in (each for each in ordered if each.family == family):
            f1 = "   –" if listing.f1 is None else f"{listing.f1:4.1f}"
            name = Piece(listing.name, "strong", ("send", f"/algorithms {listing.name}"))
            start = line(fit(name, names), Piece(f"  {f1}  ", "accent"))
            remote = muted(" Sends text elsewhere, so it runs only when named." * listing.remote)
            about = line(listing.description, remote)
            lines += (
                wrap(about, width, start) if width >= 64 else [start, *wrap(about, width, "  ")]
            )
    return lines


def draw_algorithm(listing: Listing, width: int) -> list[Line]:
    lines = [heading(line(strong(listing.name), muted(f"  {listing.family}")), width)]
    lines += wrap(listing.summary, width)
    for label, value in (("Source", listing.citation), ("Needs", ", ".join(listing.needs))):
        lines += wrap(value, width, muted(f"{label}: ")) if value else []
    for option in listing.options:
        setting = line(Piece(option.name, "accent"), f"={as_text(option.default)}")
        lines += [line(), *wrap(line(setting, muted(f"  ({option.accepts})")), width, "", "  ")]
        lines += wrap(option.help, width, "  ")
    return lines
