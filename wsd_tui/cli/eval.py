from typing import Any

import click
from msgspec import structs

from wsd_tui.cli.console import show, show_json, warn, width
from wsd_tui.cli.options import engine_options, json_option, open_engine
from wsd_tui.core.lexicon import POS_NAMES
from wsd_tui.engine.setup import Setup

_VERDICT = "verdict"


@click.command()
@click.argument("data", nargs=-1, required=True)
@engine_options
@click.option("--all", "everything", is_flag=True, help="Test the verdict and every algorithm.")
@click.option("--gold", metavar="KEY", help="The key file, if it is not beside the data.")
@click.option("--answers", metavar="KEY", multiple=True, help="Score a ready answer file.")
@click.option("--raw", is_flag=True, help="Ignore the corpus's lemmas and parts of speech.")
@click.option("--folds", type=int, metavar="N", help="Cross-validate in N folds, or 0 for none.")
@click.option("--seed", default=0, metavar="N", help="Seeds the folds, samples and intervals.")
@click.option("--label-map", metavar="FILE", help="A JSON object from own labels to sense keys.")
@click.option("--word", "words", metavar="LEMMA", multiple=True, help="Test only this word.")
@click.option("--pos", type=click.Choice(list(POS_NAMES)), help="Test only this part of speech.")
@click.option("--limit", type=int, metavar="N", help="Test only a sample of N targets.")
@click.option("--confusion", is_flag=True, help="Show each word's confusion matrix.")
@click.option("--mistakes", default=0, metavar="N", help="List up to N mistakes to explain.")
@click.option("--curve", is_flag=True, help="Draw learning curves.")
@click.option(
    "--size", "sizes", type=int, multiple=True, help="A curve's number of training texts."
)
@click.option("--encoding", metavar="NAME", help="The files' encoding, if it is misread.")
@json_option
def command(
    data: tuple[str, ...],
    setup: Setup,
    everything: bool,
    confusion: bool,
    as_json: bool,
    **plan: Any,
) -> None:
    """Score the verdict, or some algorithms, on labelled text.

    DATA is Raganato XML, a Senseval-2 lexical sample, your own CSV, TSV or JSON Lines, a folder of
    these, or a name: semcor, senseval, line, interest, hard or serve. Lexical samples, files with
    their own labels and semcor are cross-validated in 10 folds.
    """
    from wsd_tui.evaluation import evaluate
    from wsd_tui.evaluation.tables import draw_reports

    specs = list(setup.algorithms)
    named = tuple(spec for spec in specs if spec != _VERDICT)
    engine = open_engine(structs.replace(setup, algorithms=named)).using(())
    if everything:
        specs += [_VERDICT, *(choice.spec for choice in engine.choices)]
    reports = evaluate(data, specs, engine=engine, **plan)
    if as_json:
        show_json([row for report in reports for row in report.rows])
        for note in dict.fromkeys(
            n for report in reports for row in report.rows for n in row.notes
        ):
            warn(f"Note: {note}")
    else:
        show(draw_reports(reports, width(), confusion=confusion))
    for row in reports[-1].rows:
        for message, count in list(row.error_messages.items())[:3]:
            warn(f"Error: {message} (on {count:,} of {row.targets:,} targets)")
    if any(row.errors for row in reports[-1].rows):
        raise click.exceptions.Exit(1)
