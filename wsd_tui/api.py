"""The Python interface. `wsd_tui` exports these names."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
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
from wsd_tui.core.results import Comparison, Word
from wsd_tui.engine import stream
from wsd_tui.engine.engine import Engine
from wsd_tui.engine.setup import Setup, write_spec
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
    plugins: Iterable[str | PathLike[str]]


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
    return _reply(engine.disambiguate(_document(engine, text, targets)))


def compare(
    text: Text, *, targets: Iterable[Wanted] | None = None, **settings: Unpack[Settings]
) -> Reply:
    """Like `disambiguate`, with every algorithm's answer, scores and evidence."""
    if isinstance(text, str):
        check_message(text)
    engine = _engine(settings)
    return _reply(engine.compare(_document(engine, text, targets)))


def disambiguate_many(
    documents: Iterable[stream.Input], *, jobs: int | None = None, **settings: Unpack[Settings]
) -> Iterator[Reply]:
    """The verdicts for many texts or (id, text) pairs, lazily and in order, on `jobs` cores."""
    return map(_reply, stream.disambiguate_many(documents, _setup(settings), jobs=jobs))


def _reply(comparison: Comparison) -> Reply:
    return Reply(*structs.astuple(comparison))


def _document(engine: Engine, text: Text, targets: Iterable[Wanted] | None) -> Document:
    wanted = [targets] if isinstance(targets, str) else targets
    if isinstance(text, str):
        return from_text(check_record(text), engine.lexicon, wanted)
    return from_tokens(text, engine.lexicon, wanted)


@cache
def _stock_edition() -> stream.Edition:
    return stream.Edition.of(Setup())


def _engine(settings: Settings) -> Engine:
    setup = _setup(settings)
    base = structs.replace(setup, algorithms=())
    # Any other setup names files, which may have been edited since the last call.
    edition = _stock_edition() if base == Setup() else stream.Edition.of(base)
    return edition.engine.using(setup.algorithms)


def _setup(settings: Settings) -> Setup:
    if stray := settings.keys() - Settings.__optional_keys__:
        raise unknown("setting", min(stray), sorted(Settings.__optional_keys__))
    named = settings.get("algorithms") or ()
    setup = Setup(
        (named,) if isinstance(named, str) else tuple(named),
        fspath(settings.get("lexicon") or Setup().lexicon),
        settings.get("trained"),
        tuple(str(Path(file).absolute()) for file in settings.get("plugins") or ()),
    )
    if not (options := settings.get("options")):
        return setup
    specs = setup.algorithms or [choice.spec for choice in stream.Edition.of(setup).engine.choices]
    names = [spec.partition(":")[0] for spec in specs]
    if idle := options.keys() - set(names):
        raise WsdError(f"There are options for '{min(idle)}', which is not among the algorithms.")
    specs = [
        spec + write_spec("", options.get(name, {}).items()).replace(":", ",", ":" in spec)
        for spec, name in zip(specs, names, strict=True)
    ]
    return structs.replace(setup, algorithms=tuple(specs))
