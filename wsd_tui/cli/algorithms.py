import click

from wsd_tui.cli.console import show, show_json, warn, width
from wsd_tui.cli.options import json_option, setup_options
from wsd_tui.engine.setup import Setup
from wsd_tui.render.algorithms import Listing, draw_algorithm, draw_algorithms


@click.command()
@click.argument("name", required=False)
@json_option
@setup_options("plugins")
def command(name: str | None, as_json: bool, setup: Setup) -> None:
    """List the algorithms with their accuracy, or show the options of the one called NAME."""
    from wsd_tui.plugins.registry import load_registry

    registry = load_registry(setup.plugins)
    for warning in registry.warnings:
        warn(f"Warning: {warning}")
    algorithms = [registry.algorithm(name.lower())] if name else registry.algorithms.values()
    listings = [Listing.of(algorithm) for algorithm in algorithms]
    if as_json:
        show_json(listings)
    else:
        show(draw_algorithm(listings[0], width()) if name else draw_algorithms(listings, width()))
