"""Builds a Document from tokens that a corpus or a caller has already split and tagged."""

from collections.abc import Iterable

from msgspec import Struct

from wsd_tui.core.document import POS_OF_TAG, Document, Reading, Skipped, Target, Token, head_of
from wsd_tui.core.lexicon import Lexicon
from wsd_tui.core.terms import STOP_WORDS, fold

_TREEBANK_MARKS = {"``": '"', "''": '"', "`": "'", "-LRB-": "(", "-RRB-": ")"}
_OPENERS = frozenset(["``", "`", "-LRB-", "(", "[", "$", "“"])
_CLOSERS = frozenset(
    ["''", "-RRB-", "”", "n't", "'s", "'re", "'ve", "'ll", "'d", "'m", *".,;:!?)]%'"]
)
NOT_IN_LEXICON = "not in the lexicon"


class Given(Struct, frozen=True, gc=False):
    """A token as its source gives it. Spaces in `text` make it a multiword."""

    text: str
    tag: str  # one of TAGS
    lemma: str | None = None
    target: bool = False
    id: str | None = None


def assemble(
    sentences: Iterable[Iterable[Given]], lexicon: Lexicon, id: str | None = None
) -> Document:
    """Join tokens into running text. A target that the lexicon lacks is listed as skipped."""
    pieces: list[str] = []
    tokens: list[Token] = []
    ranges: list[range] = []
    words: list[Target] = []
    targets: list[Target] = []
    skipped: list[Skipped] = []
    length, previous = 0, "("
    for sentence in sentences:
        opening = len(tokens)
        for given in sentence:
            first, pos = len(tokens), POS_OF_TAG.get(given.tag)
            texts = given.text.split() or ["_"]
            lemma = _lemma(given, lexicon)
            stems = lemma.split("_") if lemma.count("_") == len(texts) - 1 else map(fold, texts)
            for text, own_lemma in zip(texts, stems, strict=True):
                gap = "" if previous in _OPENERS or (text in _CLOSERS and tokens) else " "
                previous, text = text, _TREEBANK_MARKS.get(text, text)
                start = length + len(gap)
                length = start + len(text)
                pieces.append(gap + text)
                tokens.append(Token(text, start, length, given.tag, own_lemma, len(ranges)))
            wanted = given.target or (given.tag != "PROPN" and lemma not in STOP_WORDS)
            if pos and wanted and (senses := lexicon.senses(lemma, pos)):
                reading = Reading(lemma, pos, first, len(tokens) - 1, senses)
                head = first + head_of(texts, pos) if len(texts) > 1 else first
                words.append(Target(head, (reading,), senses, id=given.id))
                if given.target:
                    targets.append(words[-1])
            elif given.target:
                skipped.append(Skipped(tokens[first].start, length, NOT_IN_LEXICON))
        if len(tokens) > opening:
            ranges.append(range(opening, len(tokens)))
    return Document(
        "".join(pieces), tuple(tokens), tuple(ranges), tuple(words), tuple(targets),
        tuple(skipped), id,
    )  # fmt: skip


def _lemma(given: Given, lexicon: Lexicon) -> str:
    if given.lemma:
        return fold(given.lemma)
    pos = POS_OF_TAG.get(given.tag)
    forms = lexicon.base_forms(given.text, pos) if pos else ()
    return forms[0] if forms else fold(given.text)
