"""Any English wordnet in WN-LMF as a lexicon. `wn` is imported only when one is read."""

from collections.abc import Callable, Iterator
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from wsd_tui.plugin_api import FormatError, LexiconProvider, LexiconSource, WsdError, hookimpl

WSD_API = 1
SUFFIXES = (".xml", ".xml.gz", ".xml.xz", ".tar.gz", ".tar.xz", ".lmf")
_VERSION = 1  # Raise it when the same file comes to give other entries.


@hookimpl
def register_lexicons() -> Iterator[LexiconProvider]:
    yield LexiconProvider(
        name="wn",
        description="An English WN-LMF wordnet: a file, or one that the wn library has installed",
        open=open_wordnet,
        suffixes=SUFFIXES,
    )


def open_wordnet(argument: str) -> LexiconSource:
    if not argument:
        raise WsdError("Name the wordnet, as in --lexicon wn:FILE.xml or --lexicon wn:oewn:2024.")
    path = Path(argument).expanduser()
    if path.is_file():
        suffix = next((each for each in SUFFIXES if path.name.lower().endswith(each)), "")
        return _source(path.name[: len(path.name) - len(suffix)], path, lambda: _load(path))
    if argument.lower().endswith(SUFFIXES):
        raise FormatError(argument, None, "there is no such file")
    return _installed(argument)


def _installed(specifier: str) -> LexiconSource:
    import wn

    found = wn.lexicons(lexicon=specifier)
    if len(found) != 1:
        names = ", ".join(lexicon.specifier() for lexicon in found or wn.lexicons()) or "none"
        raise WsdError(
            f"Name a WN-LMF file, or one wordnet that wn has installed (it has {names}). "
            f"`python -m wn download {specifier}` installs one."
        )

    def load() -> list[Any]:
        with TemporaryDirectory() as folder:
            wn.export(found, Path(folder, "wordnet.xml"), version="1.4")
            return _load(Path(folder, "wordnet.xml"), specifier)

    database = wn.config.database_path  # type: ignore[attr-defined]
    return _source(found[0].specifier().replace(":", "-"), database, load)


def _source(name: str, file: Path, load: Callable[[], list[Any]]) -> LexiconSource:
    from wsd_wn.convert import entries, irregular_forms

    load, status = cache(load), file.stat()

    def last_reading() -> list[Any]:
        try:
            return list(irregular_forms(load()))
        finally:
            load.cache_clear()  # A whole wordnet as dictionaries takes a gigabyte.

    fingerprint = f"{_VERSION} {name} {status.st_size} {status.st_mtime_ns}"
    return LexiconSource(name, fingerprint, lambda: entries(load()), last_reading)


def _load(path: Path, label: object = None) -> list[Any]:
    """The English lexicons in a file, which may be compressed or an archive."""
    from wn import Error, lmf, project

    try:
        lexicons = [
            lexicon
            for package in project.iterpackages(path)
            for lexicon in lmf.load(package.resource_file(), progress_handler=None)["lexicons"]
        ]
    except (Error, AssertionError, LookupError, ValueError) as error:
        cause = error.__cause__ or str(error) or "an element lacks a required attribute"
        raise FormatError(label or path, None, f"not a wordnet in WN-LMF ({cause})") from None
    english = [each for each in lexicons if each["language"].lower().split("-")[0] in ("en", "eng")]
    if not english:
        languages = ", ".join(sorted({each["language"] for each in lexicons})) or "no language"
        raise FormatError(label or path, None, f"the wordnet is in {languages}, not English")
    return english
