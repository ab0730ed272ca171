"""/algorithms, /use and /set: which methods answer, and how."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator
from itertools import chain
from typing import TYPE_CHECKING

from wsd_tui.chat.cards import Card, Entry
from wsd_tui.chat.commands import arguments
from wsd_tui.chat.commands.command import Command, Outcome, Suggestion
from wsd_tui.core.errors import WsdError
from wsd_tui.core.options import Option, as_text
from wsd_tui.render.algorithms import Listing, draw_algorithm, draw_algorithms
from wsd_tui.render.lines import Line, counted

if TYPE_CHECKING:
    from wsd_tui.chat.conversation import Chat

_DEFAULT = "default"


class Algorithms(Card):
    listings: list[Listing]

    def draw(self, width: int) -> list[Line]:
        if len(self.listings) == 1:
            return draw_algorithm(self.listings[0], width)
        return draw_algorithms(self.listings, width)


async def algorithms(chat: Chat, entry: Entry, argument: str) -> Outcome:
    if argument:
        return Algorithms([chat.choices.algorithm(argument.lower())])
    return Algorithms(list(chat.choices.catalogue.algorithms.values()))


async def use(chat: Chat, entry: Entry, argument: str) -> Outcome:
    choices = chat.choices
    if not argument:
        return arguments.choose(chat, "/use ", f"In use: {', '.join(choices.names)}.")
    given = [spec for each in arguments.split(argument) for spec in _expanded(chat, each)]
    specs = arguments.edited(list(choices.asked.algorithms or choices.names), given)
    if not specs:
        raise WsdError("At least one algorithm must stay in use.")
    choices.use([] if argument.lower() == "all" else specs)
    names = choices.names
    using = ", ".join(names) if len(names) < 6 else counted(len(names), "algorithm")
    remote = [name for name in names if choices.algorithm(name).remote]
    warning = f" {', '.join(remote)} sends your text elsewhere." * bool(remote)
    return await chat.answering.rerun(entry, f"Using {using}.{warning}")


async def set_option(chat: Chat, entry: Entry, argument: str) -> Outcome:
    if not argument:
        return arguments.choose(chat, "/set ", "Name an algorithm, an option and its value.")
    choices, listings = chat.choices, chat.choices.catalogue.algorithms
    first, *rest = re.split(r"[\s:=]+", argument, maxsplit=2)
    names = [first.lower()]
    if first.lower() not in listings and (having := _having(chat, first.lower())):
        names, rest = having, re.split(r"[\s=]+", argument, maxsplit=1)
    listing = choices.algorithm(names[0])
    if len(rest) < 2:
        return Algorithms([listing])
    option, value = rest[0].lower().replace("_", "-"), rest[1]
    taken, refusals = [], []
    for name in names:  # One name may be a switch here and a number there, as `prior` is.
        try:
            choices.set(name, option, None if value == _DEFAULT else value)
            taken.append(name)
        except WsdError as error:
            refusals.append(error)
    if not taken:
        raise refusals[-1]
    whose = taken[0] if len(taken) == 1 else counted(len(taken), "algorithm")
    return await chat.answering.rerun(entry, f"{option}={value} for {whose}.")


def _expanded(chat: Chat, spec: str) -> list[str]:
    """`all` and a family's name stand for several algorithms, but never for a remote one."""
    sign = spec[:1] if spec[:1] in "+-" else ""
    name = spec.removeprefix(sign).lower()
    listings = chat.choices.catalogue.algorithms
    members = [
        n for n, each in listings.items() if name in ("all", each.family) and not each.remote
    ]
    if name in listings or not members:
        chat.choices.read(spec.removeprefix(sign))
        return [spec]
    return [sign + member for member in members]


def _having(chat: Chat, option: str) -> list[str]:
    listings = map(chat.choices.algorithm, chat.choices.names)
    return [each.name for each in listings if any(o.name == option for o in each.options)]


def _for_use(chat: Chat, done: list[str], typing: str) -> Iterator[Suggestion]:
    if not done:
        yield Suggestion("all", "Every algorithm that runs on this machine")
    sizes = Counter(each.family for each in chat.choices.catalogue.algorithms.values())
    families = (
        Suggestion(family, f"The family of {size}", final=False)
        for family, size in sizes.items()
        if size > 1
    )
    named = arguments.specs(chat, done, typing.lstrip("+-"), final=False)
    yield from arguments.signed(chain(named, families), typing)


def _for_set(chat: Chat, done: list[str], typing: str) -> Iterator[Suggestion]:
    if not done:
        listings = chat.choices.catalogue.algorithms
        fixed = [name for name, listing in listings.items() if not listing.options]
        yield from arguments.algorithms(chat, fixed, final=False)
        return
    changed = chat.choices.options.get(done[0], {})
    for option in chat.choices.algorithm(done[0]).options:
        if len(done) == 1:
            label = f"{option.name}={as_text(changed.get(option.name, option.default))}"
            yield Suggestion(option.name, option.help, label, final=False)
        elif done[1:] == [option.name]:
            yield from _values(option)


def _values(option: Option) -> Iterator[Suggestion]:
    yield from map(
        Suggestion, ("on", "off") if isinstance(option.default, bool) else option.choices
    )
    yield Suggestion(_DEFAULT, f"{as_text(option.default)}; it takes {option.accepts}")


ALGORITHMS = Command(
    *("algorithms", "[NAME]", "How each works, its F1 and its options", algorithms),
    lambda chat, done, _: () if done else arguments.algorithms(chat, []),
)
USE = Command(
    *("use", "[ALGORITHM...]", "Choose the algorithms, and rerun", use, _for_use),
    details="Each is NAME, NAME:OPTION=VALUE,..., a family such as lesk, or all. "
    "+NAME adds one and -NAME removes one.",
)
SET = Command(
    *("set", "[ALGORITHM] OPTION VALUE", "Change an option, and rerun", set_option, _for_set),
    details="Without an algorithm it changes all that take the value: /set prior on. "
    f"The value `{_DEFAULT}` undoes a change.",
)
