"""The weighted, undirected graph of concepts that PageRank walks on."""

from collections.abc import Collection
from zlib import crc32

import numpy as np

from wsd_tui.algorithms.knowledge.arrays import run_starts
from wsd_tui.algorithms.knowledge.glosses import gloss_words
from wsd_tui.algorithms.knowledge.links import compile_links
from wsd_tui.algorithms.knowledge.prior import smoothed_count
from wsd_tui.core.lexicon import POS_NAMES, Lexicon
from wsd_tui.core.tables import Array, Strings, Tables, appended, pack_strings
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
    pairs = np.sort(sources << 32 | ends)
    pairs = pairs[run_starts(pairs)]
    return pairs >> 32, pairs & 0xFFFFFFFF, np.ones(len(pairs), np.float32)


def _gloss_mentions(lexicon: Lexicon) -> Edges:
    """From each concept to the senses of those words in its gloss that are in little doubt."""
    _, tokens, concepts = gloss_words(lexicon, ("definition", "examples"))
    _, synonyms, owners = gloss_words(lexicon, ("synonyms",))
    read = _word_senses(lexicon)
    # In its own examples a word has this very sense, not its commonest.
    names = np.sort(owners << 32 | read["stem"][synonyms])
    uses = concepts << 32 | read["stem"][tokens]
    own = np.searchsorted(names, uses, "right") > np.searchsorted(names, uses)
    sure = (read["share"][tokens] >= _DOMINANT) & ~own
    tokens, concepts = tokens[sure], concepts[sure]
    meanings = read["meaning"][tokens]
    # As with IDF, a word in many glosses says little about any of them.
    mentions = np.bincount(meanings)[meanings].clip(max=len(lexicon))
    rarity = 1 - np.log(mentions) / np.log(1 + len(lexicon))
    return concepts, meanings, read["share"][tokens] * rarity


def _word_senses(lexicon: Lexicon) -> Tables:
    return lexicon.cached("gloss-word-senses-2", lambda: _read_words(lexicon))


def _read_words(lexicon: Lexicon) -> Tables:
    """Each gloss word's stem and commonest sense. On a base, only what may differ is looked up."""
    words, tokens, _ = gloss_words(lexicon, ("definition", "examples"))
    earlier = _word_senses(lexicon.base) if lexicon.base else {}
    numbers = {each: n for n, each in enumerate(Strings(earlier, "stems") if earlier else ())}
    new = range(len(earlier.get("stem", ())), len(words))
    stems = np.array(
        [numbers.setdefault(stem(fold(words[n])), len(numbers)) for n in new], np.int32
    )
    blank = {"meaning": np.zeros(len(new), np.int32), "share": np.zeros(len(new), np.float32)}
    tables = appended(earlier, {"stem": stems, **blank}) | pack_strings("stems", numbers)
    due = np.bincount(tokens, minlength=len(words)) > 0
    if earlier:
        added = [_hash(form) for form in lexicon.added_forms()]
        due[earlier["form.word"]] = False
        due[earlier["form.word"][np.isin(earlier["form.hash"], added)]] = True
    forms: list[int] = []  # Pairs of a word and something that it could be a form of.
    for number in np.flatnonzero(due).tolist():
        word = fold(words[number])
        tables["meaning"][number], tables["share"][number] = _commonest_sense(lexicon, word)
        for form in {word}.union(*[lexicon.possible_bases(word, pos) for pos in POS_NAMES]):
            forms += number, _hash(form)
    owners, hashes = np.array(forms, np.uint32).reshape(-1, 2).T
    return tables | appended(earlier, {"form.word": owners, "form.hash": hashes})


def _hash(form: str) -> int:
    return crc32(form.encode())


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
