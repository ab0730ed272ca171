"""Princeton WordNet 3.0, the default lexicon, and other wordnets in its format."""

import zipfile
from collections.abc import Callable
from importlib.resources.abc import Traversable
from pathlib import Path

from wsd_tui.core.errors import FormatError, WsdError
from wsd_tui.core.source import LexiconSource
from wsd_tui.corpora.fetch import corpus
from wsd_tui.corpora.shelf import ZIP_ERRORS
from wsd_tui.lexicons.princeton import read_entries, read_irregular_forms

_MARK = "data.noun"
_DEEPEST = 2  # Princeton's own archives unpack to WordNet-3.0/dict.


def _source(
    name: str, fingerprint: str, folder: Callable[[], Traversable], *, public: bool
) -> LexiconSource:
    return LexiconSource(
        name,
        fingerprint,
        entries=lambda: read_entries(folder()),
        irregular_forms=lambda: read_irregular_forms(folder()),
        public=public,
    )


WORDNET = _source("wordnet-3.0", "wordnet-3.0", lambda: corpus("wordnet"), public=True)
WORDNET_31 = _source("wordnet-3.1", "wordnet-3.1", lambda: corpus("wordnet31"), public=True)
OPEN_ENGLISH = _source("oewn-2021", "oewn-2021", lambda: corpus("wordnet2021"), public=True)


def open_princeton(argument: str) -> LexiconSource:
    """A folder or zip file of the user's. It is named after its path: headers are often stale."""
    if not argument:
        raise WsdError("Name the wordnet's folder or zip file, as in --lexicon princeton:FOLDER.")
    path = Path(argument).expanduser().resolve()
    try:
        root: Traversable = path if path.is_dir() else zipfile.Path(path)
    except (OSError, *ZIP_ERRORS):
        cause = "expected a folder or a sound zip file that holds a wordnet"
        raise FormatError(argument, None, cause) from None
    folder = _database(root, _DEEPEST)
    if folder is None:
        raise FormatError(argument, None, f"a wordnet in Princeton's format has a file {_MARK}")
    files = sorted(folder.iterdir()) if isinstance(folder, Path) else [path]
    stamps = [(f.name, f.stat().st_size, f.stat().st_mtime_ns) for f in files if f.is_file()]
    name = path.parent.name if path.name == "dict" else path.name.removesuffix(".zip")
    return _source(name, f"princeton {stamps}", lambda: folder, public=False)


def _database(folder: Traversable, depth: int) -> Traversable | None:
    if (folder / _MARK).is_file():
        return folder
    inner = [each for each in folder.iterdir() if each.is_dir()] if depth else []
    found = [database for each in inner if (database := _database(each, depth - 1))]
    if len(found) > 1:
        raise FormatError(folder, None, "it holds several wordnets; name the folder of one")
    return next(iter(found), None)
