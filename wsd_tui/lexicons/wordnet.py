"""Princeton WordNet 3.0, the default lexicon."""

from wsd_tui.core.source import LexiconSource
from wsd_tui.corpora.fetch import corpus
from wsd_tui.lexicons.princeton import read_entries, read_irregular_forms

WORDNET = LexiconSource(
    "wordnet-3.0",
    fingerprint="wordnet-3.0",
    entries=lambda: read_entries(corpus("wordnet")),
    irregular_forms=lambda: read_irregular_forms(corpus("wordnet")),
)
