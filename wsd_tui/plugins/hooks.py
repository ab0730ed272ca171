"""The hooks. A plugin implements any of them and marks each with `@hookimpl`."""

from collections.abc import Iterable

import pluggy

from wsd_tui.core.algorithm import Algorithm
from wsd_tui.core.extensions import Annotator, LexiconProvider

PROJECT = "wsd_tui"  # also the entry-point group
API_VERSION = 1  # raised only by a change that breaks existing plugins
hookspec = pluggy.HookspecMarker(PROJECT)
hookimpl = pluggy.HookimplMarker(PROJECT)


@hookspec
def register_algorithms() -> Iterable[Algorithm]:
    """Declare disambiguators."""
    return ()


@hookspec
def register_lexicons() -> Iterable[LexiconProvider]:
    """Declare sense inventories."""
    return ()


@hookspec
def register_annotators() -> Iterable[Annotator]:
    """Declare extra lines for senses."""
    return ()
