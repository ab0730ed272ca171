"""Turns a source's entries into tables, alone or on top of another lexicon's tables."""

import re
from collections import Counter

import numpy as np

from wsd_tui.core.errors import WsdError, unknown
from wsd_tui.core.lexicon import INVERSE_RELATIONS, POS_NAMES, RELATIONS
from wsd_tui.core.source import Entry, LexiconSource
from wsd_tui.core.tables import Array, Strings, Tables, appended, boundaries, pack_strings
from wsd_tui.core.terms import fold

# A concept's text is one string, so that one read gets all of it.
FIELD, ITEM = "\x1e", "\x1f"
POS_ORDER = tuple(POS_NAMES)
ANY_POS = len(POS_ORDER)
_LONGEST_MULTIWORD = 200  # characters; its prefixes take room that grows with the square
_RELATION_CODES = {name: code for code, name in enumerate(RELATIONS)}
_INVERSES = INVERSE_RELATIONS | {inverse: name for name, inverse in INVERSE_RELATIONS.items()}
_INVERSE_CODES = np.array([_RELATION_CODES.get(_INVERSES.get(name, ""), -1) for name in RELATIONS])


def compile_lexicon(source: LexiconSource, base: Tables | None = None) -> Tables:
    """Concepts of `base` keep their numbers, and the source's follow them."""
    entries = list(source.entries())
    _check(source.name, entries)
    first = len(base["concept.senses"]) - 1 if base else 0
    lemmas = [lemma for entry in entries for lemma in entry.lemmas]
    folded = [fold(lemma.text) for lemma in lemmas]
    sizes = [len(entry.lemmas) for entry in entries]
    codes = [ANY_POS if entry.any_pos else POS_ORDER.index(entry.pos) for entry in entries]
    irregular = [(fold(form), pos, fold(lemma)) for form, pos, lemma in source.irregular_forms()]
    prefixes = {
        lemma[: gap.start()].replace("-", "_")  # People type "well-known" with a space too.
        for lemma in folded
        if ("_" in lemma or "-" in lemma) and len(lemma) <= _LONGEST_MULTIWORD
        for gap in re.finditer("[-_]|$", lemma)
    }
    columns: dict[str, Array] = {
        "sense.concept": np.repeat(np.arange(first, first + len(entries), dtype=np.int32), sizes),
        "sense.pos": np.repeat(codes, sizes).astype(np.uint8),
        "sense.count": np.array([lemma.count for lemma in lemmas], np.int32),
        "sense.rank": np.array([lemma.rank for lemma in lemmas], np.int32),
    }
    if base:
        columns["sense.rank"] += base["sense.rank"].max()
        columns = appended(base, columns)
        if source.replaces_words:
            _hide_earlier_senses(columns, base, folded)
    tables = columns | {"concept.senses": boundaries(np.bincount(columns["sense.concept"]))}
    for name, strings, searchable in (
        ("concept.name", (entry.name for entry in entries), True),
        ("concept.text", map(_concept_text, entries), False),
        ("sense.key", (lemma.key for lemma in lemmas), True),
        ("sense.lemma", folded, True),
        ("prefix", sorted(prefixes), True),
        ("irregular.form", (f"{pos} {form}" for form, pos, _ in irregular), True),
        ("irregular.lemma", (lemma for _, _, lemma in irregular), False),
    ):
        tables |= pack_strings(name, strings, searchable=searchable, after=base)
    return tables | _relation_tables(source.name, entries, first, base)


def _check(lexicon: str, entries: list[Entry]) -> None:
    if not entries:
        raise WsdError(f"The lexicon '{lexicon}' has no entries.")
    for entry in entries:
        if entry.pos not in POS_NAMES or not entry.lemmas:
            raise WsdError(f"{lexicon}: '{entry.name}' needs a word, and n, v, a or r as its pos.")
        if not all(0 <= number < 1 << 30 for x in entry.lemmas for number in (x.count, x.rank)):
            raise WsdError(f"{lexicon}: '{entry.name}' has a count or rank that is out of range.")
    names = Counter(entry.name for entry in entries)
    keys = Counter(lemma.key for entry in entries for lemma in entry.lemmas)
    for kind, counts in (("name", names), ("sense key", keys)):
        [(value, count)] = counts.most_common(1)
        if count > 1:
            raise WsdError(f"{lexicon}: the {kind} '{value}' is used {count} times.")


def _concept_text(entry: Entry) -> str:
    words = [lemma.text for lemma in entry.lemmas]
    fields = [[entry.name], [entry.gloss], [entry.supersense], words, entry.examples]
    cleaned = ([item.replace(FIELD, " ").replace(ITEM, " ") for item in items] for items in fields)
    return FIELD.join(map(ITEM.join, cleaned))


def _hide_earlier_senses(columns: dict[str, Array], base: Tables, lemmas: list[str]) -> None:
    """A negative rank keeps a sense out of its word's list, though its key still resolves."""
    earlier = Strings(base, "sense.lemma")
    for lemma, pos in zip(lemmas, columns["sense.pos"][len(earlier) :], strict=True):
        for row in earlier.find_all(lemma):
            if pos in (columns["sense.pos"][row], ANY_POS):
                columns["sense.rank"][row] = -1


def _relation_tables(
    lexicon: str, entries: list[Entry], first: int, base: Tables | None
) -> dict[str, Array]:
    numbers = {entry.name: number for number, entry in enumerate(entries, first)}
    earlier = Strings(base, "concept.name") if base else None
    flat: list[int] = []
    for number, entry in enumerate(entries, first):
        for relation, name in entry.relations:
            other = numbers.get(name)
            if other is None and (earlier is None or (other := earlier.find(name)) is None):
                raise WsdError(f"{lexicon}: '{entry.name}' refers to '{name}', which is missing.")
            if relation not in _RELATION_CODES:
                raise unknown("relation", relation, RELATIONS)
            flat += number, _RELATION_CODES[relation], other
    edges = np.array(flat, np.int64).reshape(-1, 3).T
    inverses = np.stack([edges[2], _INVERSE_CODES[edges[1]], edges[0]])
    edges = np.hstack([edges, inverses[:, inverses[1] >= 0]])
    if base:
        sources = np.repeat(np.arange(first), np.diff(base["concept.edges"]))
        edges = np.hstack([edges, [sources, base["edge.relation"], base["edge.concept"]]])
    total = first + len(entries)
    shape = (total, len(RELATIONS), total)
    ordered = np.sort(np.ravel_multi_index(tuple(edges), shape))
    ordered = ordered[np.diff(ordered, prepend=-1) > 0]  # Many times quicker than np.unique.
    sources, relations, destinations = np.unravel_index(ordered, shape)
    return {
        "concept.edges": boundaries(np.bincount(sources, minlength=total)),
        "edge.relation": relations.astype(np.uint8),
        "edge.concept": destinations.astype(np.int32),
    }
