"""What ships with the product, registered as any plugin is."""

from collections.abc import Iterable

from wsd_tui.algorithms import declared_algorithms
from wsd_tui.core.algorithm import Algorithm
from wsd_tui.core.extensions import LexiconProvider
from wsd_tui.lexicons.providers import PROVIDERS
from wsd_tui.plugins.hooks import hookimpl


@hookimpl
def register_algorithms() -> Iterable[Algorithm]:
    return declared_algorithms()


@hookimpl
def register_lexicons() -> Iterable[LexiconProvider]:
    return PROVIDERS
