"""Documents from a caller's own text or tokens, with the caller's own choice of targets."""

from collections.abc import Iterable, Sequence
from itertools import count

from msgspec import structs

from wsd_tui.core.assemble import Given, assemble
from wsd_tui.core.document import POS_OF_TAG, TAGS, Document
from wsd_tui.core.errors import WsdError, unknown
from wsd_tui.core.lexicon import POS_NAMES, Lexicon, Pos
from wsd_tui.text.pipeline import parse, tag_words
from wsd_tui.text.select import find_targets

# A word, a token's index, or a range of characters with or without a part of speech.
Wanted = str | int | tuple[int, int] | tuple[int, int, Pos]


def from_text(
    text: str, lexicon: Lexicon, wanted: Iterable[Wanted] | None = None, *, marks: bool = False
) -> Document:
    # Undecodable bytes in a command's arguments arrive as surrogates, which JSON can't hold.
    text = text.encode(errors="replace").decode()
    if wanted is None:
        return parse(text, lexicon, marks=marks)
    queries, ranges = [], []
    for item in wanted:
        match item:
            case str():
                queries.append(item)
            case (int(start), int(end), *pos) if 0 <= start < end <= len(text) and (
                not pos or pos in [[name] for name in POS_NAMES]
            ):
                ranges.append(item)
            case _:
                raise WsdError(
                    f"A target is a word, or (start, end) or (start, end, pos) within the text, "
                    f"not {item!r:.60}."
                )
    document = parse(text, lexicon, marks=marks, words=ranges)
    found = [target for query in queries for target in find_targets(document, query)]
    found += [target for target in document.targets if target.marked and ranges]
    asked = {id(each) for target in found for each in (target, *target.parts)}
    return document.asking(target for target in document.targets if id(target) in asked)


def from_tokens(
    tokens: Sequence[str | Given] | Sequence[Sequence[str | Given]],
    lexicon: Lexicon,
    wanted: Iterable[Wanted] | None = None,
) -> Document:
    """Strings are tagged here. A target's id is its index among all tokens, unless it has one."""
    sentences = [_tagged(sentence) for sentence in _sentences(tokens)]
    flat = [token for sentence in sentences for token in sentence]
    if wanted is None:
        wanted = [index for index, token in enumerate(flat) if token.target] or [
            index for index, token in enumerate(flat) if POS_OF_TAG.get(token.tag)
            if token.tag != "PROPN"
        ]  # fmt: skip
    chosen = set(wanted)
    if stray := chosen.difference(range(len(flat))):
        raise WsdError(f"A target is a token's index, below {len(flat)}, not {stray.pop()!r:.60}.")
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
    texts = [token if isinstance(token, str) else token.text for token in sentence]
    tokens = [
        Given(token, tag) if isinstance(token, str) else token
        for token, tag in zip(sentence, tag_words(texts) if texts else (), strict=True)
    ]
    for token in tokens:
        if token.tag not in TAGS:
            raise unknown("tag", token.tag, TAGS)
    return tokens
