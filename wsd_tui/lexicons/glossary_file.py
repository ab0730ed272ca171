"""The rows of a glossary file: CSV, TSV, JSON or JSON Lines."""

import json
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from msgspec import Struct

from wsd_tui.core.errors import FormatError
from wsd_tui.corpora.files import read_lines
from wsd_tui.corpora.table import plain_heading, read_table

JSON_SUFFIXES = (".json", ".jsonl", ".ndjson")

_NUMBERED_EXAMPLES = [f"example {number}" for number in range(1, 10)]
COLUMNS: dict[str, list[str]] = {
    "word": ["term", "lemma", "headword", "words", "terms"],
    "definition": ["gloss", "meaning", "description", "definitions", "def"],
    "pos": ["part of speech", "word class"],
    "examples": ["example", "example sentence", "example sentences"],
    "parent": ["parents", "hypernym", "hypernyms", "broader"],
    "synonyms": ["synonym", "aliases"],
    "id": ["sense id"],
    "rank": [],
    **{name: [] for name in _NUMBERED_EXAMPLES},
}
REQUIRED = ("word", "definition")
_LISTS = ("examples", "parent", "synonyms")
_COLUMN_OF = {plain_heading(each): name for name in COLUMNS for each in (name, *COLUMNS[name])}
_ITEM_BREAK = re.compile(r"[|\n]")


class RawRow(Struct, frozen=True, gc=False):
    file: Path
    place: int | str  # a line, or where a JSON file has it
    cells: dict[str, list[str]]  # by the names in COLUMNS; spacing is tidied and blanks are gone

    def text(self, column: str) -> str:
        return " ".join(self.cells.get(column, ()))

    def error(self, cause: str) -> FormatError:
        if isinstance(self.place, int):
            return FormatError(self.file, self.place, cause)
        return FormatError(f"{self.file}, {self.place}", None, cause)


def read_rows(file: Path) -> Iterator[RawRow]:
    if file.suffix.lower() in JSON_SUFFIXES:
        return _json_rows(file)
    return (_row(file, row.line, row.cells) for row in read_table(file, COLUMNS, REQUIRED))


def _row(file: Path, place: int | str, values: dict[str, Any]) -> RawRow:
    row = RawRow(file, place, {})
    for column, value in values.items():
        if value == "":
            continue
        name = "examples" if column in _NUMBERED_EXAMPLES else column
        if name in _LISTS and isinstance(value, str):
            value = _ITEM_BREAK.split(value)
        for item in value if name in _LISTS and isinstance(value, list) else [value]:
            if isinstance(item, list | dict | bool):
                raise row.error(f"'{column}' must be text")
            if item is not None and (text := " ".join(str(item).split())):
                row.cells.setdefault(name, []).append(text.encode(errors="replace").decode())
    return row


def _json_rows(file: Path) -> Iterator[RawRow]:
    lines = read_lines(file)
    if file.suffix.lower() != ".json":
        for number, line in lines:
            if line.strip():
                yield _json_row(file, number, _decode(file, line, number))
        return
    value = _decode(file, "".join(line for _, line in lines), 1)
    if isinstance(value, dict) and len(lists := list(filter(_holds_rows, value.values()))) == 1:
        value = lists[0]  # The other members are a title, a version and the like.
    if isinstance(value, list):
        yield from (_json_row(file, f"entry {n}", item) for n, item in enumerate(value, 1))
    elif not isinstance(value, dict):
        raise FormatError(file, None, "expected a list of objects with a word and a definition")
    elif set(REQUIRED) <= _named(value).keys():
        yield _json_row(file, 1, value)
    else:
        for word, meanings in value.items():
            for meaning in meanings if isinstance(meanings, list) else [meanings]:
                fields = meaning if isinstance(meaning, dict) else {"definition": meaning}
                yield _json_row(file, f"at '{word}'", {"word": word} | fields)


def _holds_rows(value: object) -> bool:
    return isinstance(value, list) and any(
        isinstance(v, dict) and "word" in _named(v) for v in value
    )


def _json_row(file: Path, place: int | str, item: object) -> RawRow:
    if not isinstance(item, dict):
        raise RawRow(file, place, {}).error("expected an object with a word and a definition")
    return _row(file, place, _named(item))


def _named(item: dict[str, Any]) -> dict[str, Any]:
    return {name: item[key] for key in item if (name := _COLUMN_OF.get(plain_heading(key)))}


def _decode(file: Path, text: str, first_line: int) -> Any:
    def without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
        # A word given twice would otherwise lose its first meaning unnoticed.
        found: dict[str, Any] = {}
        for key, value in pairs:
            if key in found:
                raise FormatError(file, None, f"'{key}' is a key twice; list its values under one")
            found[key] = value
        return found

    try:
        return json.loads(text, object_pairs_hook=without_repeats)
    except json.JSONDecodeError as error:
        line = first_line + error.lineno - 1 if file.suffix.lower() == ".json" else first_line
        raise FormatError(file, line, f"this is not valid JSON ({error.msg})") from None
    except (RecursionError, ValueError):
        raise FormatError(file, first_line, "the JSON is too deep, or a number too long") from None
