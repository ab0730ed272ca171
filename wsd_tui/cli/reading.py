"""The options that say how to read a user's documents, for the commands that take them."""

from __future__ import annotations

import os
from collections.abc import Iterable
from functools import wraps
from typing import Any

import click

from wsd_tui.cli.console import warn
from wsd_tui.cli.options import Command
from wsd_tui.core.errors import FormatError
from wsd_tui.corpora.files import STANDARD_INPUT
from wsd_tui.corpora.unlabelled import Layout

_KINDS = {kind: kind for kind in ("text", "jsonl", "conllu", "raganato")}
_KINDS |= {"csv": "table", "tsv": "table"}
_OPTIONS = (
    click.option(
        "--input-format",
        type=click.Choice(list(_KINDS), case_sensitive=False),
        help="By default, each file's suffix tells.",
    ),
    click.option(
        "--split",
        type=click.Choice(["paragraph", "line", "file"]),
        default="paragraph",
        show_default=True,
        help="What makes a document in plain text.",
    ),
    click.option("--column", metavar="NAME", help="The column or JSON field of the text."),
    click.option("--id-column", metavar="NAME", help="The column or JSON field of the id."),
    click.option("--encoding", help="By default UTF-8, UTF-16 or Windows-1252, as fits."),
    click.option(
        *("-j", "--jobs"),
        type=click.IntRange(-1, 1024),
        metavar="N",
        help="Work in N processes; 0 uses every core.",
    ),
)


def reading_options(command: Command) -> Command:
    """Adds the options, and passes them as `layout` and joblib's `jobs`."""

    @wraps(command)
    def run(*args: Any, input_format: str | None, jobs: int | None, **given: Any) -> Any:
        own = {name: given.pop(name) for name in ("split", "column", "id_column", "encoding")}
        own["kind"] = input_format and _KINDS[input_format]
        jobs = 1 if jobs is None else jobs or -1
        return command(*args, layout=Layout(**own), jobs=jobs, **given)

    decorated: Command = run
    for option in reversed(_OPTIONS):
        decorated = option(decorated)
    return decorated


def require(files: Iterable[str]) -> None:
    """A mistyped name is better reported now than an hour into the run."""
    for file in files:
        if file != STANDARD_INPUT:
            os.stat(file)  # noqa: PTH116  Path("") would pass for the current folder.


class BadRecords:
    """Reports each as it is met, and lets the run go on."""

    count = 0

    def __call__(self, error: FormatError) -> None:
        self.count += 1
        warn(f"Error: {error}")
