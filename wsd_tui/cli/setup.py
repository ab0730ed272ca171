"""`wsd setup`"""

from contextlib import suppress

import click

from wsd_tui.cli.console import warn
from wsd_tui.cli.options import engine_options, open_engine
from wsd_tui.core.errors import WsdError
from wsd_tui.core.progress import report
from wsd_tui.engine.setup import Setup
from wsd_tui.storage.folders import cache_folder

SAMPLE = "The boat drifted slowly to the muddy bank of the river."


@click.command()
@click.option("--from", "source", metavar="nltk|conda|DIR", help="Use this source and no other.")
@click.option("--all", "everything", is_flag=True, help="Get every corpus, for use offline.")
@engine_options
def command(source: str | None, everything: bool, setup: Setup) -> None:
    """Fetch and compile the data now, and repair any that is damaged."""
    from wsd_tui.corpora.catalogue import CORPORA, ESSENTIAL
    from wsd_tui.corpora.fetch import fetch
    from wsd_tui.corpora.shelf import installed
    from wsd_tui.storage.cache import damaged_tables, unsaved

    names = [name for name in CORPORA if everything or name in ESSENTIAL or installed(name)]
    fetch(names, source, repair=True)
    for path in damaged_tables():
        with suppress(OSError):
            path.unlink()
    unsaved.clear()
    engine = open_engine(setup)
    choices = [choice for choice in engine.choices if not choice.algorithm.remote]
    for done, choice in enumerate(choices):
        report("Preparing the algorithms", done, len(choices))
        engine.prepare(choice)
    # Some tables are first needed by an answer, and only an answer shows a failure.
    document, failed = engine.workshop.parse(SAMPLE), False
    for choice in choices:
        decisions = engine.decide(choice, document, range(len(document.targets)))
        if errors := [each.reason for each in decisions if each.status == "error"]:
            warn(f"Error: {choice.label} does not work: {errors[0]}")
            failed = True
    report("")
    for path, cause in unsaved.items():
        variable = "WSD_CACHE" if path.is_relative_to(cache_folder()) else "WSD_HOME"
        raise WsdError(f"{path} could not be saved ({cause}). Set {variable} to another folder.")
    if failed:
        raise click.exceptions.Exit(1)
    warn(f"Ready. The data is in {cache_folder()}")
