"""CoNLL-U, the format of Universal Dependencies: read, and written back with more in MISC."""

import re
from collections.abc import Iterator, Mapping
from itertools import groupby
from urllib.parse import quote

from msgspec import Struct

from wsd_tui.core.errors import FormatError
from wsd_tui.core.limits import RECORD_LIMIT
from wsd_tui.corpora.files import TOO_LONG, File, OnError, name_of, read_lines, stop

_COLUMNS = 10
_NOT_A_WORD = re.compile(r"\d+[-.]\d+")  # a contraction's range, or an empty node
_SENTENCE_ID = re.compile(r"#\s*sent_id\s*=\s*+(.*\S)")
_RESERVED = re.compile(r"[|=\s]")


class Row(Struct, frozen=True, gc=False):
    place: int  # among the sentence's lines
    id: str
    form: str
    lemma: str
    upos: str
    xpos: str
    head: str
    relation: str


class Sentence(Struct, frozen=True):
    line: int
    id: str | None
    lines: list[str]  # as they were read, without line ends
    words: list[Row]  # none if the sentence is malformed

    def written(self, additions: Mapping[int, Mapping[str, str | None]]) -> str:
        """Its lines with these MISC fields set, or with None removed, by each word's `place`."""
        lines = self.lines.copy()
        for place, fields in additions.items():
            *columns, misc = lines[place].split("\t")
            kept = [each for each in misc.split("|") if each.partition("=")[0] not in fields]
            added = [f"{name}={_escaped(value)}" for name, value in fields.items() if value]
            items = [each for each in (*kept, *added) if each not in ("_", "")]
            lines[place] = "\t".join([*columns, "|".join(items) or "_"])
        return "\n".join(lines) + "\n\n"


def read_conllu(
    file: File, encoding: str | None = None, on_error: OnError = stop
) -> Iterator[Sentence]:
    """A malformed sentence is reported, and comes without words so that it can still be copied."""
    source, numbered = name_of(file), read_lines(file, encoding, on_error)
    for filled, block in groupby(numbered, key=lambda each: bool(each[1].strip())):
        if not filled:
            continue
        lines, size = [], 0
        for number, text in block:
            lines.append((number, text.rstrip("\n\t ")))
            size += len(text)
            if size > RECORD_LIMIT:
                on_error(FormatError(source, lines[0][0], TOO_LONG))
                break
        else:
            try:
                words = list(_words(source, lines))
            except FormatError as error:
                on_error(error)
                words = []
            texts = [text for _, text in lines]
            named = next(filter(None, map(_SENTENCE_ID.match, texts)), None)
            yield Sentence(lines[0][0], named[1] if named else None, texts, words)


def _words(source: str, lines: list[tuple[int, str]]) -> Iterator[Row]:
    count = 0
    for place, (number, text) in enumerate(lines):
        if text.startswith("#"):
            continue
        columns = text.split("\t")
        if len(columns) != _COLUMNS:
            cause = f"CoNLL-U has {_COLUMNS} columns with tabs between, and this has {len(columns)}"
            raise FormatError(source, number, cause)
        id, form, lemma, upos, xpos, _, head, relation, _, _ = columns
        if not _NOT_A_WORD.fullmatch(id):
            count += 1
            if id != str(count):
                raise FormatError(source, number, f"expected word {count}, not '{id[:20]}'")
            yield Row(place, id, form, lemma, upos, xpos, head, relation)


def _escaped(value: str) -> str:
    return _RESERVED.sub(lambda match: quote(match[0]), value)
