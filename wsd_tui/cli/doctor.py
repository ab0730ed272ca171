"""`wsd doctor`. To add a check, write a generator of findings and list it in `command`."""

import base64
import hashlib
import os
import platform
import shutil
from collections.abc import Iterator
from pathlib import Path
from typing import Literal

import click
from msgspec import Struct

from wsd_tui import __version__
from wsd_tui.cli.console import show, show_json, width
from wsd_tui.cli.options import json_option, setup_options
from wsd_tui.cli.setup import SAMPLE
from wsd_tui.core.errors import describe
from wsd_tui.engine.setup import Setup
from wsd_tui.render.lines import Line, Piece, fit, line, muted, wrap
from wsd_tui.storage.folders import cache_folder, data_folder, settings_folder

Level = Literal["ok", "note", "problem"]

_MARKS = {"ok": Piece("✓", "good"), "note": muted("·"), "problem": Piece("✗", "bad")}
_ROOM_TO_SET_UP, _ROOM_TO_WORK = 500 * 10**6, 20 * 10**6
_REINSTALL = "Reinstall wsd-tui."


class Finding(Struct, frozen=True):
    level: Level
    subject: str
    detail: str
    fix: str = ""


@click.command()
@json_option
@setup_options("plugins")
def command(as_json: bool, setup: Setup) -> None:
    """Check the installation, and say how to fix what is wrong. Downloads nothing."""
    data = [*_corpora(), *_tables()]
    ready = all(finding.level != "problem" for finding in data)
    findings = [*_versions(), *_folders(ready), *data, *_weights(ready), *_plugins(setup)]
    if as_json:
        show_json(findings)
    else:
        show(each for finding in findings for each in _draw(finding))
    if any(finding.level == "problem" for finding in findings):
        raise click.exceptions.Exit(1)


def _draw(finding: Finding) -> list[Line]:
    label = line(_MARKS[finding.level], " ", fit(finding.subject, 11))
    fix = wrap(Piece(finding.fix, "accent"), width(), " " * 13 + "→ ") if finding.fix else []
    return wrap(finding.detail, width(), label) + fix


def _versions() -> Iterator[Finding]:
    python = f"Python {platform.python_version()} on {platform.system()}"
    yield Finding("ok", "version", f"wsd-tui {__version__}, {python}")


def _folders(ready: bool) -> Iterator[Finding]:
    folders = [("cache", cache_folder(), "WSD_CACHE"), ("your data", data_folder(), "WSD_HOME")]
    if settings_folder() != data_folder():
        folders.append(("settings", settings_folder(), "WSD_HOME"))
    for subject, folder, variable in folders:
        existing = next(each for each in (folder, *folder.parents) if os.path.exists(each))  # noqa: PTH110
        move = f"Set {variable} to a folder that you can write to."
        shared = subject == "cache" and ready
        if not existing.is_dir():
            yield Finding("problem", subject, f"{existing} is a file, not a folder", move)
        elif not os.access(existing, os.W_OK | os.X_OK):
            level: Level = "note" if shared else "problem"
            yield Finding(level, subject, f"{folder} is read-only", "" if shared else move)
        else:
            free = shutil.disk_usage(existing).free
            needed = _ROOM_TO_SET_UP if subject == "cache" and not ready else _ROOM_TO_WORK
            fix = f"Free {needed // 10**6} MB, or set {variable}." if free < needed else ""
            detail = f"{folder} ({free / 1e9:,.2f} GB free)"
            yield Finding("problem" if fix else "ok", subject, detail, fix)


def _corpora() -> Iterator[Finding]:
    from wsd_tui.corpora import shelf
    from wsd_tui.corpora.catalogue import CORPORA, ESSENTIAL

    damage = {name: shelf.damage(name) for name in CORPORA if shelf.installed(name)}
    if sound := [name for name, fault in damage.items() if not fault]:
        yield Finding("ok", "corpora", ", ".join(sound))
    for name, fault in damage.items():
        if fault:
            yield Finding("problem", "corpora", f"{name} is damaged: {fault}", "Run `wsd setup`.")
    if needed := [name for name in ESSENTIAL if name not in damage]:
        yield Finding("problem", "corpora", f"missing: {', '.join(needed)}", "Run `wsd setup`.")
    optional = [name for name in CORPORA if name not in damage and name not in ESSENTIAL]
    if optional:
        detail = ", ".join(f"{name} ({CORPORA[name].use})" for name in optional)
        fix = "To work offline, run `wsd setup --all`."
        yield Finding("note", "corpora", f"fetched when first needed: {detail}", fix)
    if shelf.abandoned():
        detail = f"an interrupted download is in {shelf.fetching_folder()}"
        yield Finding("note", "corpora", detail, "`wsd setup` deletes it.")


def _tables() -> Iterator[Finding]:
    from wsd_tui.storage.cache import damaged_tables, table_files

    files, damaged = table_files(), damaged_tables()
    for path in damaged:
        yield Finding("problem", "compiled", f"{path} is damaged", "Run `wsd setup`.")
    if not files:
        yield Finding("problem", "compiled", "nothing is compiled yet", "Run `wsd setup`.")
    elif not damaged:
        size = sum(path.stat().st_size for path in files) / 1e6
        yield Finding("ok", "compiled", f"{len(files)} files, {size:,.0f} MB, checksums match")


def _weights(ready: bool) -> Iterator[Finding]:
    if altered := list(_altered_files()):
        yield Finding("problem", "weights", f"missing or changed: {', '.join(altered)}", _REINSTALL)
    elif ready:
        yield from _try_models()
    else:
        yield Finding("note", "weights", "not tried until the data is ready")


def _altered_files() -> Iterator[str]:
    """The package's data files, against the sums that its installer recorded."""
    from importlib.metadata import distributions

    for distribution in distributions(name="wsd-tui"):
        for file in distribution.files or ():
            if file.parts[0] == "wsd_tui" and file.suffix != ".py" and file.hash:
                path = Path(file.locate())
                digest = hashlib.new(file.hash.mode, path.read_bytes() if path.is_file() else b"")
                if (
                    base64.urlsafe_b64encode(digest.digest()).decode().rstrip("=")
                    != file.hash.value
                ):
                    yield str(file)


def _try_models() -> Iterator[Finding]:
    from wsd_tui.engine.engine import Engine

    engine = Engine.open(Setup())
    try:
        document = engine.workshop.parse(SAMPLE)
    except Exception as error:
        yield Finding("problem", "weights", f"the tagger fails: {describe(error)}", _REINSTALL)
        return
    working = ["the tagger"]
    for choice in engine.choices:
        if choice.algorithm.pretrained_on:
            decision = engine.decide(choice, document)[0]
            if decision.status == "error":
                detail = f"{choice.label} fails: {decision.reason}"
                yield Finding("problem", "weights", detail, _REINSTALL)
            else:
                working.append(choice.label)
    yield Finding("ok", "weights", f"working: {', '.join(working)}")


def _plugins(setup: Setup) -> Iterator[Finding]:
    from wsd_tui.plugins.registry import load_registry

    registry = load_registry(setup.plugins)
    for warning in registry.warnings:
        fix = "Update the plugin, or remove it with `wsd plugins uninstall NAME`."
        yield Finding("problem", "plugins", warning, fix)
    if not registry.warnings:
        yield Finding("ok", "plugins", f"no load errors; {len(registry.algorithms)} algorithms")
