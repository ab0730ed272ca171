"""`wsd kwic`"""

from __future__ import annotations

from collections.abc import Iterable
from pathlib import Path

import click
from msgspec import structs

from wsd_tui.cli.console import show, show_json, warn, width
from wsd_tui.cli.options import engine_options, json_option, open_engine, warn_of_plugins
from wsd_tui.cli.reading import BadRecords, reading_options, require
from wsd_tui.cli.tag import protect, writing
from wsd_tui.core.errors import WsdError
from wsd_tui.core.lexicon import POS_NAMES, Pos
from wsd_tui.corpora.unlabelled import Layout, Record, read_records
from wsd_tui.engine.setup import Setup
from wsd_tui.mining.concordance import LIMIT, Concordance, Likeness, draw_concordance

_GLOSSARY_SUFFIXES = (".csv", ".tsv", ".json", ".jsonl")


@click.command()
@click.argument("word")
@click.argument("files", nargs=-1, metavar="[FILE...]")
@click.option("--pos", type=click.Choice(list(POS_NAMES)), help="Only this part of speech.")
@click.option(
    *("-n", "--lines"),
    type=click.IntRange(0),
    default=LIMIT,
    show_default=True,
    help="Lines for each sense; 0 lists all.",
)
@click.option("--cluster", is_flag=True, help="Find senses by clustering, with no lexicon.")
@click.option("-k", "--clusters", type=click.IntRange(1, 50), help="Make this many clusters.")
@click.option(
    "--by",
    type=click.Choice(["encoder", "words"]),
    help="Cluster by the shipped encoder (the default), or far faster by shared words.",
)
@click.option("-o", "--output", metavar="FILE", help="Write the clusters as a draft glossary.")
@click.option("--force", is_flag=True, help="Replace that glossary if it exists.")
@json_option
@engine_options
@reading_options
def command(
    word: str,
    files: tuple[str, ...],
    pos: Pos | None,
    lines: int,
    cluster: bool,
    clusters: int | None,
    by: Likeness | None,
    output: str | None,
    force: bool,
    as_json: bool,
    layout: Layout,
    jobs: int,
    setup: Setup,
) -> None:
    """Line up the uses of WORD in SemCor or in your files, grouped by sense."""
    from wsd_tui.engine.stream import Edition
    from wsd_tui.mining.kwic import concordance_of, tagged_concordance

    require(files)
    word, bad, limit = word.encode(errors="replace").decode(), BadRecords(), lines or None
    records, cluster = read_records(files, layout, bad), bool(cluster or clusters or by)
    if output:
        _check_glossary(Path(output), cluster, force)
        protect(files, setup, Path(output))
    if cluster:
        if pos:
            raise WsdError("--cluster reads no tags, so it can't keep to one part of speech.")
        concordance = _cluster(word, records if files else None, clusters, by or "encoder", setup)
        if output:
            _write_glossary(concordance, Path(output))
        groups = (structs.replace(group, lines=group.lines[:limit]) for group in concordance.groups)
        concordance = structs.replace(concordance, groups=tuple(groups))
    elif files:
        edition = Edition.of(setup)
        warn_of_plugins(edition.engine)
        concordance = concordance_of(word, records, edition, pos=pos, limit=limit, jobs=jobs)
    else:
        concordance = tagged_concordance(word, open_engine(setup), pos=pos, limit=limit)
    if as_json:
        show_json(concordance)
    else:
        show(draw_concordance(concordance, width()))
    if bad.count:
        raise click.exceptions.Exit(1)


def _check_glossary(path: Path, cluster: bool, force: bool) -> None:
    if not cluster:
        raise WsdError("--output writes clusters as a glossary, so it needs --cluster.")
    if path.suffix.lower() not in _GLOSSARY_SUFFIXES:
        raise WsdError(f"A glossary's name ends in one of {', '.join(_GLOSSARY_SUFFIXES)}.")
    if path.exists() and not force:
        raise WsdError(f"{path} exists, and may hold your edits. --force replaces it.")


def _cluster(
    word: str, records: Iterable[Record] | None, clusters: int | None, by: Likeness, setup: Setup
) -> Concordance:
    from wsd_tui.mining.clusters import cluster_concordance, corpus_records

    origin = "in SemCor" if records is None else "in your text"
    records = records or corpus_records(open_engine(setup).workshop.examples)
    return cluster_concordance(word, records, clusters=clusters, by=by, limit=None, origin=origin)


def _write_glossary(clusters: Concordance, path: Path) -> None:
    from wsd_tui.mining.draft import draft_glossary

    with writing(path) as file:
        file.write(draft_glossary(clusters, path.suffix.lower()).encode())
    warn(f"Wrote {path}. Edit its definitions, then load it with --lexicon.")
