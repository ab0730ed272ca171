"""`wsd tag`"""

from __future__ import annotations

import os
import signal
import stat
import sys
import threading
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from importlib import import_module
from itertools import chain
from pathlib import Path
from typing import IO, TYPE_CHECKING, Any, BinaryIO

import click

from wsd_tui.cli.console import warn
from wsd_tui.cli.options import engine_options, warn_of_plugins
from wsd_tui.cli.reading import BadRecords, reading_options, require
from wsd_tui.core.errors import WsdError
from wsd_tui.core.progress import report
from wsd_tui.corpora.files import STANDARD_INPUT, File, name_of
from wsd_tui.corpora.inputs import files_in
from wsd_tui.corpora.unlabelled import Layout, read_records
from wsd_tui.engine.setup import Setup
from wsd_tui.storage.atomic import replacing

if TYPE_CHECKING:
    from wsd_tui.mining.tagging import Output

_FORMATS = ("jsonl", "tsv", "key", "conllu")


@click.command()
@click.argument("files", nargs=-1, metavar="FILE...")
@engine_options
@click.option(
    "--format",
    type=click.Choice(_FORMATS, case_sensitive=False),
    help="By default the output's suffix; conllu for CoNLL-U input; or else jsonl.",
)
@click.option("-o", "--output", metavar="FILE", help="Write here, once the run is complete.")
@click.option("--explain", is_flag=True, help="Add each algorithm's scores and evidence (jsonl).")
@reading_options
@click.option("--dask", metavar="ADDRESS", help="Work on the Dask cluster with this scheduler.")
def command(
    files: tuple[str, ...],
    format: str | None,
    output: str | None,
    explain: bool,
    dask: str | None,
    layout: Layout,
    jobs: int,
    setup: Setup,
) -> None:
    """Tag every word in files, folders or standard input (-) with its sense.

    Reads plain text, JSON Lines, CSV, TSV, CoNLL-U and Raganato XML.
    """
    from wsd_tui.engine.stream import Edition
    from wsd_tui.mining.formats import FORMATS
    from wsd_tui.mining.tagging import tag_records

    if not files and sys.stdin.isatty():
        raise WsdError("Name a file or a folder to tag, or - for standard input.")
    files, path = files or (STANDARD_INPUT,), None if output in (None, "-") else Path(str(output))
    require(files)
    protect(files, setup, path)
    format = format or _default_format(files, layout, path)
    if explain and format != "jsonl":
        raise WsdError(f"The {format} format has no place for evidence. Add --format jsonl.")
    edition, bad = Edition.of(setup), BadRecords()
    warn_of_plugins(edition.engine)
    with ExitStack() as stack:
        if dask:
            jobs = -1
            _join_cluster(dask, stack)
        stream = stack.enter_context(writing(path))
        records = read_records(files, layout, bad)
        outputs = tag_records(records, edition, format, explain=explain, jobs=jobs)
        stack.callback(outputs.close)
        first = next(outputs, None)
        if first is None and bad.count:  # An earlier result is worth more than an empty file.
            raise click.exceptions.Exit(1)
        stream.write(FORMATS[format].header.encode())
        totals, failed = _write(chain([first], outputs) if first else (), stream)
    report("")
    _summarise(totals, failed, bad.count, path)
    if bad.count or failed:
        raise click.exceptions.Exit(1)


def protect(files: Iterable[str], setup: Setup, output: Path | None) -> None:
    """Refuse to write to a file that is also read, under whatever name or link."""
    written = _status(output or sys.stdout)
    if not (written and stat.S_ISREG(written.st_mode)):
        return
    lexicons = {setup.lexicon, setup.lexicon.partition("+")[2], *setup.lexicon.split("+")}
    for file in chain(files_in(files, lambda _: None), setup.plugins, lexicons):
        read = _status(sys.stdin if file == STANDARD_INPUT else file)
        if read and os.path.samestat(read, written):
            raise WsdError(f"{name_of(file)} is both an input and the output. Write elsewhere.")


@contextmanager
def writing(path: Path | None) -> Iterator[BinaryIO]:
    if path is None:
        yield sys.stdout.buffer
    elif path.exists() and not path.is_file():  # A device or a pipe is not to be replaced.
        with path.open("wb") as stream:
            yield stream
    else:
        if path.exists():  # On Windows a spreadsheet may have it open. Say so before the work.
            path.open("ab").close()
        with _interruptible(), replacing(path) as file:
            yield file


def _status(file: File | IO[Any]) -> os.stat_result | None:
    with suppress(OSError, ValueError):
        return Path(file).stat() if isinstance(file, str | Path) else os.fstat(file.fileno())
    return None


@contextmanager
def _interruptible() -> Iterator[None]:
    """Lets `kill`, or closing the terminal, tidy up as Ctrl+C does."""
    main = threading.current_thread() is threading.main_thread()
    with ExitStack() as stack:
        for number in (signal.SIGTERM, getattr(signal, "SIGHUP", None)):
            if main and number and signal.getsignal(number) == signal.SIG_DFL:  # not under nohup
                signal.signal(number, signal.default_int_handler)
                stack.callback(signal.signal, number, signal.SIG_DFL)
        yield


def _default_format(files: Iterable[str], layout: Layout, output: Path | None) -> str:
    suffixes = output.name.lower().split(".")[1:] if output else []
    if named := [suffix for suffix in suffixes if suffix in _FORMATS]:
        return named[-1]  # also as in answers.key.txt
    kinds = (layout.kind_of(file) for file in files_in(files, lambda _: None))
    return "conllu" if all(kind == "conllu" for kind in kinds) else "jsonl"


def _join_cluster(address: str, stack: ExitStack) -> None:
    from joblib import parallel_config

    try:
        distributed = import_module("distributed")
    except ImportError:
        raise WsdError("--dask needs Dask: pip install 'dask[distributed]'") from None
    try:
        stack.enter_context(distributed.Client(address, timeout=10))
    except (OSError, ValueError) as error:
        raise WsdError(f"There is no Dask scheduler at {address}: {error}") from None
    stack.enter_context(parallel_config(backend="dask"))


def _write(outputs: Iterable[Output], stream: BinaryIO) -> tuple[Counter[str], Counter[str]]:
    """The totals, and the number of targets on which each algorithm failed."""
    totals, failed, on_screen = Counter[str](), Counter[str](), stream.isatty()
    for output in outputs:
        stream.write(output.text.encode(errors="replace"))
        stream.flush()
        totals.update(
            documents=1, words=output.words, fallbacks=output.fallbacks, unknown=output.unknown
        )
        for failure in output.failures:
            if failure.algorithm not in failed:
                place = f"{output.source}, line {output.line}"
                warn(f"Error: {place}: {failure.algorithm} failed: {failure.message}")
            failed[failure.algorithm] += failure.targets
        if not on_screen:
            report("Documents tagged:", totals["documents"])
    return totals, failed


def _summarise(totals: Counter[str], failed: Counter[str], bad: int, path: Path | None) -> None:
    troubles = [f"not in the lexicon: {totals['unknown']:,}"] * bool(totals["unknown"])
    troubles += [f"errors from {name}: {count:,}" for name, count in failed.items()]
    troubles += [f"bad records: {bad:,}"] * bool(bad)
    if path or troubles:
        counts = [f"{name}: {totals[name]:,}" for name in ("documents", "words", "fallbacks")]
        warn(f"{f'Wrote {path}' if path else 'Done'} ({'; '.join(counts + troubles)})")
