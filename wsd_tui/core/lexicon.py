"""Senses and concepts, and what an algorithm can ask of a lexicon."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING, Literal, Protocol

from msgspec import Struct

if TYPE_CHECKING:
    from wsd_tui.core.tables import Array, Cache

Pos = Literal["n", "v", "a", "r"]
POS_NAMES: dict[Pos, str] = {"n": "noun", "v": "verb", "a": "adjective", "r": "adverb"}

INVERSE_RELATIONS = {
    "hypernym": "hyponym",
    "instance_hypernym": "instance_hyponym",
    "member_holonym": "member_meronym",
    "substance_holonym": "substance_meronym",
    "part_holonym": "part_meronym",
    "topic_domain": "in_topic_domain",
    "region_domain": "in_region_domain",
    "usage_domain": "in_usage_domain",
}
RELATIONS = (
    *(name for pair in INVERSE_RELATIONS.items() for name in pair),
    *("antonym", "attribute", "entailment", "cause", "also_see", "verb_group", "similar_to"),
    *("derivation", "pertainym", "participle"),
)
PARENT_RELATIONS = ("hypernym", "instance_hypernym")
CHILD_RELATIONS = ("hyponym", "instance_hyponym")


class Sense(Struct, frozen=True, gc=False):
    """One meaning of one word."""

    key: str  # bank%1:17:01::
    name: str  # bank.n.01, shared with its synonyms
    lemma: str  # folded: hot_dog, friday
    pos: Pos
    gloss: str
    supersense: str  # noun.object, or empty
    count: int  # times tagged in the lexicon's own corpus
    rank: int  # 1 for the most frequent sense of this lemma and part of speech
    concept: int  # an index that holds within one lexicon only


class Concept(Struct, frozen=True, gc=False):
    """A meaning apart from any one word for it: WordNet's synset."""

    name: str
    pos: Pos
    gloss: str
    supersense: str
    words: tuple[str, ...]  # as written: "Friday", "hot dog"
    examples: tuple[str, ...]


class Lexicon(Protocol):
    """A compiled sense inventory. Concepts are numbered from 0 to `len(lexicon) - 1`."""

    name: str
    cached: Cache

    @property
    def base(self) -> Lexicon | None:
        """The lexicon that this one adds to. Its concepts keep their numbers and their texts."""

    def __len__(self) -> int: ...

    def __hash__(self) -> int:
        """What is worked out from a lexicon may be remembered under it."""

    def senses(self, lemma: str, pos: Pos | None = None) -> tuple[Sense, ...]:
        """A lemma's senses, most frequent first within each part of speech."""

    def sense(self, key: str) -> Sense | None:
        """The sense with this key, or the first sense of the concept with this name."""

    def base_forms(self, word: str, pos: Pos) -> tuple[str, ...]:
        """The lemmas that a word could be a form of, likeliest first."""

    def possible_bases(self, word: str, pos: Pos) -> tuple[str, ...]:
        """The word, and all that it could be a form of, whether or not they are lemmas."""

    def irregular_forms(self, lemma: str) -> tuple[str, ...]:
        """The listed forms of a folded lemma, such as "went" and "gone" for "go"."""

    def added_forms(self) -> set[str]:
        """The lemmas that it gives senses to on top of `base`, and its new irregular forms."""

    def continues(self, prefix: str) -> bool:
        """Whether some multiword starts with or is these folded words, such as `take_a`."""

    def concept(self, concept: int) -> Concept: ...

    def concept_senses(self, concept: int) -> tuple[Sense, ...]: ...

    def related(self, concept: int, *relations: str) -> list[tuple[str, int]]:
        """Each (relation, concept) one step away; by every relation if none is named."""

    def parents(self, concept: int) -> tuple[int, ...]: ...

    def ancestors(self, concept: int) -> Mapping[int, int]:
        """The fewest steps up to each ancestor, nearest first, the concept itself at 0."""

    def edges(self, *relations: str) -> tuple[Array, Array]:
        """The source and destination concepts of every such relation, for graph methods."""

    def concept_counts(self) -> Array:
        """Each concept's tagged count, summed over its senses."""
