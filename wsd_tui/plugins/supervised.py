"""A third party's declarations, checked, with all of their code put under a supervisor."""

import re
from collections.abc import Callable, Collection, Iterable
from functools import lru_cache, partial
from itertools import islice
from typing import Any, TypeVar, get_args, get_origin

import msgspec
from msgspec import structs

from wsd_tui.core.algorithm import Algorithm, Disambiguator
from wsd_tui.core.decision import Decision
from wsd_tui.core.document import Document
from wsd_tui.core.errors import WsdError
from wsd_tui.core.extensions import Annotator, LexiconProvider
from wsd_tui.core.lexicon import Lexicon, Pos, Sense
from wsd_tui.core.source import Entry, LexiconSource
from wsd_tui.plugins.guard import plain
from wsd_tui.plugins.supervisor import LONG_STEP, PluginError, Supervisor, TimedOut

T = TypeVar("T")
Record = TypeVar("Record", bound=msgspec.Struct)

LOADING = 3  # time limits for a factory, which may have a model to load
TARGETS_PER_LIMIT = 200
_MOST_LINES = 20
_NAME = re.compile(r"[a-z0-9][a-z0-9._-]*")


def supervise(item: Any, kind: type[Record], supervisor: Supervisor) -> Record:
    declared: Any = _well_formed(item, kind)
    if not _NAME.fullmatch(declared.name):
        raise WsdError(f"the name '{declared.name}' must be lower-case letters, digits and hyphens")
    field, wrapper = _WRAPPERS[kind]
    wrapped = wrapper(declared, _Calls(supervisor))
    return structs.replace(declared, **{field: wrapped})  # type: ignore[no-any-return]


def _well_formed(item: Any, kind: type[Record]) -> Record:
    if not isinstance(item, kind):
        raise WsdError(f"it gave {type(item).__name__} where {kind.__name__} was expected")
    fields = {}
    for field in structs.fields(kind):
        value = getattr(item, field.name)
        place = f"{kind.__name__}.{field.name}"
        origins: list[object] = [get_origin(each) for each in (field.type, *get_args(field.type))]
        if Callable not in origins:
            fields[field.name] = plain(value, field.type, place)
        elif not callable(value) and value is not field.default:
            raise WsdError(f"{place} must be a function")
    return structs.replace(item, **fields)


class _Calls:
    """The calls to one algorithm, lexicon or annotator. Once one hangs, no more are made."""

    def __init__(self, supervisor: Supervisor) -> None:
        self.supervisor = supervisor
        self._hung: str | None = None

    def __call__(self, function: Callable[[], T], limits: float = 1) -> T:
        if self._hung:
            raise TimedOut(self._hung)
        try:
            return self.supervisor.call(function, limits)
        except TimedOut as error:
            self._hung = str(error)
            raise


def _factory(algorithm: Algorithm, calls: _Calls) -> Callable[..., Disambiguator]:
    class Supervised:
        def __init__(self, *resources: Any, **options: Any) -> None:
            self.inner = calls(partial(algorithm.factory, *resources, **options), LOADING)

        def disambiguate(self, document: Document, explain: Collection[int]) -> list[Decision]:
            count = len(document.targets)

            def decide() -> list[Decision]:
                decisions = self.inner.disambiguate(document, explain)
                return _listed(decisions, count + 1, "decisions")

            return calls(decide, max(1, count // TARGETS_PER_LIMIT))

    return Supervised


def _annotate(annotator: Annotator, calls: _Calls) -> Callable[[Sense, Lexicon], Iterable[str]]:
    @lru_cache(1 << 14)
    def annotate(sense: Sense, lexicon: Lexicon) -> tuple[str, ...]:
        def lines() -> list[str]:
            given = annotator.annotate(sense, lexicon)
            return [given] if isinstance(given, str) else _listed(given, _MOST_LINES, "lines")

        return plain(calls(lines), tuple[str, ...], "its answer")  # type: ignore[no-any-return]

    return annotate


def _open(provider: LexiconProvider, calls: _Calls) -> Callable[[str], LexiconSource]:
    def named(function: Callable[[], T], limits: float) -> T:
        try:
            return calls(function, limits)
        except PluginError as error:
            plugin = calls.supervisor.plugin
            message = f"The lexicon '{provider.name}' of the plugin '{plugin}' failed: {error}"
            raise PluginError(message) from error

    def checked(check: Callable[[], T]) -> T:
        try:
            return check()
        except WsdError as error:
            raise PluginError(str(error)) from None

    def reader(read: Callable[..., Iterable[Any]], kind: Any) -> Callable[..., Any]:
        def read_all(*base: Lexicon) -> Any:
            items = list(read(*base))
            return checked(lambda: plain(items, list[kind], "what it read"))

        return lambda *base: named(partial(read_all, *base), LONG_STEP)

    def open_source(argument: str) -> LexiconSource:
        given = provider.open(argument)
        source = checked(lambda: _well_formed(given, LexiconSource))
        return structs.replace(
            source,
            fingerprint=f"{provider.name} {source.fingerprint}",
            entries=reader(source.entries, Entry),
            irregular_forms=reader(source.irregular_forms, tuple[str, Pos, str]),
            entries_above=source.entries_above and reader(source.entries_above, Entry),
        )

    return lambda argument: named(partial(open_source, argument), LOADING)


def _listed(items: Any, most: int, what: str) -> list[Any]:
    if not isinstance(items, Iterable):
        raise WsdError(f"returned {type(items).__name__}, not a list of {what}")
    return list(islice(items, most))  # A generator may never end.


_WRAPPERS: dict[Any, tuple[str, Callable[[Any, _Calls], Any]]] = {
    Algorithm: ("factory", _factory),
    Annotator: ("annotate", _annotate),
    LexiconProvider: ("open", _open),
}
