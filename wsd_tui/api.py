"""The Python interface. `wsd_tui` exports these names."""

import warnings
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import cache
from os import PathLike, fspath
from pathlib import Path
from typing import Any, TypedDict, Unpack

import msgspec
from msgspec import structs

from wsd_tui.core.assemble import Given
from wsd_tui.core.document import Document
from wsd_tui.core.errors import WsdError, unknown
from wsd_tui.core.limits import check_message, check_record
from wsd_tui.core.options import as_text
from wsd_tui.core.results import Comparison, Word
from wsd_tui.engine import stream
from wsd_tui.engine.engine import Engine
from wsd_tui.engine.setup import Setup
from wsd_tui.render.html import to_html
from wsd_tui.render.lines import to_plain
from wsd_tui.render.reply import draw_reply
from wsd_tui.text.given import Wanted, from_text, from_tokens
from wsd_tui.text.select import pick

Text = str | Sequence[str | Given] | Sequence[Sequence[str | Given]]
_WIDTH = 100


class Settings(TypedDict, total=False):
    algorithms: str | Iterable[str]  # `NAME` or `NAME:option=value,...`; by default, all
    options: Mapping[str, Mapping[str, Any]]  # by algorithm
    lexicon: str | PathLike[str]
    trained: str
    plugins: str | PathLike[str] | Iterable[str | PathLike[str]]


class Reply(Comparison, frozen=True):
    """A Comparison that draws itself in a terminal and in a notebook."""

    def word(self, query: str) -> Word:
        """A word by its text or lemma; `pitcher#2` is the second."""
        if found := pick(self.words, query):
            return found[0]
        raise unknown("word", query, (word.text for word in self.words))

    def to_json(self) -> str:
        return msgspec.json.encode(self).decode()

    def __str__(self) -> str:
        return to_plain(draw_reply(self, _WIDTH))

    __repr__ = __str__

    def _repr_html_(self) -> str:
        return to_html(draw_reply(self, _WIDTH))


def disambiguate(
    text: Text, *, targets: Iterable[Wanted] | None = None, **settings: Unpack[Settings]
) -> Reply:
    """The verdict on each word of a text, or of your own tokens or sentences of tokens.

    `targets` narrows the question: to words or (start, end) ranges of a text, or to token indexes.
    """
    engine = _engine(settings)
    return _reply(engine.disambiguate(_document(engine, text, targets, check_record)))


def compare(
    text: Text, *, targets: Iterable[Wanted] | None = None, **settings: Unpack[Settings]
) -> Reply:
    """Like `disambiguate`, with every algorithm's answer, scores and evidence."""
    engine = _engine(settings)
    return _reply(engine.compare(_document(engine, text, targets, check_message)))


def disambiguate_many(
    documents: Iterable[stream.Input], *, jobs: int | None = None, **settings: Unpack[Settings]
) -> Iterator[Reply]:
    """The verdicts for many texts or (id, text) pairs, lazily and in order, on `jobs` cores."""
    edition, specs = _open(settings)
    setup = structs.replace(edition.setup, algorithms=tuple(specs))
    return map(_reply, stream.disambiguate_many(documents, setup, jobs=jobs))


def _reply(comparison: Comparison) -> Reply:
    return Reply(*structs.astuple(comparison))


def _document(
    engine: Engine, text: Text, targets: Iterable[Wanted] | None, check_length: Callable[[str], str]
) -> Document:
    wanted = None if targets is None else _listed(targets)
    if isinstance(text, str):
        return from_text(check_length(text), engine.lexicon, wanted)
    return from_tokens(text, engine.lexicon, wanted, check_length)


@cache
def _stock_edition() -> stream.Edition:
    return stream.Edition.of(Setup())


def _open(settings: Settings) -> tuple[stream.Edition, list[str]]:
    """What the settings load, which calls share, and the specs of the algorithms to run on it."""
    if stray := settings.keys() - Settings.__optional_keys__:
        raise unknown("setting", min(stray), sorted(Settings.__optional_keys__))
    setup = Setup(
        lexicon=fspath(settings.get("lexicon") or Setup().lexicon),
        trained=settings.get("trained"),
        plugins=tuple(str(Path(f).absolute()) for f in _listed(settings.get("plugins") or ())),
    )
    # Any other setup names files, which may have been edited since the last call.
    edition = _stock_edition() if setup == Setup() else stream.Edition.of(setup)
    for warning in edition.engine.registry.warnings:
        warnings.warn(warning, stacklevel=1)
    specs = _listed(settings.get("algorithms") or ())
    if options := settings.get("options"):
        specs = _with_options(specs or [choice.spec for choice in edition.engine.choices], options)
    return edition, specs


def _engine(settings: Settings) -> Engine:
    edition, specs = _open(settings)
    return edition.engine.using(specs)


def _with_options(specs: list[str], options: Mapping[str, Mapping[str, Any]]) -> list[str]:
    split = [spec.partition(":") for spec in specs]
    if idle := options.keys() - {name for name, _, _ in split}:
        raise WsdError(f"There are options for '{min(idle)}', which is not among the algorithms.")
    added = {
        name: ",".join(f"{option}={as_text(value)}" for option, value in own.items())
        for name, own in options.items()
    }
    return [f"{name}:{typed},{added.get(name, '')}" for name, _, typed in split]


def _listed(given: Any) -> list[Any]:
    """One name, file or index stands for a list of it."""
    return [given] if isinstance(given, str) or not isinstance(given, Iterable) else list(given)
