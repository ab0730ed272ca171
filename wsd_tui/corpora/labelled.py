"""A user's own examples, one to a row: JSON Lines, CSV or TSV."""

import json
import re
from collections.abc import Iterator, Mapping
from typing import Any

from wsd_tui.core.document import POS_OF_TAG, Span
from wsd_tui.core.errors import FormatError
from wsd_tui.core.lexicon import POS_NAMES, Pos
from wsd_tui.core.penn import universal_tag
from wsd_tui.core.terms import fold
from wsd_tui.corpora.files import File, name_of, read_lines
from wsd_tui.corpora.passages import Instance, Passage
from wsd_tui.corpora.table import read_table

FIELDS = {
    "text": ("sentence", "context", "example"),
    "keys": (
        "key",
        "sense key",
        "sense keys",
        "label",
        "labels",
        "sense",
        "senses",
        "gold",
        "class",
    ),
    "word": ("target", "target word"),
    "start": (),
    "end": (),
    "lemma": (),
    "pos": ("part of speech",),
    "id": (),
}
_POS: dict[str, Pos] = {"s": "a", "j": "a"} | {t.lower(): pos for t, pos in POS_OF_TAG.items()}  # type: ignore[assignment]
_POS |= {spelling: pos for pos, name in POS_NAMES.items() for spelling in (pos, name)}


def read_pos(given: str) -> Pos | None:
    """A part of speech as a letter, a name, a universal tag or a Penn tag."""
    return _POS.get(given.lower().rstrip(".")) or POS_OF_TAG.get(universal_tag(given.upper()))


def read_labelled_table(file: File, encoding: str | None = None) -> Iterator[Passage]:
    for row in read_table(file, FIELDS, ("text", "keys"), encoding=encoding):
        yield _passage(row.cells, name_of(file), row.line)


def read_labelled_json(file: File, encoding: str | None = None) -> Iterator[Passage]:
    for number, line in read_lines(file, encoding):
        if not line.strip():
            continue
        try:
            record = json.loads(line)
        except (ValueError, RecursionError) as error:
            cause = f"expected one JSON object a line ({getattr(error, 'msg', 'it is too large')})"
            raise FormatError(name_of(file), number, cause) from None
        if not isinstance(record, dict):
            raise FormatError(name_of(file), number, "expected one JSON object a line")
        given = {k.strip().lower().replace("_", " "): v for k, v in record.items() if v is not None}
        fields = {
            name: next((given[each] for each in (name, *aliases) if each in given), "")
            for name, aliases in FIELDS.items()
        }
        yield _passage(fields, name_of(file), number)


def _passage(fields: Mapping[str, Any], source: str, line: int) -> Passage:
    try:
        text = fields["text"]
        if not isinstance(text, str) or not text.strip():
            raise ValueError("'text' must hold some text")
        word, lemma, pos, name = (
            _scalar(fields.get(n, "")) for n in ("word", "lemma", "pos", "id")
        )
        if pos and not read_pos(pos):
            raise ValueError(f"'{pos}' is not a part of speech: use n, v, a or r")
        instance = Instance(
            name or f"line {line}",
            _span(text, _scalar(fields.get("start", "")), _scalar(fields.get("end", ""))),
            _labels(fields["keys"]),
            fold(lemma) or None,
            read_pos(pos),
            line,
            word or None,
        )
    except ValueError as error:
        raise FormatError(source, line, str(error)) from None
    return Passage(f"line {line}", _whole_characters(text), (instance,))


def _scalar(value: object) -> str:
    if isinstance(value, list | dict):
        raise ValueError("a field holds a list or an object where text or a number is expected")
    return _whole_characters(str(value).strip())


def _whole_characters(text: str) -> str:
    """JSON can spell half of a surrogate pair, which nothing can print or store."""
    return text.encode(errors="replace").decode()


def _labels(given: object) -> tuple[str, ...]:
    if isinstance(given, list):
        labels = list(map(_scalar, given))
    else:
        # Several sense keys may share a cell, whereas a label of the user's may hold anything.
        pieces = re.split(r"[\s;,|]+", _scalar(given).strip(";,|"))
        labels = pieces if all("%" in piece for piece in pieces) else [_scalar(given)]
    if not any(labels):
        raise ValueError("there is no label: give 'keys' or 'label'")
    return tuple(dict.fromkeys(filter(None, labels)))


def _span(text: str, start: str, end: str) -> Span | None:
    if not (start or end):
        return None
    numbers = [re.fullmatch(r"([0-9]{1,9})(?:[.,]0{1,2})?", each) for each in (start, end)]
    if not (numbers[0] and numbers[1]):
        raise ValueError(f"'start' and 'end' must be whole numbers, not '{start}' and '{end}'")
    first, last = int(numbers[0][1]), int(numbers[1][1])
    word = text[first:last]
    if last > len(text) or not word.strip():
        raise ValueError(f"{first} to {last} is no word in a text of {len(text)} characters")
    cut = [text[at - 1 : at + 1] for at in (first, last) if 0 < at < len(text)]
    if word != word.strip() or any(map(str.isalpha, cut)):
        cause = f"{first} to {last} is '{word[:40]}', not a whole word"
        raise ValueError(f"{cause}; count characters from 0, and 'end' is the first one after it")
    return first, last
