"""A tagged document as text in each output format. To add one, list its writer in FORMATS."""

import csv
import io
import re
from collections.abc import Callable, Iterable, Iterator
from urllib.parse import quote

import msgspec
from msgspec import Struct

from wsd_tui.core.document import Document, head_of
from wsd_tui.core.results import Comparison, Word
from wsd_tui.corpora.conllu import Sentence
from wsd_tui.corpora.unlabelled import Record
from wsd_tui.mining.documents import word_id
from wsd_tui.render.lines import printable

_TSV_COLUMNS = (
    *("id", "word_id", "start", "end", "text", "lemma", "pos"),
    *("key", "name", "status", "confidence", "supersense", "gloss"),
)
_MISC_FIELDS = ("Sense", "Synset", "SenseStatus", "SenseConfidence")
_FORMULA = re.compile(r"\s*[=+\-@＝＋－＠]")


class Tagged(Struct, frozen=True):
    record: Record
    document: Document
    comparison: Comparison


class Format(Struct, frozen=True):
    write: Callable[[Tagged], str]
    header: str = ""


def as_table(rows: Iterable[Iterable[object]], separator: str = "\t") -> str:
    """One line a row, with an apostrophe before text that a spreadsheet would run as a formula."""
    buffer = io.StringIO()
    writer = csv.writer(buffer, delimiter=separator, lineterminator="\n")
    writer.writerows([_as_cell(cell) for cell in row] for row in rows)
    return buffer.getvalue()


def _as_cell(value: object) -> object:
    if not isinstance(value, str):
        return value
    text = printable(value)
    return f"'{text}" if _FORMULA.match(text) else text


def _jsonl(tagged: Tagged) -> str:
    return msgspec.json.encode(tagged.comparison).decode() + "\n"


def _tsv(tagged: Tagged) -> str:
    id = tagged.comparison.id
    id = id if isinstance(id, int | float) else _as_text(id)
    return as_table(
        (
            *(id, word.id, word.start, word.end, word.text, word.lemma, word.pos),
            *(word.verdict.key, word.verdict.name, word.verdict.status, word.verdict.confidence),
            *(word.verdict.supersense, word.verdict.gloss),
        )
        for word in tagged.comparison.words
    )


def _key(tagged: Tagged) -> str:
    """A word that has no id of its own is named by its document and its characters."""
    document = _as_text(tagged.comparison.id)
    return "".join(
        f"{_unspaced(word.id or f'{document}:{word.start}-{word.end}')} "
        f"{_unspaced(word.verdict.key)}\n"
        for word in tagged.comparison.words
    )


def _conllu(tagged: Tagged) -> str:
    sentence, words = tagged.record.content, tagged.comparison.words
    if not isinstance(sentence, Sentence):
        return "".join(_new_sentences(tagged))
    by_id = {word.id: word for word in words}
    found = {row.place: by_id.get(word_id(tagged.record.id, row)) for row in sentence.words}
    return sentence.written({place: _misc(word) for place, word in found.items()})


def _new_sentences(tagged: Tagged) -> Iterator[str]:
    """Our own tokens as CoNLL-U, with a multiword's sense on its head."""
    text, tokens = tagged.document.text, tagged.document.tokens
    starts = {token.start: number for number, token in enumerate(tokens)}
    ends = {token.end: number for number, token in enumerate(tokens)}
    heads = {}
    for word in tagged.comparison.words:
        own = range(starts[word.start], ends[word.end] + 1)
        heads[own[head_of([tokens[number].text for number in own], word.pos)]] = word
    id = printable(_as_text(tagged.record.id))
    for count, run in enumerate(tagged.document.sentences, 1):
        lines = [f"# newdoc id = {id}"] * (count == 1)
        shown = " ".join(text[tokens[run[0]].start : tokens[run[-1]].end].split())
        lines += [f"# sent_id = {_unspaced(id)}.s{count}", f"# text = {printable(shown)}"]
        additions = {}
        for position, number in enumerate(run, 1):
            token = tokens[number]
            joined = text[token.end : token.end + 1].strip()
            columns = [str(position), printable(token.text), printable(token.lemma) or "_"]
            additions[len(lines)] = _misc(heads.get(number))
            columns += [token.tag, *"_____", "SpaceAfter=No" if joined else "_"]
            lines.append("\t".join(columns))
        yield Sentence(0, None, lines, []).written(additions)


def _misc(word: Word | None) -> dict[str, str | None]:
    if word is None:  # What an earlier run wrote there no longer holds.
        return dict.fromkeys(_MISC_FIELDS)
    verdict = word.verdict
    confidence = None if verdict.confidence is None else f"{verdict.confidence:.2f}"
    values = (verdict.key, verdict.name, verdict.status, confidence)
    return dict(zip(_MISC_FIELDS, values, strict=True))


def _as_text(id: object) -> str:
    return id if isinstance(id, str) else msgspec.json.encode(id).decode()


def _unspaced(text: str) -> str:
    return printable(re.sub(r"\s", lambda match: quote(match[0]), text))


FORMATS = {
    "jsonl": Format(_jsonl),
    "tsv": Format(_tsv, as_table([_TSV_COLUMNS])),
    "key": Format(_key),
    "conllu": Format(_conllu),
}
