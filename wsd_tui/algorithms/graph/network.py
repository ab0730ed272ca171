"""The weighted, undirected graph of concepts that PageRank walks on."""

from collections.abc import Collection

import numpy as np

from wsd_tui.algorithms.knowledge.glosses import gloss_words
from wsd_tui.algorithms.knowledge.links import compile_links
from wsd_tui.algorithms.knowledge.prior import smoothed_count
from wsd_tui.core.lexicon import POS_NAMES, Lexicon
from wsd_tui.core.tables import Array, Tables
from wsd_tui.core.terms import STOP_WORDS, fold, stem

# A gloss word stands for its commonest sense if that has at least this share of its uses.
_DOMINANT = 0.5

Edges = tuple[Array, Array, Array]


def open_network(lexicon: Lexicon, edges: Collection[str]) -> Tables:
    """The tables of `compile_links`, and as `strength` the weight of each concept's links."""
    kinds = sorted(edges)

    def build() -> Tables:
        groups = [_EDGES[kind](lexicon) for kind in kinds]
        both_ways = [(np.r_[a, b], np.r_[b, a], np.r_[w, w]) for a, b, w in groups]
        tables = compile_links(len(lexicon), both_ways)
        sources = np.repeat(np.arange(len(lexicon)), np.diff(tables["starts"]))
        return tables | {"strength": np.bincount(sources, tables["weights"], len(lexicon))}

    return lexicon.cached(f"network-{'+'.join(kinds)}-1", build)


def _relations(lexicon: Lexicon) -> Edges:
    """One edge for each related pair, however many ways the lexicon lists it."""
    sources, ends = np.sort(np.stack(lexicon.edges()).astype(np.int64), axis=0)
    pairs = np.unique(sources << 32 | ends)
    return pairs >> 32, pairs & 0xFFFFFFFF, np.ones(len(pairs), np.float32)


def _gloss_mentions(lexicon: Lexicon) -> Edges:
    """From each concept to the senses of those words in its gloss that are in little doubt."""
    words, tokens, concepts = gloss_words(lexicon, ("definition", "examples"))
    _, synonyms, owners = gloss_words(lexicon, ("synonyms",))

    def read_words() -> Tables:
        folded, numbers = [fold(word) for word in words], dict[str, int]()
        meanings, shares = np.zeros(len(words), np.int32), np.zeros(len(words), np.float32)
        for word in np.flatnonzero(np.bincount(tokens)).tolist():
            meanings[word], shares[word] = _commonest_sense(lexicon, folded[word])
        stems = [numbers.setdefault(stem(word), len(numbers)) for word in folded]
        return {"meaning": meanings, "share": shares, "stem": np.array(stems, np.int32)}

    read = lexicon.cached("gloss-word-senses-1", read_words)
    # In its own examples a word has this very sense, not its commonest.
    own = np.isin(concepts << 32 | read["stem"][tokens], owners << 32 | read["stem"][synonyms])
    sure = (read["share"][tokens] >= _DOMINANT) & ~own
    tokens, concepts = tokens[sure], concepts[sure]
    meanings = read["meaning"][tokens]
    # As with IDF, a word in many glosses says little about any of them.
    mentions = np.bincount(meanings)[meanings].clip(max=len(lexicon))
    rarity = 1 - np.log(mentions) / np.log(1 + len(lexicon))
    return concepts, meanings, read["share"][tokens] * rarity


def _commonest_sense(lexicon: Lexicon, word: str) -> tuple[int, float]:
    """The concept that a word most often means, and its share of the word's uses."""
    uses = {
        sense.concept: smoothed_count(sense.count, sense.rank)
        for pos in (POS_NAMES if word not in STOP_WORDS else ())
        for lemma in lexicon.base_forms(word, pos)
        for sense in lexicon.senses(lemma, pos)
    }
    concept = max(uses, key=uses.__getitem__, default=0)
    return concept, uses[concept] / sum(uses.values()) if uses else 0.0


_EDGES = {"relations": _relations, "glosses": _gloss_mentions}
