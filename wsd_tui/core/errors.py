"""The errors that a user can cause and fix."""

from collections.abc import Iterable


class WsdError(Exception):
    """A problem whose message is written for the user, and is shown without a traceback."""


class FormatError(WsdError):
    """A file, or one record in it, can't be read."""

    def __init__(self, source: object, line: int | None, cause: str) -> None:
        super().__init__(source, line, cause)

    def __str__(self) -> str:
        source, line, cause = self.args
        return f"{source}: {cause}" if line is None else f"{source}, line {line}: {cause}"


def describe(error: BaseException) -> str:
    """Any error in one line that can be encoded."""
    text = str(error) if isinstance(error, WsdError) else f"{type(error).__name__}: {error}"
    return " ".join(text.encode(errors="replace").decode().split()).removesuffix(":")


def unknown(kind: str, name: str, known: Iterable[str]) -> WsdError:
    """The error for a mistyped name, with the nearest real one or else all of them."""
    import difflib

    names = list(known)
    if close := difflib.get_close_matches(name, names, n=1):
        return WsdError(f"There is no {kind} '{name}'. Did you mean '{close[0]}'?")
    choices = f" Choose from: {', '.join(names)}." if names else ""
    return WsdError(f"There is no {kind} '{name}'.{choices}")
