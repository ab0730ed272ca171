"""All that the plugins registered."""

from collections.abc import Iterable
from dataclasses import dataclass, field

import pluggy

from wsd_tui.core.algorithm import Algorithm
from wsd_tui.core.errors import unknown
from wsd_tui.core.extensions import Annotator, LexiconProvider
from wsd_tui.plugins import builtin, hooks


@dataclass
class Registry:
    algorithms: dict[str, Algorithm] = field(default_factory=dict)
    lexicons: dict[str, LexiconProvider] = field(default_factory=dict)
    annotators: dict[str, Annotator] = field(default_factory=dict)
    warnings: list[str] = field(default_factory=list)  # each names the plugin at fault

    def algorithm(self, name: str) -> Algorithm:
        if name not in self.algorithms:
            raise unknown("algorithm", name, self.algorithms)
        return self.algorithms[name]


def load_registry(files: Iterable[str] = ()) -> Registry:
    """The built-ins, the installed plugins, and these single-file plugins."""
    manager = pluggy.PluginManager(hooks.PROJECT)
    manager.add_hookspecs(hooks)
    manager.register(builtin)
    return Registry(
        {item.name: item for items in manager.hook.register_algorithms() for item in items},
        {item.name: item for items in manager.hook.register_lexicons() for item in items},
    )
