"""All that the plugins registered, and what went wrong with any of them."""

import os
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from itertools import islice
from typing import Any

import pluggy
from msgspec import Struct

from wsd_tui import __version__
from wsd_tui.core.algorithm import Algorithm
from wsd_tui.core.errors import WsdError, unknown
from wsd_tui.core.extensions import Annotator, LexiconProvider
from wsd_tui.plugins import builtin, hooks
from wsd_tui.plugins.discovery import HOST, SKIP_VARIABLE, Found, file_plugin, installed_plugins
from wsd_tui.plugins.supervised import supervise
from wsd_tui.plugins.supervisor import Supervisor

BUILT_IN = "built in"
# Each is the end of a hook's name, and a field of both Plugin and Registry.
KINDS: dict[str, Any] = {
    "algorithms": Algorithm,
    "lexicons": LexiconProvider,
    "annotators": Annotator,
}
_MOST_OF_A_KIND = 1000


class Plugin(Struct, frozen=True):
    """What a user is told of a plugin."""

    name: str
    version: str  # of a single file, its checksum
    origin: str  # "built in", "package index", a path or a URL
    algorithms: tuple[str, ...] = ()
    lexicons: tuple[str, ...] = ()
    annotators: tuple[str, ...] = ()
    error: str | None = None  # why all or part of it was not loaded


@dataclass
class Registry:
    algorithms: dict[str, Algorithm] = field(default_factory=dict)
    lexicons: dict[str, LexiconProvider] = field(default_factory=dict)
    annotators: dict[str, Annotator] = field(default_factory=dict)
    plugins: list[Plugin] = field(default_factory=list)  # the built-ins first
    warnings: list[str] = field(default_factory=list)  # each names the plugin at fault
    supervisors: dict[str, Supervisor] = field(default_factory=dict)  # by plugin

    def algorithm(self, name: str) -> Algorithm:
        if name not in self.algorithms:
            # The plugin that failed may well be the one that has this name.
            mistake = unknown("algorithm", name, self.algorithms)
            raise WsdError(" ".join([str(mistake), *self.warnings]))
        return self.algorithms[name]

    def owner(self, kind: str, name: str) -> Plugin:
        """The plugin that added this name to one of KINDS."""
        return next(plugin for plugin in self.plugins if name in getattr(plugin, kind))

    def versions(self, algorithms: Iterable[Algorithm]) -> dict[str, str]:
        """Of the host, and of each plugin that has a hand in these algorithms' answers."""
        names = {algorithm.name for algorithm in algorithms}
        return {HOST: __version__} | {
            plugin.name: plugin.version
            for plugin in self.plugins
            if plugin.annotators or not names.isdisjoint(plugin.algorithms)
        }

    def add(self, found: Found) -> None:
        """Load a plugin. A name stays with whoever registered it first."""
        declared: dict[str, list[Any]] = {}
        faults: list[str] = []
        if found.origin == BUILT_IN:
            declared = _call_hooks(found.load())
        else:
            supervisor = self.supervisors[found.name] = Supervisor(found.name)
            try:
                declared = supervisor.call(lambda: _supervised(found, supervisor, faults))
            except WsdError as error:
                faults = [str(error)]
        added: dict[str, Any] = dict.fromkeys(KINDS, ())
        for kind, items in declared.items():
            for item in items:
                if item.name not in getattr(self, kind):
                    getattr(self, kind)[item.name] = item
                    added[kind] += (item.name,)
                else:
                    owner = found if item.name in added[kind] else self.owner(kind, item.name)
                    faults.append(f"the {kind[:-1]} name '{item.name}' is taken by {owner.name}")
        if not faults and not any(added.values()):
            faults = ["it adds nothing; does each hook have @hookimpl, and yield what it declares?"]
        problem = "; ".join(faults) or None
        self.plugins.append(Plugin(found.name, found.version, found.origin, **added, error=problem))
        if problem:
            extent = "loaded only in part" if any(added.values()) else "was not loaded"
            self.warnings.append(f"The plugin '{found.name}' {extent}: {problem}")


def load_registry(
    files: Iterable[str] = (),
    *,
    installed: bool | None = None,
    wrap: Callable[[Found], Found] = lambda found: found,
) -> Registry:
    """The built-ins, the installed plugins, and these single-file plugins.

    `wrap` lets the chat see whose import is running, in case that kills the process.
    """
    if installed is None:
        installed = not os.environ.get(SKIP_VARIABLE)
    registry = Registry()
    registry.add(Found(HOST, __version__, BUILT_IN, lambda: [builtin]))
    for found in (
        *(installed_plugins() if installed else ()),
        *map(file_plugin, dict.fromkeys(files)),
    ):
        registry.add(wrap(found))
    return registry


def _supervised(found: Found, supervisor: Supervisor, faults: list[str]) -> dict[str, list[Any]]:
    accepted: dict[str, list[Any]] = {kind: [] for kind in KINDS}
    for kind, items in _call_hooks(found.load()).items():
        for item in items:
            try:
                accepted[kind].append(supervise(item, KINDS[kind], supervisor))
            except WsdError as error:
                faults.append(str(error))
    return accepted


def _call_hooks(modules: list[object]) -> dict[str, list[Any]]:
    """Each plugin has its own manager, so that it can't wrap or break another's hooks."""
    manager = pluggy.PluginManager(hooks.PROJECT)
    manager.add_hookspecs(hooks)
    for number, module in enumerate(modules):
        if (wanted := getattr(module, "WSD_API", hooks.API_VERSION)) != hooks.API_VERSION:
            raise WsdError(f"it is written for plugin API {wanted}, not {hooks.API_VERSION}")
        manager.register(module, str(number))
    try:
        manager.check_pending()
    except pluggy.PluginValidationError:
        known = [f"register_{kind}" for kind in KINDS]
        raise unknown("hook", min(set(vars(manager.hook)) - set(known)), known) from None
    return {
        kind: [
            item
            for given in getattr(manager.hook, f"register_{kind}")()
            for item in (islice(given, _MOST_OF_A_KIND) if isinstance(given, Iterable) else [given])
        ]
        for kind in KINDS
    }
