from __future__ import annotations

from typing import TYPE_CHECKING

import click

from wsd_tui.cli.console import show, show_json, warn, width
from wsd_tui.cli.options import json_option, open_engine, setup_options
from wsd_tui.core.errors import WsdError
from wsd_tui.engine.setup import Setup
from wsd_tui.render.lines import Line, line, muted, strong, table, wrap

if TYPE_CHECKING:
    from wsd_tui.engine.trained_sets import TrainedSet

_MOST_SENSES_SHOWN = 20


@click.command()
@click.argument("corpus", nargs=-1)
@click.option("--name", metavar="NAME", help="What to call the set.")
@click.option("--replace", is_flag=True, help="Overwrite a set of the same name.")
@click.option("--list", "listing", is_flag=True, help="List the trained sets.")
@click.option("--remove", metavar="NAME", help="Delete a trained set.")
@click.option("--gold", metavar="KEY", help="The key file, if it is not beside the corpus.")
@click.option("--encoding", metavar="NAME", help="The files' encoding, if it is misread.")
@json_option
@setup_options("lexicon", "plugins")
def command(
    corpus: tuple[str, ...],
    name: str | None,
    replace: bool,
    listing: bool,
    remove: str | None,
    gold: str | None,
    encoding: str | None,
    as_json: bool,
    setup: Setup,
) -> None:
    """Keep labelled examples, for the supervised algorithms to learn from with --trained NAME.

    CORPUS is anything that `wsd eval` reads. The simplest is a CSV file with the columns `text`
    and `label`, and one *word* marked in each text. Labels are sense keys, or your own.
    """
    from wsd_tui.corpora.datasets import expand, open_dataset
    from wsd_tui.engine import trained_sets

    if bool(corpus or name) + listing + bool(remove) != 1 or bool(corpus) != bool(name):
        raise WsdError("Give CORPUS with --name NAME, or --list, or --remove NAME.")
    if remove:
        trained_sets.remove(remove)
        show([line(f"Removed the set '{remove}'.")])
    elif name:
        trained_sets.check_free(name, replace=replace)
        files = [file for each in corpus for file in expand(each)]
        lexicon = open_engine(Setup(lexicon=setup.lexicon, plugins=setup.plugins)).lexicon
        datasets = (open_dataset(file, lexicon, gold, encoding) for file in files)
        kept, notes = trained_sets.train(name, datasets, lexicon, replace=replace)
        for note in notes:
            warn(f"Note: {note}")
        show_json(kept) if as_json else show(_draw_set(kept))
    else:
        sets = trained_sets.readable(lambda error: warn(f"Warning: {error}"))
        show_json(sets) if as_json else show(_draw_sets(sets))


def _draw_set(kept: TrainedSet) -> list[Line]:
    counts = [[key, f"{count:,}"] for key, count in kept.counts.items()]
    summary = f": {kept.examples:,} examples, {len(counts):,} senses, {len(kept.words):,} words"
    lines = [line("Kept ", strong(kept.name), summary.replace(" 1 words", " 1 word"))]
    if len(counts) <= _MOST_SENSES_SHOWN:
        lines += [[], *table([["sense", "examples"], *counts], width(), right=[1])]
    return [*lines, [], *wrap(muted(f"Use it with --trained {kept.name}."), width())]


def _draw_sets(sets: list[TrainedSet]) -> list[Line]:
    if not sets:
        return [line("There are no trained sets. Make one with `wsd train CORPUS --name NAME`.")]
    rows = [[s.name, f"{s.examples:,}", s.created[:10], ", ".join(s.words[:50])] for s in sets]
    return table([["name", "examples", "made", "words"], *rows], width(), right=[1])
