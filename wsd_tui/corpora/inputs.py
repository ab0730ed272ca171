"""Which files a user's arguments stand for, and the format of each."""

import os
import re
import sys
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Literal

from wsd_tui.core.errors import FormatError
from wsd_tui.corpora.files import STANDARD_INPUT, File, OnError, stop
from wsd_tui.corpora.table import TABLE_SUFFIXES

Kind = Literal["text", "jsonl", "table", "conllu", "raganato"]

KINDS: dict[str, Kind] = {
    **dict.fromkeys((".txt", ".text", ".md", ".rst"), "text"),
    **dict.fromkeys((".jsonl", ".ndjson", ".json"), "jsonl"),
    **dict.fromkeys(TABLE_SUFFIXES, "table"),
    ".conllu": "conllu",
    ".xml": "raganato",
}
_OPENINGS: dict[Kind, re.Pattern[bytes]] = {
    "jsonl": re.compile(rb'\{\s*"'),
    "raganato": re.compile(rb"<\?xml|<corpus"),
    "conllu": re.compile(rb"# *(sent_id|newdoc|global\.columns)|(#.*\n)*1(-\d+)?(\t[^\t\n]+){9}"),
}
_OPENING_BYTES = 4096


def files_in(inputs: Iterable[File], on_error: OnError = stop) -> Iterator[File]:
    """A folder stands for its files that have a known suffix or none, in order of name."""
    for given in inputs:
        if given == STANDARD_INPUT or not Path(given).is_dir():
            yield given
            continue
        found = False
        for file in _walk(given, on_error):
            found = True
            yield file
        if not found:
            on_error(FormatError(given, None, f"no file in it ends in {', '.join(KINDS)}"))


def kind_of(file: File) -> Kind:
    """By its suffix or, as for standard input, by how it opens."""
    if kind := KINDS.get(Path(file).suffix.lower()):
        return kind
    opening = _opening(file).replace(b"\0", b"").lstrip(b"\xef\xbb\xbf\xff\xfe \r\n")
    return next((kind for kind, pattern in _OPENINGS.items() if pattern.match(opening)), "text")


def _walk(root: File, on_error: OnError) -> Iterator[Path]:
    def refused(error: OSError) -> None:
        on_error(FormatError(error.filename, None, error.strerror or str(error)))

    for folder, folders, names in os.walk(root, onerror=refused):
        folders[:] = sorted(name for name in folders if not name.startswith("."))
        for name in sorted(name for name in names if not name.startswith(".")):
            file = Path(folder, name)
            if (not file.suffix or file.suffix.lower() in KINDS) and file.is_file():
                yield file


def _opening(file: File) -> bytes:
    """Its first bytes, if they can be seen without being used up."""
    if file == STANDARD_INPUT:
        peek = getattr(sys.stdin.buffer, "peek", None)
        return bytes(peek(_OPENING_BYTES)) if peek else b""
    if not (Path(file).is_file() and os.access(file, os.R_OK)):
        return b""
    with Path(file).open("rb") as stream:
        return stream.read(_OPENING_BYTES)
