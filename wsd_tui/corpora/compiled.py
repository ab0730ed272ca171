"""What algorithms draw from the public corpora, compiled on first use."""

from collections import Counter
from collections.abc import Callable

import numpy as np

from wsd_tui.core.examples import ExampleSet, compile_examples
from wsd_tui.core.lexicon import Lexicon
from wsd_tui.core.tables import Strings, Tables, pack_strings
from wsd_tui.core.terms import fold
from wsd_tui.corpora.fetch import corpus
from wsd_tui.corpora.semcor import read_semcor
from wsd_tui.storage.cache import disk_cache


def semcor_examples(wordnet: Callable[[], Lexicon]) -> ExampleSet:
    """Senses are held as WordNet 3.0 keys, so they carry over to any lexicon that has those."""
    cached = disk_cache("semcor", "1")
    tables = cached("examples-1", lambda: compile_examples(read_semcor(wordnet())))
    return ExampleSet("semcor", tables, cached)


class BrownFrequencies:
    def __init__(self) -> None:
        tables = disk_cache("brown", "1")("frequencies-1", _count_brown)
        self._words, self._rates = Strings(tables, "word"), tables["per_million"].data

    def per_million(self, word: str) -> float:
        row = self._words.find(word)
        return 0.0 if row is None else float(self._rates[row])


def _count_brown() -> Tables:
    tagged: Counter[bytes] = Counter()
    for file in corpus("brown").iterdir():
        if len(file.name) == 4 and file.name[2:].isdigit():  # ca01 to cr09
            tagged.update(file.read_bytes().split())
    counts: Counter[str] = Counter()
    for token, count in sorted(tagged.items()):
        word = fold(token.rpartition(b"/")[0].decode("latin-1"))
        if any(map(str.isalnum, word)):
            counts[word] += count
    rates = np.array(list(counts.values()), np.float64) * 1e6 / counts.total()
    return {"per_million": rates, **pack_strings("word", counts, searchable=True)}
