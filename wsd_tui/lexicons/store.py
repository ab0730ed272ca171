"""The Lexicon that algorithms see, read straight from compiled tables."""

from collections.abc import Callable, Mapping
from functools import lru_cache

import numpy as np

from wsd_tui.core.errors import WsdError
from wsd_tui.core.inflection import FALSE_FORMS, regular_bases
from wsd_tui.core.lexicon import PARENT_RELATIONS, RELATIONS, Concept, Pos, Sense
from wsd_tui.core.source import LexiconSource
from wsd_tui.core.tables import Array, Cache, Strings, Tables, memory_cache
from wsd_tui.core.terms import fold
from wsd_tui.lexicons.compiler import ANY_POS, FIELD, ITEM, POS_ORDER, compile_lexicon
from wsd_tui.storage.cache import disk_cache

# Part of every fingerprint, so that raising it also renews all that was derived from a lexicon.
_VERSION = 1
_REMEMBERED = 1 << 14
_POS_OF_CODE: dict[int, Pos] = {**dict(enumerate(POS_ORDER)), ANY_POS: "n"}
_MOST_ANCESTORS = 1000  # A chain's lists of ancestors grow with the square of its length.
_CODES_OF_POS = {pos: (code, ANY_POS) for code, pos in enumerate(POS_ORDER)}


class CompiledLexicon:
    """Implements `wsd_tui.core.lexicon.Lexicon`, which documents the methods."""

    def __init__(
        self,
        source: LexiconSource,
        base: "CompiledLexicon | None" = None,
        *,
        keep: bool = True,
        cache: Callable[[str, str], Cache] = disk_cache,
    ) -> None:
        """Without `keep`, nothing is written to the cache folder."""
        self.base = base
        self.name: str = f"{base.name}+{source.name}" if base else source.name
        self.fingerprint: str = f"{base.fingerprint if base else _VERSION} {source.fingerprint}"
        self.cached = cache(self.name, self.fingerprint) if keep else memory_cache()
        below = base._tables if base else None
        tables = self.cached("senses-4", lambda: compile_lexicon(source, below))
        self._tables: Tables = tables
        self._names = Strings(tables, "concept.name")
        self._texts = Strings(tables, "concept.text")
        self._keys = Strings(tables, "sense.key")
        self._lemmas = Strings(tables, "sense.lemma")
        self._prefixes = Strings(tables, "prefix")
        self._irregular_forms = Strings(tables, "irregular.form")
        self._irregular_lemmas = Strings(tables, "irregular.lemma")
        self._sense_starts = tables["concept.senses"].data
        self._concepts = tables["sense.concept"].data
        self._pos = tables["sense.pos"].data
        self._counts = tables["sense.count"].data
        self._ranks = tables["sense.rank"].data
        self._edge_starts = tables["concept.edges"].data
        self._relations = tables["edge.relation"].data
        self._destinations = tables["edge.concept"].data
        for method in ("senses", "base_forms", "parents", "ancestors", "_listed"):
            room = _REMEMBERED // 4 if method in ("parents", "ancestors") else _REMEMBERED
            setattr(self, method, lru_cache(room)(getattr(self, method)))

    def __len__(self) -> int:
        return len(self._names)

    def senses(self, lemma: str, pos: Pos | None = None) -> tuple[Sense, ...]:
        if pos is None:
            by_key: dict[str, Sense] = {}
            for sense in (sense for each in POS_ORDER for sense in self.senses(lemma, each)):
                by_key.setdefault(sense.key, sense)  # One sense may have every part of speech.
            return tuple(by_key.values())
        lemma, rows = fold(lemma), self._rows(lemma, pos)
        return tuple([self._sense(row, lemma, pos, rank) for rank, row in enumerate(rows, 1)])

    def sense(self, key: str) -> Sense | None:
        row = self._keys.find(key)
        if row is None and (concept := self._names.find(key)) is not None:
            row = self._sense_starts[concept]
        return None if row is None else self._ranked(row)

    def base_forms(self, word: str, pos: Pos) -> tuple[str, ...]:
        known = [form for form in self.possible_bases(word, pos) if self._rows(form, pos)]
        if len(known) > 1:
            known.sort(key=lambda form: -sum(self._counts[row] for row in self._rows(form, pos)))
        return tuple(known)

    def possible_bases(self, word: str, pos: Pos) -> tuple[str, ...]:
        word = fold(word)
        irregular = [
            self._irregular_lemmas[row] for row in self._irregular_forms.find_all(f"{pos} {word}")
        ]
        # A form listed as its own base, such as "gas" or "seed", has no ending to remove.
        regular = () if word in irregular else regular_bases(word, pos)
        bases = dict.fromkeys([word, *irregular, *regular])
        return tuple([base for base in bases if (word, base) not in FALSE_FORMS])

    def irregular_forms(self, lemma: str) -> tuple[str, ...]:
        rows = (row for row, each in enumerate(self._irregular_lemmas) if each == lemma)
        return tuple([self._irregular_forms[row].partition(" ")[2] for row in rows])

    def added_forms(self) -> set[str]:
        lemmas = range(len(self.base._lemmas) if self.base else 0, len(self._lemmas))
        irregular = self._irregular() - (self.base._irregular() if self.base else set())
        forms = {form.partition(" ")[2] for form, _ in irregular}
        return forms | {self._lemmas[row] for row in lemmas}

    def continues(self, prefix: str) -> bool:
        return self._prefixes.find(prefix) is not None

    def concept(self, concept: int) -> Concept:
        name, gloss, supersense, words, examples = self._texts[concept].split(FIELD)
        pos = _POS_OF_CODE[self._pos[self._sense_starts[concept]]]
        sentences = tuple(examples.split(ITEM)) if examples else ()
        return Concept(name, pos, gloss, supersense, tuple(words.split(ITEM)), sentences)

    def concept_senses(self, concept: int) -> tuple[Sense, ...]:
        rows = range(self._sense_starts[concept], self._sense_starts[concept + 1])
        return tuple(map(self._ranked, rows))

    def related(self, concept: int, *relations: str) -> list[tuple[str, int]]:
        edges = slice(self._edge_starts[concept], self._edge_starts[concept + 1])
        return [
            (RELATIONS[code], other)
            for code, other in zip(self._relations[edges], self._destinations[edges], strict=True)
            if not relations or RELATIONS[code] in relations
        ]

    def parents(self, concept: int) -> tuple[int, ...]:
        return tuple([parent for _, parent in self.related(concept, *PARENT_RELATIONS)])

    def ancestors(self, concept: int) -> Mapping[int, int]:
        steps, queue = {concept: 0}, [concept]
        for below in queue:
            for parent in self.parents(below):
                if parent not in steps:  # Taxonomies have cycles.
                    steps[parent] = steps[below] + 1
                    queue.append(parent)
            if len(queue) > _MOST_ANCESTORS + 1:
                raise WsdError(
                    f"In {self.name}, {self._names[concept]} has more than "
                    f"{_MOST_ANCESTORS:,} ancestors. Check its chain of parents."
                )
        return steps

    def edges(self, *relations: str) -> tuple[Array, Array]:
        codes = [RELATIONS.index(relation) for relation in relations or RELATIONS]
        wanted = np.isin(self._tables["edge.relation"], codes)
        degrees = np.diff(self._tables["concept.edges"])
        sources = np.repeat(np.arange(len(self), dtype=np.int32), degrees)
        return sources[wanted], self._tables["edge.concept"][wanted]

    def concept_counts(self) -> Array:
        return np.bincount(self._tables["sense.concept"], self._tables["sense.count"])

    def counts_by_key(self) -> dict[str, int]:
        tagged = np.flatnonzero(self._tables["sense.count"]).tolist()
        return {self._keys[row]: self._counts[row] for row in tagged}

    def _irregular(self) -> set[tuple[str, str]]:
        return set(zip(self._irregular_forms, self._irregular_lemmas, strict=True))

    def _listed(self, lemma: str) -> list[int]:
        rows = [row for row in self._lemmas.find_all(fold(lemma)) if self._ranks[row] >= 0]
        return sorted(rows, key=self._ranks.__getitem__)

    def _rows(self, lemma: str, pos: Pos) -> list[int]:
        return [row for row in self._listed(lemma) if self._pos[row] in _CODES_OF_POS[pos]]

    def _sense(self, row: int, lemma: str, pos: Pos, rank: int) -> Sense:
        concept = self._concepts[row]
        name, gloss, supersense, _ = self._texts[concept].split(FIELD, 3)
        key, count = self._keys[row], self._counts[row]
        return Sense(key, name, lemma, pos, gloss, supersense, count, rank, concept)

    def _ranked(self, row: int) -> Sense:
        lemma, pos, key = self._lemmas[row], _POS_OF_CODE[self._pos[row]], self._keys[row]
        senses = self.senses(lemma, pos)
        listed = next((sense for sense in senses if sense.key == key), None)
        return listed or self._sense(row, lemma, pos, len(senses) + 1)
