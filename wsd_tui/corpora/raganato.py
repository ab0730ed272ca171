"""The all-words format of Raganato et al. (2017): an XML file of tokens, and a file of keys."""

from collections.abc import Iterator
from pathlib import Path
from typing import NoReturn
from xml.parsers import expat

from msgspec import Struct

from wsd_tui.core.assemble import Given, assemble
from wsd_tui.core.document import TAGS, Document, Span
from wsd_tui.core.errors import FormatError
from wsd_tui.core.lexicon import Lexicon
from wsd_tui.core.limits import RECORD_LIMIT
from wsd_tui.core.penn import universal_tag
from wsd_tui.corpora.files import TOO_LONG, File, name_of, open_text, read_lines

_OLDER_TAGS = {".": "PUNCT", "CONJ": "CCONJ", "PRT": "PART"}
_MODALS = frozenset("can could may might must shall should will would".split())  # noqa: SIM905
_CHUNK = 1 << 16


class Text(Struct, frozen=True):
    """One `<text>`. It is plain data, so another process can turn it into a Document."""

    id: str | None
    line: int
    sentences: list[list[Given]]

    @property
    def instances(self) -> list[Given]:
        return [given for sentence in self.sentences for given in sentence if given.target]

    def document(self, lexicon: Lexicon) -> Document:
        """Its targets are the instances that the lexicon has, each with its id."""
        return assemble(self.sentences, lexicon, self.id)

    def missing(self, document: Document) -> list[Given]:
        """The instances that the lexicon lacks, in the order of `document.skipped`."""
        found = {target.id for target in document.targets}
        return [given for given in self.instances if given.id not in found]

    def spans(self, document: Document) -> dict[str | None, Span]:
        """Where each instance is in the document's text, by id."""
        skipped = zip(self.missing(document), document.skipped, strict=True)
        spans = {given.id: (place.start, place.end) for given, place in skipped}
        return spans | {target.id: document.span(target) for target in document.targets}


def read_raganato(file: File, encoding: str | None = None) -> Iterator[Text]:
    """Stream the texts. Malformed XML ends the reading, after the whole texts before it."""
    reader = _Reader(name_of(file))
    with open_text(file, encoding) as stream:
        while True:
            chunk = stream.read(_CHUNK)
            try:
                reader.feed(chunk)
            except FormatError:
                yield from reader.take()
                raise
            yield from reader.take()
            if not chunk:
                return


def read_keys(file: File, encoding: str | None = None) -> dict[str, tuple[str, ...]]:
    """Lines of `instance-id sense-key...`, as gold files and answer files have them."""
    keys: dict[str, list[str]] = {}
    for number, line in read_lines(file, encoding):
        fields = line.split()
        if len(fields) == 1 or line.lstrip().startswith("<"):
            raise FormatError(name_of(file), number, "expected an instance's id, then sense keys")
        if fields:
            keys.setdefault(fields[0], []).extend(fields[1:])
    return {id: tuple(dict.fromkeys(each)) for id, each in keys.items()}


def key_file_beside(data: Path) -> Path | None:
    """`ALL.gold.key.txt` for `ALL.data.xml`, or the like."""
    stem = data.stem.removesuffix(".data")
    endings = (".gold.key.txt", ".gold.key", ".key.txt", ".key")
    return next((key for end in endings if (key := data.with_name(stem + end)).is_file()), None)


class _Reader:
    def __init__(self, source: str) -> None:
        self._source = source
        self._parser = parser = expat.ParserCreate("utf-8")
        parser.StartElementHandler, parser.EndElementHandler = self._start, self._end
        parser.specified_attributes = True  # A DTD's defaults would be copied as entities are.
        parser.CharacterDataHandler = self._characters
        parser.EntityDeclHandler = parser.SkippedEntityHandler = self._refuse_entity
        self._finished: list[Text] = []
        self._text: Text | None = None
        self._token: tuple[str, dict[str, str], list[str]] | None = None
        self._ids: set[str] = set()
        self._size = self._unparsed = 0
        self._any_text = False

    def feed(self, chunk: str) -> None:
        self._unparsed += len(chunk)
        try:
            self._parser.Parse(chunk.encode(errors="surrogateescape"), not chunk)
        except expat.ExpatError as error:
            cause = f"the XML is malformed: {expat.ErrorString(error.code)}"
            raise FormatError(self._source, error.lineno, cause) from None
        self._check_size()
        if not chunk and not self._any_text:
            cause = "it has no <text> element, so it is not in the Raganato format"
            raise FormatError(self._source, None, cause)

    def take(self) -> list[Text]:
        finished, self._finished = self._finished, []
        return finished

    def _start(self, name: str, attributes: dict[str, str]) -> None:
        self._unparsed = 0
        if self._token or (name == "text" and self._text):
            self._fail(f"<{name}> is not expected here")
        if name == "text":
            self._text = Text(attributes.get("id"), self._parser.CurrentLineNumber, [])
            self._ids, self._size, self._any_text = set(), 0, True
        elif name == "sentence" and self._text:
            self._text.sentences.append([])
        elif name in ("wf", "instance"):
            if not (self._text and self._text.sentences):
                self._fail(f"<{name}> must be inside <text> and <sentence>")
            if name == "instance":
                self._check_instance(attributes)
            self._token = name, attributes, []

    def _check_instance(self, attributes: dict[str, str]) -> None:
        for needed in ("id", "pos"):
            if not attributes.get(needed):
                self._fail(f"an <instance> needs the attribute '{needed}'")
        if attributes["id"] in self._ids:
            self._fail(f"the id '{attributes['id']}' is used twice")
        self._ids.add(attributes["id"])

    def _characters(self, data: str) -> None:
        if self._token:
            self._token[2].append(data)
            self._size += len(data)

    def _end(self, name: str) -> None:
        if self._token and self._text:
            (_, attributes, pieces), self._token = self._token, None
            text, target = "".join(pieces).strip(), name == "instance"
            tag = _tag(attributes.get("pos", "X").upper(), text.lower(), target)
            instance = attributes["id"] if target else None
            given = Given(text, tag, attributes.get("lemma"), target, instance)
            self._text.sentences[-1].append(given)
            self._size += 1
        elif name == "text" and self._text:
            self._check_size()
            self._finished.append(self._text)
            self._text = None

    def _check_size(self) -> None:
        # Each token is counted with a space after it.
        if max(self._size - 1, self._unparsed - 2 * _CHUNK) > RECORD_LIMIT:
            self._fail(TOO_LONG)

    def _refuse_entity(self, name: str, *_: object) -> NoReturn:
        self._fail(f"the entity '{name}' is refused: write out its text")

    def _fail(self, cause: str) -> NoReturn:
        raise FormatError(self._source, self._parser.CurrentLineNumber, cause)


def _tag(tag: str, word: str, target: bool) -> str:
    """The format's older tag set counts modals as verbs, and "up" in "give up" as a particle."""
    if tag == "VERB" and word in _MODALS and not target:
        return "AUX"
    if tag == "PRT" and word.isalpha() and word != "to":
        return "ADP"
    return tag if tag in TAGS else _OLDER_TAGS.get(tag) or universal_tag(tag)
