"""SemCor: 352 texts of the Brown corpus, tagged with WordNet senses."""

import re
from collections import Counter
from collections.abc import Iterator
from importlib.resources.abc import Traversable
from typing import NoReturn
from xml.etree import ElementTree

from wsd_tui.core.assemble import Given, assemble
from wsd_tui.core.document import TAG_OF_POS, Labelled
from wsd_tui.core.errors import FormatError
from wsd_tui.core.lexicon import Lexicon, Sense
from wsd_tui.core.penn import universal_tag
from wsd_tui.core.progress import report
from wsd_tui.corpora.fetch import corpus

FULLY_TAGGED = ("brown1", "brown2")
VERBS_ONLY = ("brownv",)
_POSITION_MARK = re.compile(r"\((?:a|p|ip)\)")


def read_semcor(
    lexicon: Lexicon,
    parts: tuple[str, ...] = FULLY_TAGGED + VERBS_ONLY,
    unknown_keys: Counter[str] | None = None,
) -> Iterator[Labelled]:
    """Each text, with names left out. Tags that the lexicon lacks are added to `unknown_keys`."""
    root = corpus("semcor")
    files = [
        file
        for part in parts
        for file in sorted((root / part / "tagfiles").iterdir(), key=lambda file: file.name)
    ]
    lost = Counter[str]() if unknown_keys is None else unknown_keys
    senses: dict[str, Sense | None] = {}
    for done, file in enumerate(files):
        report("Reading SemCor", done, len(files))
        yield _read_text(file, lexicon, senses, lost)
    report("")


def _read_text(
    file: Traversable, lexicon: Lexicon, senses: dict[str, Sense | None], lost: Counter[str]
) -> Labelled:
    name = file.name.removesuffix(".xml")
    gold: dict[str | None, tuple[str, ...]] = {}
    sentences = []
    for number, sentence in enumerate(_parse(file).iter("s")):
        tokens = []
        for position, element in enumerate(sentence):
            text = (element.text or "").replace("_", " ")
            tag = "PUNCT" if element.tag == "punc" else universal_tag(element.get("pos", ""))
            keys = _keys(element)
            for key in keys:
                if key not in senses:
                    senses[key] = lexicon.sense(key)
            if known := [sense for key in keys if (sense := senses[key])]:
                instance = f"{name}.s{number:03}.t{position:03}"
                gold[instance] = tuple(sense.key for sense in known)
                tokens.append(Given(text, TAG_OF_POS[known[0].pos], known[0].lemma, True, instance))
            else:
                lost.update(keys[:1])
                tokens.append(Given(text, tag))
        sentences.append(tokens)
    document = assemble(sentences, lexicon, name)
    return Labelled(document, tuple(gold[target.id] for target in document.targets))


class _Builder(ElementTree.TreeBuilder):
    def doctype(self, *_: object) -> NoReturn:
        raise ElementTree.ParseError("it has a DOCTYPE, which could declare entities")


def _parse(file: Traversable) -> ElementTree.Element:
    try:
        return ElementTree.fromstring(file.read_bytes(), ElementTree.XMLParser(target=_Builder()))
    except (ElementTree.ParseError, LookupError, ValueError) as error:
        cause = (
            f"this is not SemCor's XML ({error}); delete this copy of SemCor and run `wsd setup`"
        )
        raise FormatError(file, None, cause) from None


def _keys(element: ElementTree.Element) -> list[str]:
    # A name is tagged as "person", "group" or "location", which is no sense of its words.
    if "lexsn" not in element.attrib or "pn" in element.attrib:
        return []
    tags = _POSITION_MARK.sub("", element.attrib["lexsn"]).split(";")
    return [f"{element.get('lemma', '').lower()}%{tag}" for tag in tags]
