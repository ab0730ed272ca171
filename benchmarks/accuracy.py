"""Measures every algorithm on Raganato's ALL, and prints a Markdown table.

    python benchmarks/accuracy.py PATH/ALL.data.xml [-a NAME]...

On ALL it also records each F1 in the file that `wsd algorithms` and the verdict's order come from.
On other data, such as semeval2007.data.xml, it only prints.
"""

import json
from collections.abc import Iterator
from pathlib import Path

import click

from wsd_tui.algorithms import ACCURACY_FILE
from wsd_tui.cli.console import showing_progress, warn
from wsd_tui.core.algorithm import Algorithm
from wsd_tui.core.errors import WsdError
from wsd_tui.core.lexicon import POS_NAMES
from wsd_tui.corpora.datasets import open_dataset
from wsd_tui.corpora.passages import Dataset
from wsd_tui.engine.engine import Engine
from wsd_tui.engine.setup import Setup
from wsd_tui.evaluation import Row, evaluate
from wsd_tui.storage.atomic import replacing

TARGETS_IN_ALL = 7253
COLUMNS = ("Algorithm", "F1", "95% interval", *(f"{name.title()}s" for name in POS_NAMES.values()))
COLUMNS += ("Precision alone", "Coverage alone", "Prior off", "Prior on")


@click.command(help=__doc__)
@click.argument("data", type=click.Path(exists=True, path_type=Path))
@click.option("-a", "--algorithm", "names", multiple=True, help="Measure only this one.")
@click.option("--write/--no-write", default=True, help="Whether to record the scores.")
def main(data: Path, names: tuple[str, ...], write: bool) -> None:
    failed = False
    with showing_progress():
        engine = Engine.open(Setup(names))
        dataset = open_dataset(
            str(data / "ALL.data.xml" if data.is_dir() else data), engine.lexicon
        )
        is_all = dataset.name == "ALL" and len(dataset.instances) == TARGETS_IN_ALL
        click.echo(f"| {' | '.join(COLUMNS)} |\n|---|{'--:|' * (len(COLUMNS) - 1)}")
        for choice in engine.choices:
            row = measure(engine, dataset, choice.spec)
            priors = prior_scores(engine, dataset, choice.algorithm, row)
            click.echo(f"| {' | '.join(cells(row, priors))} |")
            for message, count in row.error_messages.items():
                warn(f"Error: {message} (on {count:,} targets)")
                failed = True
            if write and is_all and not (row.errors or choice.changed):
                record(row)
    raise SystemExit(failed)


def measure(engine: Engine, dataset: Dataset, spec: str) -> Row:
    [report] = evaluate(dataset, spec, engine=engine)
    return report.rows[0]


def prior_scores(engine: Engine, dataset: Dataset, algorithm: Algorithm, row: Row) -> list[str]:
    """F1 with the option `prior` off and on, for the knowledge-based methods that have it."""
    default = {option.name: option.default for option in algorithm.options}.get("prior")
    if (
        not isinstance(default, bool)
        or algorithm.needs == ("examples",)
        or row.spec != algorithm.name
    ):
        return ["", ""]
    other = measure(engine, dataset, f"{algorithm.name}:prior={not default}")
    pair = (other, row) if default else (row, other)
    return ["failed" if each.errors else f"{each.f1:.1f}" for each in pair]


def cells(row: Row, priors: list[str]) -> Iterator[str]:
    yield from (f"`{row.spec}`", f"{row.f1:.1f}", "{:.1f}–{:.1f}".format(*row.interval))
    yield from (f"{row.by_pos[pos].f1:.1f}" if pos in row.by_pos else "" for pos in POS_NAMES)
    yield from (f"{row.without_fallback.precision:.1f}", f"{row.without_fallback.coverage:.1f}")
    yield from priors


def record(row: Row) -> None:
    """At once, so that an interrupted run keeps what it has measured."""
    scores = json.loads(ACCURACY_FILE.read_bytes()) | {row.algorithm: round(row.f1, 1)}
    with replacing(ACCURACY_FILE) as file:
        file.write(json.dumps(scores, indent=2, sort_keys=True).encode() + b"\n")


if __name__ == "__main__":
    try:
        main()
    except WsdError as error:
        raise SystemExit(f"Error: {error}") from None
