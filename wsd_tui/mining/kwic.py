"""Key word in context: a word's lines in SemCor or in a user's files, grouped by sense."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache, partial
from pathlib import PurePath

from msgspec import Struct

from wsd_tui.core.document import Document, Span
from wsd_tui.core.errors import WsdError
from wsd_tui.core.examples import ExampleSet
from wsd_tui.core.inflection import unchanging_start
from wsd_tui.core.lexicon import POS_NAMES, Lexicon, Pos, Sense
from wsd_tui.core.progress import report
from wsd_tui.core.terms import WORD, fold
from wsd_tui.corpora.unlabelled import Record
from wsd_tui.engine.engine import Engine
from wsd_tui.engine.stream import Edition, map_documents
from wsd_tui.mining.concordance import LIMIT, Concordance, Group, Occurrence
from wsd_tui.mining.documents import document_of

_NO_SENSE = "no sense", "taken as a name, or as another word"


class _Hit(Struct, frozen=True):
    key: str | None
    occurrence: Occurrence
    fallback: bool = False
    algorithm: str | None = None


def tagged_concordance(
    word: str, engine: Engine, *, pos: Pos | None = None, limit: int | None = LIMIT
) -> Concordance:
    """By the tags of SemCor, or of the engine's trained set if that has the word."""
    senses = _senses(word, engine.lexicon, pos)
    examples = engine.trained.examples if engine.trained else None
    if examples is None or not any(len(examples.rows(sense.key)) for sense in senses):
        examples = engine.workshop.examples
    groups = [
        Group(sense.name, sense.key, sense.gloss, len(rows), _examples(examples, rows[:limit]))
        for sense in senses
        if (rows := examples.rows(sense.key).tolist())
    ]
    name = "SemCor" if examples.name == "semcor" else examples.name
    if not groups:
        raise WsdError(f"{name} has no tagged line for '{word}'. Name files of your own to search.")
    return Concordance(word, f"in {name}, as tagged there", _largest_first(groups))


def concordance_of(
    word: str,
    records: Iterable[Record],
    edition: Edition,
    *,
    pos: Pos | None = None,
    limit: int | None = LIMIT,
    jobs: int | None = None,
) -> Concordance:
    """From a user's documents, by the verdict. Memory holds only the lines that are listed."""
    lexicon = edition.engine.lexicon
    senses = {sense.key: sense for sense in _senses(word, lexicon, pos)}
    lemmas = frozenset(sense.lemma for sense in senses.values())
    likely = filter(_may_hold(lemmas, lexicon), counted(records))
    work = partial(_hits, lemmas=lemmas)
    counts, fallbacks, algorithms = Counter[str | None](), Counter[str | None](), Counter[str]()
    lines: dict[str | None, list[Occurrence]] = defaultdict(list)
    for hits in map_documents(work, likely, edition, size=Record.size, jobs=jobs):
        for hit in hits:
            if pos and hit.key not in senses:
                continue
            counts[hit.key] += 1
            fallbacks[hit.key] += hit.fallback
            algorithms.update(filter(None, [hit.algorithm]))
            if limit is None or len(lines[hit.key]) < limit:
                lines[hit.key].append(hit.occurrence)
    if not counts:
        raise WsdError(f"No line has '{word}'{_as(pos)}.")
    groups = []
    for key, count in counts.items():
        sense = lexicon.sense(key) if key else None
        name, gloss = (sense.name, sense.gloss) if sense else _NO_SENSE
        groups.append(Group(name, key, gloss, count, tuple(lines[key]), fallbacks[key]))
    tagger = ", ".join(name for name, _ in algorithms.most_common()) or "sense frequency"
    return Concordance(word, f"in your text, as tagged by {tagger}", _largest_first(groups))


def counted(records: Iterable[Record]) -> Iterator[Record]:
    for count, record in enumerate(records):
        report("Documents searched:", count)
        yield record
    report("")


def places(record: Record, text: str, spans: Iterable[Span]) -> Iterator[str]:
    """`FILE:LINE` for each span of a record's text, in order."""
    name, line, counted_to = PurePath(record.source).name, record.line, 0
    for start, _ in spans:
        if record.verbatim:
            line, counted_to = line + text.count("\n", counted_to, start), start
        yield f"{name}:{line}"


def _senses(word: str, lexicon: Lexicon, pos: Pos | None) -> list[Sense]:
    """Of the word itself if it is a lemma, so that "saw" does not bring every "see"."""
    parts = [pos] if pos else list(POS_NAMES)
    senses = list(lexicon.senses(word, pos)) or [
        sense
        for part in parts
        for lemma in lexicon.base_forms(word, part)
        for sense in lexicon.senses(lemma, part)
    ]
    if not senses:
        raise WsdError(f"'{word}' is not in {lexicon.name}{_as(pos)}. --cluster needs no lexicon.")
    return senses


def _as(pos: Pos | None) -> str:
    return f" as {'an' if pos in ('a', 'r') else 'a'} {POS_NAMES[pos]}" if pos else ""


def _examples(examples: ExampleSet, rows: Iterable[int]) -> tuple[Occurrence, ...]:
    found = ((*examples.sentence(row), examples.source(row)) for row in rows)
    return tuple(Occurrence.at(text, *span, source) for text, span, source in found)


def _largest_first(groups: Iterable[Group]) -> tuple[Group, ...]:
    return tuple(sorted(groups, key=lambda group: (group.key is None, -group.count)))


def _may_hold(lemmas: frozenset[str], lexicon: Lexicon) -> Callable[[Record], bool]:
    """Looking words up is far quicker than parsing, and rules out most documents."""
    openings = {part for lemma in lemmas for part in WORD.findall(lemma)[:1]} | lemmas
    irregular = (form for each in openings for form in lexicon.irregular_forms(each))
    starts = (*map(unchanging_start, openings), *irregular)

    @lru_cache(1 << 16)
    def matches(word: str) -> bool:
        bases = (base for pos in POS_NAMES for base in lexicon.base_forms(word, pos))
        return fold(word) in openings or not openings.isdisjoint(bases)

    def may_hold(record: Record) -> bool:
        text = fold(record.text())
        words = WORD.findall(text) if any(start in text for start in starts) else ()
        return any(matches(word) for word in words if word.startswith(starts))

    return may_hold


def _hits(engine: Engine, record: Record, *, lemmas: frozenset[str]) -> list[_Hit]:
    document = document_of(engine, record)
    asked = [t for t in document.targets if any(each.lemma in lemmas for each in t.readings)]
    comparison = engine.disambiguate(document.asking(asked))
    for failure in comparison.errors:
        raise WsdError(f"{failure.algorithm} failed: {failure.message}")
    words = {(w.start, w.end): w for w in comparison.words_and_parts() if w.lemma in lemmas}
    inside = {offset for start, end in words for offset in range(start, end)}
    spans = sorted([*words, *_untagged(document, lemmas, inside)])
    hits = []
    for (start, end), place in zip(spans, places(record, document.text, spans), strict=True):
        occurrence = Occurrence.at(document.text, start, end, place)
        verdict = words[start, end].verdict if (start, end) in words else None
        hits.append(
            _Hit(verdict.key, occurrence, verdict.status == "fallback", verdict.source)
            if verdict
            else _Hit(None, occurrence)
        )
    return hits


def _untagged(document: Document, lemmas: frozenset[str], inside: set[int]) -> Iterator[Span]:
    for token in document.tokens:
        if token.start not in inside and not lemmas.isdisjoint((token.lemma, fold(token.text))):
            yield token.start, token.end
