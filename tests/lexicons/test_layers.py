"""Tables that continue a base's must be those that reading the whole lexicon gives."""

import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st

from wsd_tui.algorithms.graph.network import open_network
from wsd_tui.algorithms.knowledge.glosses import open_glosses
from wsd_tui.algorithms.knowledge.taxonomy import Taxonomy
from wsd_tui.core.source import Entry, Lemma, LexiconSource
from wsd_tui.lexicons.store import CompiledLexicon

WORDS = st.sampled_from(
    ["pod", "pods", "Pod", "mouse", "mice", "run", "running", "the", "café", "sea", "hot dog", "½"]
)
TEXT = st.lists(WORDS, max_size=4).map(" ".join)
LINK = st.tuples(st.sampled_from(["hypernym", "hypernym", "hyponym", "antonym"]), st.integers(0, 9))
ROW = st.tuples(
    WORDS, st.sampled_from("nv"), st.integers(0, 9), TEXT, TEXT, st.lists(LINK, max_size=2)
)
LAYER = st.tuples(st.lists(ROW, min_size=1, max_size=5), st.booleans(), st.booleans())


def stacked(layers):
    lexicon = None
    for rows, irregular, replaces in layers:
        first = len(lexicon or ())
        entries = [
            Entry(
                *(f"c{n}", pos, gloss, (Lemma(word, f"k{n}", count),), (example,)),
                tuple((kind, f"c{other % (first + len(rows))}") for kind, other in links),
            )
            for n, (word, pos, count, gloss, example, links) in enumerate(rows, first)
        ]
        forms = [("mice", "n", "mouse")] * irregular
        source = LexiconSource("layer", "1", entries.copy, forms.copy, replaces)
        lexicon = CompiledLexicon(source, lexicon, keep=False)
    return lexicon


def derived(lexicon):
    taxonomy = Taxonomy(lexicon)
    columns = ("depth", "deepest", "height", "descendants", "information")
    return [
        {name: np.array(getattr(taxonomy, name)) for name in columns},
        open_glosses(lexicon, ["definition"], True, True).tables,
        open_glosses(lexicon, ["synonyms", "examples"], False, False).tables,
        open_network(lexicon, ["glosses", "relations"]),
    ]


@settings(max_examples=100)
@given(st.lists(LAYER, min_size=2, max_size=3))
def test_continuing_a_base_changes_no_table(layers):
    whole = stacked(layers)
    whole.base = None
    np.testing.assert_equal(derived(stacked(layers)), derived(whole))
