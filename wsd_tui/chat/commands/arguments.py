"""Reading and suggesting the kinds of argument that several commands take."""

from __future__ import annotations

import os.path
import re
import shlex
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING

from msgspec import structs

from wsd_tui.chat.cards import Card
from wsd_tui.chat.commands.command import Outcome, Suggestion
from wsd_tui.chat.completion import complete
from wsd_tui.core.errors import WsdError
from wsd_tui.core.results import Candidate, Word
from wsd_tui.render.lines import Line, Piece, muted, table, wrap

if TYPE_CHECKING:
    from wsd_tui.chat.conversation import Chat

_MOST_LISTED = 300
_ESCAPES = os.sep == "/"  # On Windows, a backslash is part of a path.


class Menu(Card):
    saved = False

    question: str
    options: list[Suggestion]

    def draw(self, width: int) -> list[Line]:
        rows = [[Piece(each.text, "link"), muted(each.help)] for each in self.options]
        return wrap(self.question, width) + table(rows, width, header=False)


def choose(chat: Chat, start: str, question: str) -> Outcome:
    """Open the completions of a command as a list to pick from, or else print them."""
    if chat.front.offer(start, choosing=True):
        return None
    return Menu(question, complete(chat, start))


def words(chat: Chat) -> Iterator[Suggestion]:
    reply = chat.reply
    for name, word in islice(zip(reply.names(), reply.words, strict=True), _MOST_LISTED):
        yield Suggestion(name, word.verdict.gloss)


def algorithms(chat: Chat, taken: list[str], *, final: bool = True) -> Iterator[Suggestion]:
    """The most accurate first."""
    listings = chat.choices.catalogue.algorithms.values()
    for listing in sorted(listings, key=lambda listing: -(listing.f1 or 0)):
        if listing.name not in taken:
            f1 = "" if listing.f1 is None else f"{listing.f1:.1f}  "
            yield Suggestion(listing.name, f1 + listing.description, final=final)


def specs(chat: Chat, done: list[str], typing: str, *, final: bool) -> Iterator[Suggestion]:
    """Algorithms, and after `NAME:` that one's options."""
    name, colon, _ = typing.partition(":")
    if not colon:
        yield from algorithms(chat, [], final=final)
        return
    start = typing[: max(typing.rfind(","), len(name)) + 1]
    for option in chat.choices.algorithm(name).options:
        yield Suggestion(f"{start}{option.name}=", option.help, option.name, final=False)


def senses(word: Word) -> Iterator[Suggestion]:
    for number, candidate in enumerate(word.candidates, 1):
        verdict = "✓" if candidate.key == word.verdict.key else " "
        yield Suggestion(
            str(number), f"{candidate.gloss}  ({candidate.name})", f"{number:>2} {verdict}"
        )


def files(typing: str) -> Iterator[Suggestion]:
    folder, start = os.path.split(typing)
    found = Path(folder).expanduser().iterdir()
    named = (path for path in found if path.name.startswith(start) and path.name[0] != ".")
    for path in sorted(islice(named, _MOST_LISTED)):
        name = path.name + "/" * path.is_dir()
        yield Suggestion(typing[: len(typing) - len(start)] + name, "", name, not path.is_dir())


def find_sense(word: Word, name: str) -> Candidate:
    """By its number, its name or its key."""
    for number, candidate in enumerate(word.candidates, 1):
        if name.lower() in (str(number), candidate.name.lower(), candidate.key.lower()):
            return candidate
    count = len(word.candidates)
    raise WsdError(
        f"'{word.text}' has no sense '{name}'. Give its name, or a number up to {count}."
    )


def split(argument: str) -> list[str]:
    """At spaces outside double quotes. Apostrophes are ordinary characters."""
    reader = shlex.shlex(argument.replace("\\ ", '" "') if _ESCAPES else argument, posix=True)
    reader.whitespace_split, reader.escape, reader.quotes, reader.commenters = True, "", '"', ""
    try:
        return list(reader)
    except ValueError:
        raise WsdError("A quotation mark is not closed.") from None


def as_path(argument: str) -> Path:
    return Path(os.path.expanduser(unquoted(argument)))  # noqa: PTH111


def unquoted(argument: str) -> str:
    """Dropping a file on a terminal puts its name in quotes or, on macOS, adds backslashes."""
    if len(argument) > 1 and argument[0] == argument[-1] and argument[0] in "'\"":
        return argument[1:-1]
    return re.sub(r"\\(\W)", r"\1", argument) if _ESCAPES else argument


def without_flags(argument: str, *known: str) -> tuple[str, set[str]]:
    """Takes the flags from either end, so that what is between may hold spaces."""
    words = argument.split(" ")
    flags = set()
    for end in (0, -1):
        while words and words[end] in (*known, ""):
            flags.add(words.pop(end))
    return " ".join(words), flags - {""}


def signed(options: Iterator[Suggestion], typing: str) -> Iterator[Suggestion]:
    """Keep the + or - with which a name is being added to a list or taken from it."""
    sign = typing[:1] if typing[:1] in "+-" else ""
    return (structs.replace(option, text=sign + option.text) for option in options)


def edited(current: list[str], given: list[str]) -> list[str]:
    """The given names or, if each starts with + or -, the current ones with those changes."""
    if not all(name[:1] in ("+", "-") for name in given):
        return given
    added = [name[1:] for name in given if name[0] == "+"]
    return [name for name in [*current, *added] if f"-{name.partition(':')[0]}" not in given]


def unnumbered(word: str) -> str:
    """`pitcher#2` is `pitcher` to a command that looks in the lexicon."""
    return re.sub(r"#\d+$", "", word)
