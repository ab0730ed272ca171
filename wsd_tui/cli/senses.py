import click

from wsd_tui.cli.console import show, show_json, width
from wsd_tui.cli.options import json_option, open_engine, setup_options
from wsd_tui.core.lexicon import POS_NAMES, Pos
from wsd_tui.engine.setup import Setup
from wsd_tui.render.senses import describe_word, draw_senses


@click.command()
@click.argument("word", nargs=-1, required=True)
@click.option("--pos", type=click.Choice(list(POS_NAMES)), help="Only this part of speech.")
@click.option("--tree", is_flag=True, help="Show every example and hypernym.")
@json_option
@setup_options("lexicon", "trained", "plugins")
def command(
    word: tuple[str, ...], pos: Pos | None, tree: bool, as_json: bool, setup: Setup
) -> None:
    """List the senses of WORD, in any inflection. It may also be a sense's key or name."""
    engine = open_engine(setup)
    senses = describe_word(" ".join(word), engine.lexicon, engine.annotate, pos)
    if as_json:
        show_json(senses)
    else:
        show(draw_senses(senses, width(), tree=tree))
