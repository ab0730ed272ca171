"""Documents from a caller's own text or tokens, with the caller's own choice of targets."""

from collections.abc import Callable, Iterable, Sequence
from itertools import count
from numbers import Integral

from msgspec import structs

from wsd_tui.core.assemble import Given, assemble
from wsd_tui.core.document import POS_OF_TAG, TAGS, Document
from wsd_tui.core.errors import WsdError, unknown
from wsd_tui.core.lexicon import Lexicon, Pos
from wsd_tui.core.limits import check_record
from wsd_tui.text.pipeline import parse, tag_words
from wsd_tui.text.select import find_targets

# A word, a token's index, or a range of characters with or without a part of speech.
Wanted = str | int | tuple[int, int] | tuple[int, int, Pos]


def from_text(
    text: str, lexicon: Lexicon, wanted: Iterable[Wanted] | None = None, *, marks: bool = False
) -> Document:
    text = _encodable(text)
    if wanted is None:
        return parse(text, lexicon, marks=marks)
    queries: list[str] = []
    ranges: list[tuple[int, int, Pos | None]] = []
    for item in wanted:
        match item:
            case str():
                queries.append(item)
            case (start, end) if _is_range(start, end, text):
                ranges.append((int(start), int(end), None))
            case (start, end, "n" | "v" | "a" | "r" as pos) if _is_range(start, end, text):
                ranges.append((int(start), int(end), pos))
            case _:
                raise WsdError(
                    f"A target is a word, or (start, end) or (start, end, pos) within the text, "
                    f"not {item!r:.60}."
                )
    document = parse(text, lexicon, marks=marks, words=ranges)
    found = find_targets(document, *queries) if queries else []
    found += [target for target in document.targets if target.marked and ranges]
    asked = {id(each) for target in found for each in (target, *target.parts)}
    return document.asking(target for target in document.targets if id(target) in asked)


def from_tokens(
    tokens: Sequence[str | Given] | Sequence[Sequence[str | Given]],
    lexicon: Lexicon,
    wanted: Iterable[Wanted] | None = None,
    check_length: Callable[[str], object] = check_record,
) -> Document:
    """Strings are tagged here. A target's id is its index among all tokens, unless it has one."""
    given = _sentences(tokens)
    check_length(" ".join(_text_of(token) for sentence in given for token in sentence))
    sentences = [_tagged(sentence) for sentence in given]
    flat = [token for sentence in sentences for token in sentence]
    if wanted is None:
        wanted = [index for index, token in enumerate(flat) if token.target] or [
            index for index, token in enumerate(flat) if POS_OF_TAG.get(token.tag)
            if token.tag != "PROPN"
        ]  # fmt: skip
    chosen: set[int] = set()
    for index in wanted:
        if not (isinstance(index, Integral) and int(index) in range(len(flat))):
            raise WsdError(f"A target is a token's index, below {len(flat)}, not {index!r:.60}.")
        chosen.add(int(index))
    numbers = count()
    return assemble(
        (
            [
                structs.replace(token, target=index in chosen, id=token.id or str(index))
                for token, index in zip(sentence, numbers, strict=False)
            ]
            for sentence in sentences
        ),
        lexicon,
    )


def _sentences(tokens: object) -> list[Sequence[str | Given]]:
    if isinstance(tokens, list | tuple):
        for sentences in ([tokens], list(tokens)):
            if all(
                isinstance(sentence, list | tuple)
                and all(isinstance(token, str | Given) for token in sentence)
                for sentence in sentences
            ):
                return list(sentences)
    raise WsdError("Pass a string, a list of tokens, or a list of such lists.")


def _tagged(sentence: Sequence[str | Given]) -> list[Given]:
    texts = [_encodable(_text_of(token)) for token in sentence]
    tokens = [
        Given(text, tag) if isinstance(token, str) else structs.replace(token, text=text)
        for token, text, tag in zip(sentence, texts, tag_words(texts), strict=True)
    ]
    for token in tokens:
        if token.tag not in TAGS:
            raise unknown("tag", token.tag, TAGS)
    return tokens


def _text_of(token: str | Given) -> str:
    return token if isinstance(token, str) else token.text


def _is_range(start: object, end: object, text: str) -> bool:
    """NumPy's integers count, because offsets often come from a table."""
    if not (isinstance(start, Integral) and isinstance(end, Integral)):
        return False
    return 0 <= int(start) < int(end) <= len(text)


def _encodable(text: str) -> str:
    """Undecodable bytes in a command's arguments arrive as surrogates, which JSON can't hold."""
    return text.encode(errors="replace").decode()
