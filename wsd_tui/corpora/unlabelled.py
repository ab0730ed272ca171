"""A user's own documents, streamed from files in any of the formats."""

import json
import re
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import Any, Literal

import msgspec
from msgspec import Struct

from wsd_tui.core.errors import FormatError
from wsd_tui.core.limits import RECORD_LIMIT
from wsd_tui.corpora import conllu, raganato
from wsd_tui.corpora.files import TOO_LONG, File, OnError, name_of, read_lines, stop
from wsd_tui.corpora.inputs import Kind, files_in, kind_of
from wsd_tui.corpora.table import read_table

Split = Literal["paragraph", "line", "file"]
Content = str | conllu.Sentence | raganato.Text

# A longer paragraph is cut where a line ends a sentence, and at twice this at any line's end.
LONG_PARAGRAPH = 20_000
_SENTENCE_END = re.compile(r"""[.!?]["'”’)]?\s*$""")
_SURROGATE = re.compile("[\ud800-\udfff]")


class Layout(Struct, frozen=True, kw_only=True):
    """How to read the files."""

    kind: Kind | None = None  # by default, each file's own
    split: Split = "paragraph"
    column: str | None = None  # a table's column or a JSON field; by default `text`
    id_column: str | None = None  # by default `id`, if there is one
    encoding: str | None = None

    def kind_of(self, file: File) -> Kind:
        kind = self.kind or kind_of(file)
        # Spreadsheets save tab-separated tables as .txt.
        return "table" if kind == "text" and self.column and not self.kind else kind


class Record(Struct, frozen=True):
    """One document as its file has it."""

    source: str
    line: int
    id: Any
    content: Content
    verbatim: bool = False  # the text's lines are the file's

    def text(self) -> str:
        """Tokens are joined by spaces."""
        match self.content:
            case conllu.Sentence(words=words):
                return " ".join(word.form for word in words)
            case raganato.Text(sentences=sentences):
                return " ".join(word.text for sentence in sentences for word in sentence)
        return self.content

    def size(self) -> int:
        return len(self.text())


# Its number in the file, its line, its own id if it has one, and its content.
_Found = Iterator[tuple[int, int, Any, Content]]


def read_records(
    inputs: Sequence[File], layout: Layout | None = None, on_error: OnError = stop
) -> Iterator[Record]:
    """A record without an id gets its number, as `FILE#NUMBER` if there are several files."""
    layout = layout or Layout()
    several = len(inputs) > 1 or any(Path(each).is_dir() for each in inputs)
    for file in files_in(inputs, on_error):
        source, kind = _whole(name_of(file)), layout.kind_of(file)
        try:
            for number, line, id, content in _READERS[kind](file, layout, on_error):
                if kind == "text" and layout.split == "file":
                    id = source
                elif id is None or id == "":
                    id = f"{source}#{number}" if several else number
                yield Record(source, line, id, content, verbatim=kind == "text")
        except FormatError as error:
            on_error(error)


def _text(file: File, layout: Layout, on_error: OnError) -> _Found:
    lines = read_lines(file, layout.encoding, on_error)
    if layout.split == "line":
        yield from ((n, n, None, text.rstrip("\n")) for n, text in lines if text.strip())
    elif layout.split == "paragraph":
        for number, (line, text) in enumerate(_paragraphs(lines), 1):
            yield number, line, None, text.rstrip("\n")
    else:
        pieces, size = [], 0
        for line, text in lines:
            pieces.append(text)
            size += len(text)
            if size > RECORD_LIMIT + 1:
                raise FormatError(name_of(file), line, f"{TOO_LONG}; use --split paragraph")
        yield 1, 1, None, "".join(pieces).rstrip("\n")


def _paragraphs(lines: Iterator[tuple[int, str]]) -> Iterator[tuple[int, str]]:
    pieces: list[str] = []
    first = size = 0
    for number, text in lines:
        if pieces and (
            not text.strip()
            or size + len(text) > 2 * LONG_PARAGRAPH
            or (size > LONG_PARAGRAPH and _SENTENCE_END.search(pieces[-1][-20:]))
        ):
            yield first, "".join(pieces)
            pieces, size = [], 0
        if text.strip():
            first = first if pieces else number
            pieces.append(text)
            size += len(text)
    if pieces:
        yield first, "".join(pieces)


def _json_lines(file: File, layout: Layout, on_error: OnError) -> _Found:
    filled = (each for each in read_lines(file, layout.encoding, on_error) if each[1].strip())
    for number, (line, text) in enumerate(filled, 1):
        if number == 1 and text.strip() in ("[", "{", "[{"):
            raise FormatError(name_of(file), line, "JSON Lines has one whole object on each line")
        try:
            id, content = _json_record(text, layout)
        except ValueError as error:
            on_error(FormatError(name_of(file), line, str(error)))
        else:
            yield number, line, id, content


def _json_record(line: str, layout: Layout) -> tuple[Any, str]:
    try:
        record = json.loads(line)
    except json.JSONDecodeError as error:
        raise ValueError(f"it is not valid JSON: {error.msg} (column {error.pos + 1})") from None
    except RecursionError:
        raise ValueError("it is nested too deeply") from None
    if not isinstance(record, dict):
        raise ValueError('expected an object, such as {"text": "..."}')
    fields = {name.strip().casefold(): value for name, value in record.items()} | record

    def field(name: str) -> Any:
        return fields.get(name, fields.get(name.casefold()))

    column, id_column = layout.column or "text", layout.id_column or "id"
    text, id = field(column), field(id_column)
    if not isinstance(text, str):
        raise ValueError(f"the field '{column}' must hold a string; --column names another")
    if id is None and layout.id_column:
        raise ValueError(f"there is no field '{id_column}'")
    try:
        msgspec.json.encode(id)
    except (UnicodeError, RecursionError):
        raise ValueError(f"the field '{id_column}' can't be written back as JSON") from None
    return id, _whole(text)


def _table(file: File, layout: Layout, on_error: OnError) -> _Found:
    column, id_column = layout.column or "text", layout.id_column or "id"
    aliases = () if layout.column else ("sentence", "content", "body")
    rows = read_table(
        file,
        {id_column: (), column: aliases},
        [column, id_column] if layout.id_column else [column],
        encoding=layout.encoding,
        on_error=on_error,
    )
    for number, row in enumerate(rows, 1):
        yield number, row.line, row.get(id_column), row.cells[column]


def _conllu(file: File, layout: Layout, on_error: OnError) -> _Found:
    for number, sentence in enumerate(conllu.read_conllu(file, layout.encoding, on_error), 1):
        yield number, sentence.line, sentence.id, sentence


def _raganato(file: File, layout: Layout, on_error: OnError) -> _Found:
    for number, text in enumerate(raganato.read_raganato(file, layout.encoding), 1):
        yield number, text.line, text.id, text


def _whole(text: str) -> str:
    """Half an emoji, as in a truncated tweet, can't be written as UTF-8."""
    return _SURROGATE.sub("\ufffd", text)


_READERS: dict[Kind, Callable[[File, Layout, OnError], _Found]] = {
    "text": _text,
    "jsonl": _json_lines,
    "table": _table,
    "conllu": _conllu,
    "raganato": _raganato,
}
