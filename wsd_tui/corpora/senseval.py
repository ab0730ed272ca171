"""Senseval-2 lexical samples. Few are well-formed XML, so their markup is scanned, not parsed."""

import html
import re
from collections.abc import Iterable, Iterator, Mapping

from wsd_tui.core.assemble import Given, assemble
from wsd_tui.core.document import TAG_OF_POS
from wsd_tui.core.errors import FormatError
from wsd_tui.core.lexicon import Lexicon, Pos
from wsd_tui.core.limits import RECORD_LIMIT
from wsd_tui.core.penn import universal_tag
from wsd_tui.core.terms import fold
from wsd_tui.corpora.files import TOO_LONG, File, name_of, read_lines
from wsd_tui.corpora.labelled import read_pos
from wsd_tui.corpora.passages import Instance, Passage

_LANDMARK = re.compile(r"<(/?)(lexelt|instance)\b([^<>]*)>", re.IGNORECASE)
_ANSWER = re.compile(r"<answer\b([^<>]*)>", re.IGNORECASE)
_CONTEXT = re.compile(r"</?context\b[^<>]*>", re.IGNORECASE)
_HEAD = re.compile(r"</?head\b[^<>]*>", re.IGNORECASE)
_TOKEN = re.compile(r"""<wf\s+pos\s*=\s*(["'])([^<>]*?)\1\s*>([^<]*)</wf\s*>""")
_MARKUP = re.compile(r"</?[A-Za-z][^<>]*>|<!--[^<>]*-->")
_ATTRIBUTE = re.compile(r"""\b(\w+)\s*=\s*(?:"([^"]*)"|'([^']*)'|([^\s"'/]+))""")
_ENTITY = re.compile(r"&#?\w{1,10};")
_ITEM = re.compile(r"(.+)[.-]([nvajr])")
_NO_SENSE = ("U", "P")  # Senseval's marks for "unassignable" and "proper name"

Keys = Mapping[str, tuple[str, ...]]


def read_senseval(
    lines: Iterable[tuple[int, str]], source: str, lexicon: Lexicon, keys: Keys | None = None
) -> Iterator[Passage]:
    """One passage for each `<instance>`. Labels come from `keys`, or else from `<answer>`."""
    for number, (line, attributes, item, body) in enumerate(_instances(lines, source)):
        name = attributes.get("id") or f"line {line}"
        answers = (_attributes(found).get("senseid") for found in _ANSWER.findall(body))
        labels = keys.get(name, ()) if keys is not None else tuple(filter(None, answers))
        if not labels and keys is None:
            cause = "this instance has no <answer senseid=...>; name its key file with --gold"
            raise FormatError(source, line, cause)
        context = _CONTEXT.split(body)
        pieces = _HEAD.split(context[1], 2) if len(context) == 3 else []
        if len(pieces) < 3 or not _text(pieces[1]).strip():
            raise FormatError(source, line, "this instance needs a <context> with a <head> word")
        lemma, pos = _word_of(item)
        if lemma and pos and _TOKEN.search(pieces[1]):
            head = Given(_text(pieces[1]), TAG_OF_POS[pos], lemma, True, name)
            document = assemble(_sentences(pieces[0], head, pieces[2]), lexicon)
            places = [(skipped.start, skipped.end) for skipped in document.skipped]
            text, [span] = document.text, [*map(document.span, document.targets), *places]
        else:
            before, word, after = map(_text, pieces)
            before, word, document = before.lstrip(), word.strip(), None
            text, span = before + word + after.rstrip(), (len(before), len(before) + len(word))
        instance = Instance(name, span, _senses_only(labels), lemma, pos, line)
        yield Passage(f"{name} ({number + 1})", text, (instance,), document)


def read_sample_keys(file: File, encoding: str | None = None) -> Keys:
    """Lines of `item instance-id label...`."""
    keys = {}
    for number, line in read_lines(file, encoding):
        if fields := line.partition("!!")[0].split():
            if len(fields) < 3:
                raise FormatError(name_of(file), number, "expected an item, an id and labels")
            keys[fields[1]] = tuple(fields[2:])
    return keys


def _instances(
    lines: Iterable[tuple[int, str]], source: str
) -> Iterator[tuple[int, dict[str, str], str, str]]:
    """Each instance's line, attributes, lexical item and inner markup."""
    item, opened, size = "", 0, 0
    attributes: dict[str, str] = {}
    body: list[str] = []
    for number, line in lines:
        position = 0
        for landmark in _LANDMARK.finditer(line):
            closing, name, inside = landmark[1], landmark[2].lower(), landmark[3]
            if closing and name == "instance":
                if not opened:
                    raise FormatError(source, number, "</instance> has no <instance> before it")
                yield opened, attributes, item, "".join([*body, line[position : landmark.start()]])
                opened = 0
            elif opened:
                raise FormatError(source, opened, "this <instance> is never closed")
            elif name == "instance":
                opened, attributes, body, size = number, _attributes(inside), [], 0
            else:
                item = _attributes(inside).get("item", "")
            position = landmark.end()
        if opened:
            body.append(line[position:])
            if (size := size + len(body[-1])) > RECORD_LIMIT:
                raise FormatError(source, opened, TOO_LONG)
    if opened:
        raise FormatError(source, opened, "this <instance> is never closed")


def _attributes(markup: str) -> dict[str, str]:
    found = _ATTRIBUTE.findall(markup)
    return {name.lower(): _unescape("".join(values)) for name, *values in found}


def _word_of(item: str) -> tuple[str | None, Pos | None]:
    """The lemma and part of speech in an item such as `line-n` or `art.n`."""
    if match := _ITEM.fullmatch(item):
        return fold(match[1]), read_pos(match[2])
    return fold(item) or None, None


def _senses_only(labels: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(label for label in labels if label not in _NO_SENSE) or labels


def _text(markup: str) -> str:
    return re.sub(r"\s+", " ", _unescape(_MARKUP.sub("", markup)))


def _unescape(text: str) -> str:
    # Only whole entities: a bare "&" is common, and "R&D" must stay as it is.
    return _ENTITY.sub(lambda entity: html.unescape(entity[0]), text) if "&" in text else text


def _sentences(before: str, head: Given, after: str) -> list[list[Given]]:
    """Tagged contexts have one sentence on each line."""
    opening, closing = (
        [
            [Given(_unescape(text), _tag(tag)) for _, tag, text in _TOKEN.findall(line)]
            for line in markup.split("\n")
        ]
        for markup in (before, after)
    )
    return [*opening[:-1], [*opening[-1], head, *closing[0]], *closing[1:]]


def _tag(penn: str) -> str:
    return "PUNCT" if penn in ('"', "&quot;") else universal_tag(penn)
