"""The options that choose algorithms and a lexicon, for every command that takes them."""

from __future__ import annotations

from collections.abc import Callable
from functools import wraps
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from wsd_tui.cli.console import warn
from wsd_tui.engine.setup import Setup

if TYPE_CHECKING:
    from wsd_tui.engine.engine import Engine

json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON.")

_OPTIONS = {
    "algorithms": click.option(
        *("-a", "--algorithm", "algorithms"),
        multiple=True,
        metavar="NAME[:OPTION=VALUE,...]",
        help="Run this algorithm. Repeat it for several.",
    ),
    "lexicon": click.option(
        "--lexicon", metavar="NAME|FILE", help="Use another lexicon, or add one: wordnet+FILE."
    ),
    "trained": click.option("--trained", metavar="NAME", help="Use a set made by `wsd train`."),
    "plugins": click.option(
        *("--plugin", "plugins"),
        multiple=True,
        type=click.Path(exists=True, dir_okay=False),
        help="Load a plugin from one Python file.",
    ),
}
Command = Callable[..., Any]


def setup_options(*names: str) -> Callable[[Command], Command]:
    """Adds these options, and passes them as `setup`. They may also come before the command."""

    def decorate(command: Command) -> Command:
        @wraps(command)
        def run(*args: Any, **given: Any) -> Any:
            earlier = click.get_current_context().find_object(Setup) or Setup()
            own = {name: given.pop(name, None) for name in _OPTIONS if name in names}
            files = (*earlier.plugins, *(own.get("plugins") or ()))
            setup = Setup(
                (*earlier.algorithms, *(own.get("algorithms") or ())),
                own.get("lexicon") or earlier.lexicon,
                own.get("trained") or earlier.trained,
                tuple(str(Path(file).absolute()) for file in files),
            )
            return command(*args, setup=setup, **given)

        decorated: Command = run
        for name in reversed(names):
            decorated = _OPTIONS[name](decorated)
        return decorated

    return decorate


engine_options = setup_options(*_OPTIONS)


def open_engine(setup: Setup) -> Engine:
    from wsd_tui.engine.engine import Engine

    engine = Engine.open(setup)
    warn_of_plugins(engine)
    return engine


def warn_of_plugins(engine: Engine) -> None:
    for warning in engine.registry.warnings:
        warn(f"Warning: {warning}")
