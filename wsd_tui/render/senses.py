"""A word's senses, and the tree above a sense."""

from collections.abc import Callable, Iterable

from msgspec import Struct

from wsd_tui.core.errors import WsdError
from wsd_tui.core.lexicon import POS_NAMES, Lexicon, Pos, Sense
from wsd_tui.render.lines import Line, Piece, heading, line, muted, strong, wrap


class Described(Struct, frozen=True):
    """A sense with all that the lexicon says of it."""

    key: str
    name: str
    lemma: str
    pos: Pos
    rank: int
    count: int
    gloss: str
    supersense: str
    synonyms: tuple[str, ...]
    examples: tuple[str, ...]
    hypernyms: tuple[tuple[int, str, str], ...]  # (depth, name, words), as a tree is read
    annotations: tuple[str, ...]


def describe_word(
    word: str, lexicon: Lexicon, annotate: Callable[[Sense], Iterable[str]], pos: Pos | None = None
) -> list[Described]:
    """The senses of every lemma that a word could be a form of."""
    senses = [
        sense
        for each in POS_NAMES
        for lemma in lexicon.base_forms(word, each)
        for sense in lexicon.senses(lemma, each)
    ]
    if not senses and (named := lexicon.sense(word)):
        senses = [named]
    if not senses:
        raise WsdError(f"'{word}' is not in the lexicon ({lexicon.name}).")
    if pos and all(sense.pos != pos for sense in senses):
        has = " and ".join(dict.fromkeys(POS_NAMES[sense.pos] for sense in senses))
        raise WsdError(f"'{word}' has no {POS_NAMES[pos]} senses, only {has} senses.")
    wanted: dict[str, Sense] = {}  # A glossary's sense may have every part of speech.
    for sense in senses:
        if pos in (None, sense.pos):
            wanted.setdefault(sense.key, sense)
    return [_describe(sense, lexicon, annotate) for sense in wanted.values()]


def _describe(
    sense: Sense, lexicon: Lexicon, annotate: Callable[[Sense], Iterable[str]]
) -> Described:
    concept = lexicon.concept(sense.concept)
    pairs = zip(concept.words, lexicon.concept_senses(sense.concept), strict=True)
    tree, seen = [], {sense.concept}
    waiting = [(0, parent) for parent in reversed(lexicon.parents(sense.concept))]
    while waiting:
        depth, number = waiting.pop()
        above = lexicon.concept(number)
        tree.append((depth, above.name, ", ".join(above.words[:3])))
        if number not in seen:
            seen.add(number)
            waiting += [(depth + 1, parent) for parent in reversed(lexicon.parents(number))]
    return Described(
        *(sense.key, sense.name, sense.lemma, sense.pos, sense.rank, sense.count),
        *(sense.gloss, sense.supersense),
        synonyms=tuple(word for word, other in pairs if other.key != sense.key),
        examples=concept.examples,
        hypernyms=tuple(tree),
        annotations=tuple(annotate(sense)),
    )


def draw_senses(senses: Iterable[Described], width: int, *, tree: bool = False) -> list[Line]:
    lines: list[Line] = []
    group = None
    for sense in senses:
        if group != (group := (sense.lemma, sense.pos)):
            title = line(strong(sense.lemma.replace("_", " ")), muted(f"  {POS_NAMES[sense.pos]}"))
            lines += [*([line()] if lines else []), heading(title, width)]
        lines += wrap(
            Piece(sense.gloss, "strong", ("send", f"/senses {sense.key}")),
            width,
            Piece(f"{sense.rank:>3}  ", "accent"),
        )
        for detail in _details(sense, tree):
            lines += wrap(detail, width, "     ")
        for depth, name, words in sense.hypernyms if tree else ():
            branch = muted(" " * min(5 + depth, width // 2) + "└ ")
            lines += wrap(line(words, muted(f"  {name}")), width, branch)
    return lines


def _details(sense: Described, tree: bool) -> Iterable[Line]:
    yield from (line(muted(f"“{example}”")) for example in sense.examples[: None if tree else 2])
    yield from (line(Piece(note, "accent")) for note in sense.annotations)
    kin = [("also ", ", ".join(sense.synonyms))]
    if sense.hypernyms and not tree:
        kin.append(("under ", sense.hypernyms[0][2]))
    yield from (line(muted(label), words) for label, words in kin if words)
    facts = (sense.name, sense.key, sense.supersense, sense.count and f"tagged {sense.count}×")
    yield line(muted(" · ".join(str(fact) for fact in dict.fromkeys(facts) if fact)))
