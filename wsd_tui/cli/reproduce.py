import click

from wsd_tui.cli.console import show, show_json, width
from wsd_tui.cli.options import json_option, open_engine
from wsd_tui.engine.setup import Setup
from wsd_tui.render.lines import table


@click.command()
@click.argument("name", required=False)
@click.argument("path", default="", required=False)
@click.option("--seed", default=0, type=click.IntRange(0), help="Seeds the folds and samples.")
@click.option(
    "--limit", type=click.IntRange(1), help="For a quick look, test only so many targets."
)
@json_option
def command(name: str | None, path: str, seed: int, limit: int | None, as_json: bool) -> None:
    """Repeat one of the papers' experiments. With no NAME, list them.

    PATH is the data, for an experiment whose corpus can't be fetched.
    """
    from wsd_tui.evaluation.reproductions import EXPERIMENTS, Run, find, reproduce
    from wsd_tui.evaluation.tables import draw_table

    if name is None:
        rows = [[f"{n} PATH" if e.data else n, e.description] for n, e in EXPERIMENTS.items()]
        show_json(list(EXPERIMENTS)) if as_json else show(table(rows, width(), header=False))
        return
    find(name, path)  # A mistake is reported before any download.
    tables = reproduce(name, Run(open_engine(Setup()), path, seed, limit))
    if as_json:
        show_json(list(tables))
    else:
        for number, each in enumerate(tables):
            show([*([[]] if number else []), *draw_table(each, width())])
