"""Tags a stream of records, and reads the result back."""

from collections.abc import Generator, Iterable, Iterator
from functools import partial

import msgspec
from msgspec import Struct, structs

from wsd_tui.core.errors import FormatError
from wsd_tui.core.results import SCHEMA, Comparison, Failure
from wsd_tui.corpora import conllu, raganato
from wsd_tui.corpora.files import File, name_of, open_text
from wsd_tui.corpora.unlabelled import Record
from wsd_tui.engine.engine import Engine
from wsd_tui.engine.stream import Edition, map_documents
from wsd_tui.mining.documents import document_of
from wsd_tui.mining.formats import FORMATS, Tagged


class Output(Struct, frozen=True):
    """All that a worker sends back for one record."""

    source: str
    line: int
    text: str
    words: int = 0
    fallbacks: int = 0
    unknown: int = 0  # instances that the file asks about and the lexicon lacks
    failures: tuple[Failure, ...] = ()


def tag_records(
    records: Iterable[Record],
    edition: Edition,
    format: str = "jsonl",
    *,
    explain: bool = False,
    jobs: int | None = None,
) -> Generator[Output, None, None]:
    work = partial(_tag, format=format, explain=explain)
    return map_documents(work, records, edition, size=Record.size, jobs=jobs)


def read_tagged(file: File) -> Iterator[Comparison]:
    """The records that `wsd tag` wrote as JSON Lines."""
    decoder = msgspec.json.Decoder(Comparison)
    with open_text(file) as lines:
        for number, line in enumerate(lines, 1):
            if not line.strip():
                continue
            try:
                record = decoder.decode(line)
            except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
                raise FormatError(name_of(file), number, f"not from `wsd tag`: {error}") from None
            if record.schema > SCHEMA:
                raise FormatError(name_of(file), number, "it was written by a newer wsd-tui")
            yield record


def _tag(engine: Engine, record: Record, *, format: str, explain: bool) -> Output:
    content = record.content
    if isinstance(content, conllu.Sentence) and not content.words and format != "conllu":
        return Output(record.source, record.line, "")
    document = document_of(engine, record)
    answer = engine.compare(document) if explain else engine.disambiguate(document)
    comparison = structs.replace(answer, id=record.id)
    return Output(
        record.source,
        record.line,
        FORMATS[format].write(Tagged(record, document, comparison)),
        len(comparison.words),
        sum(word.verdict.status == "fallback" for word in comparison.words),
        len(document.skipped) if isinstance(content, raganato.Text) else 0,
        comparison.errors,
    )
