"""Finds plugins without importing them."""

import os
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from importlib import metadata
from pathlib import Path
from types import ModuleType
from urllib.parse import unquote, urlsplit
from zlib import crc32

import msgspec
from msgspec import Struct

from wsd_tui.plugins.hooks import PROJECT

HOST = "wsd-tui"
SKIP_VARIABLE = "WSD_NO_PLUGINS"


class Found(Struct, frozen=True):
    name: str
    version: str
    origin: str
    load: Callable[[], list[object]]  # imports the modules that hold its hooks


def installed_plugins() -> Iterator[Found]:
    return map(_from_distribution, plugin_distributions().values())


def plugin_distributions() -> dict[str, metadata.Distribution]:
    """Those with an entry point in our group, by name and in that order."""
    found: dict[str, metadata.Distribution] = {}
    for distribution in distributions():
        # Reading only this file of each distribution keeps start-up quick, whatever is installed.
        declared = f"[{PROJECT}]" in (distribution.read_text("entry_points.txt") or "")
        if declared and (name := name_of(distribution)):
            found.setdefault(name, distribution)
    return dict(sorted(found.items()))


def distributions() -> Iterator[metadata.Distribution]:
    """All that are installed. Python may put the current folder on the path, unasked."""
    here = ("", os.path.realpath("."))
    path = [entry for n, entry in enumerate(sys.path) if entry and (n or entry not in here)]
    return iter(metadata.distributions(path=path))


def name_of(distribution: metadata.Distribution) -> str | None:
    """None for what an interrupted installer left behind, where `.name` fails or gives None."""
    with suppress(FileNotFoundError, KeyError, TypeError):
        return normal_name(distribution.name) if distribution.name else None
    return None


def normal_name(name: str) -> str:
    return "-".join(filter(None, name.lower().replace("_", "-").replace(".", "-").split("-")))


def find_name(given: str, names: Iterable[str]) -> str | None:
    """The plugin meant by its name, by that without `wsd-`, or by its folder."""
    known = {normal_name(name): name for name in names}
    spellings = map(normal_name, (given, f"wsd-{given}", Path(given).absolute().name))
    return next((known[spelling] for spelling in spellings if spelling in known), None)


def file_plugin(file: str) -> Found:
    path = Path(file).absolute()

    def load() -> list[object]:
        # The name can't shadow a real module, even if the file is called `json.py`.
        module = ModuleType(f"wsd_plugin_{crc32(os.fsencode(path)):x}")
        module.__file__ = str(path)
        sys.modules[module.__name__] = module
        # Cached bytecode goes by size and whole seconds, and so can miss a quick edit.
        exec(compile(path.read_bytes(), path, "exec"), vars(module))
        return [module]

    return Found(path.name, _checksum(path), str(path), load)


def _checksum(path: Path) -> str:
    try:
        return f"{crc32(path.read_bytes()):08x}"
    except OSError:
        return ""  # Loading it will say why.


def _from_distribution(distribution: metadata.Distribution) -> Found:
    def load_entry_points() -> list[object]:
        return [point.load() for point in distribution.entry_points.select(group=PROJECT)]

    version = distribution.version or ""
    return Found(distribution.name, version, _origin(distribution), load_entry_points)


class _DirectUrl(Struct):
    url: str
    dir_info: dict[str, object] = {}
    vcs_info: dict[str, object] = {}


def _origin(distribution: metadata.Distribution) -> str:
    try:
        direct = msgspec.json.decode(
            distribution.read_text("direct_url.json") or "", type=_DirectUrl
        )
    except msgspec.MsgspecError:
        return "package index"
    if direct.vcs_info:
        return f"{direct.vcs_info.get('vcs')}+{direct.url}"
    place = direct.url
    if place.startswith("file:"):
        place = unquote(urlsplit(place).path).removeprefix("/" if os.name == "nt" else "")
    return f"{place} (editable)" if direct.dir_info.get("editable") else place
