from math import log
from random import Random

import pytest

from wsd_tui.algorithms.knowledge.taxonomy import SMOOTHING
from wsd_tui.corpora.fetch import corpus

BIRD, HERON, CRANE_1, CRANE_2 = log(20 / 5), log(20 / 1), log(20 / 4), log(20 / 2)
WORKED = {
    "path": (1 / 6, 1 / 3),
    "leacock-chodorow": (-log(6 / 8), -log(3 / 8)),
    "wu-palmer": (2 * 1 / (3 + 4), 2 * 3 / (4 + 4)),
    "resnik": (0, BIRD),
    "lin": (0, 2 * BIRD / (CRANE_2 + HERON)),
    "jiang-conrath": (1 / (1 + CRANE_1 + HERON), 1 / (1 + CRANE_2 + HERON - 2 * BIRD)),
    "hirst-st-onge": (8 - 5 - 1, 8 - 2 - 1),
}


@pytest.mark.parametrize("name", WORKED)
def test_crane_beside_heron(zoo, name):
    decision = zoo.decide(name, "heron crane", "crane")
    assert decision.scores == pytest.approx(WORKED[name])
    assert (decision.status, decision.choice) == ("chosen", 1)
    steps = [(step.relation, step.name) for step in decision.evidence[-1].steps]
    assert steps == [("", "crane.2"), ("hypernym", "bird"), ("hyponym", "heron")]


def test_context_words_add_up(zoo):
    decision = zoo.decide("path", "heron crane drill", "crane")
    assert decision.scores == pytest.approx((1 / 6 + 1 / 3, 1 / 3 + 1 / 6))
    assert decision.status == "fallback"


@pytest.mark.parametrize(
    ("word", "value"),
    [
        ("twin", 16),  # a synonym
        ("opposite", 16),  # one sideways link
        ("parent", 8 - 1),
        ("uncle", 8 - 2 - 1),  # up, sideways
        ("cousin", 8 - 3 - 2),  # up, sideways, down
        ("friend", 8 - 2 - 1),  # down, sideways
        ("spouse", 0),  # down, up
        ("rival", 0),  # sideways, up
    ],
)
def test_hirst_st_onge_allows_only_some_shapes(tiny, word, value):
    family = tiny(
        {
            "self.1": {"also": ["twin"], "hypernym": "parent", "antonym": "opposite"},
            "self.2": {},
            "opposite": {"hypernym": "rival"},
            "parent": {"also_see": "uncle"},
            "cousin": {"hypernym": "uncle"},
            "child": {"hypernym": "self.1 spouse", "similar_to": "friend"},
            **{name: {} for name in ("uncle", "spouse", "friend", "rival")},
        }
    )
    assert family.decide("hirst-st-onge", f"self {word}", "self").scores == (value, 0)


def test_mihalcea_moldovan_links_a_verb_to_a_noun(tiny):
    kitchen = tiny(
        {
            "beat.1": {"pos": "v", "gloss": "win a game"},
            "beat.2": {"pos": "v", "gloss": "stir food"},
            "whisk": {"pos": "v", "gloss": "froth in a bowl", "hypernym": "beat.2"},
            "egg": {"gloss": "oval food"},
            "yolk": {"gloss": "yellow part in a bowl", "hypernym": "egg"},
        }
    )
    decision = kitchen.decide("mihalcea-moldovan", "beat egg", "beat")
    assert decision.scores == pytest.approx((0, (1 + 1 / 2) / log(1 + 2)))
    assert [overlap.source for overlap in decision.evidence] == ["", "hyponym whisk"]
    tops_only = kitchen.decide("mihalcea-moldovan:concepts=1", "beat egg", "beat")
    assert tops_only.scores == pytest.approx((0, 1 / log(2)))


@pytest.fixture(scope="module")
def nltk_wordnet():
    import nltk
    from nltk.corpus.reader.wordnet import WordNetCorpusReader

    class Reader(WordNetCorpusReader):
        def map_wn(self, version="wordnet"):
            """Only other languages need this map, which is slow to make."""

    folder = str(corpus("wordnet"))
    nltk.data.path.append(folder)
    with pytest.warns(UserWarning, match="multilingual"):
        reader = Reader(folder, None)
    reader._max_depth["n"] = 19  # NLTK would read every noun to work this out.
    yield reader
    nltk.data.path.remove(folder)


@pytest.fixture(scope="module")
def pairs(nltk_wordnet):
    words = ["crane", "bank", "violin", "okapi", "plant", "head", "law", "time", "bread"]
    synsets = [synset for word in words for synset in nltk_wordnet.synsets(word, "n")]
    random = Random(0)
    return [random.sample(synsets, 2) for _ in range(200)]


def ours(engine, name, one, other):
    one, other = (engine.lexicon.sense(synset.name()).concept for synset in (one, other))
    return engine.workshop.build(name).closest(one, (other,))[0]


def test_path_measures_agree_with_nltk(engine, pairs):
    single = 0
    for a, b in pairs:
        assert ours(engine, "path", a, b) == pytest.approx(a.path_similarity(b))
        # NLTK counts the path in concepts, but the taxonomy's depth in links.
        expected = a.lch_similarity(b) + log(20 / 19)
        assert ours(engine, "leacock-chodorow", a, b) == pytest.approx(expected)
        # Given several ways up, NLTK takes its depths and lengths from different ones.
        if len(a.hypernym_paths()) == len(b.hypernym_paths()) == 1:
            single += 1
            assert ours(engine, "wu-palmer", a, b) == pytest.approx(a.wup_similarity(b))
    assert single > 50


def test_information_measures_agree_with_nltk(engine, nltk_wordnet, pairs):
    lexicon, counts = engine.lexicon, engine.lexicon.concept_counts() + SMOOTHING

    def uses(top):
        below, waiting = set(), [lexicon.sense(top.name()).concept]
        for concept in waiting:
            if concept not in below:
                below.add(concept)
                waiting += [n for _, n in lexicon.related(concept, "hyponym", "instance_hyponym")]
        return counts[list(below)].sum()

    tops = {top for pair in pairs for one in pair for way in one.hypernym_paths() for top in way}
    ic = {"n": {top.offset(): uses(top) for top in tops}}
    ic["n"][0] = ic["n"][nltk_wordnet.synset("entity.n.01").offset()]
    for a, b in pairs:
        assert ours(engine, "resnik", a, b) == pytest.approx(a.res_similarity(b, ic))
        assert ours(engine, "lin", a, b) == pytest.approx(a.lin_similarity(b, ic))
        distance = 1 / a.jcn_similarity(b, ic)
        assert ours(engine, "jiang-conrath", a, b) == pytest.approx(1 / (1 + distance))


@pytest.mark.parametrize("name", [name for name in WORKED if name != "hirst-st-onge"])
def test_the_shortcut_finds_the_best_of_all_a_words_senses(engine, name):
    measure = engine.workshop.build(name)
    for pos in "nv":
        others = tuple(sense.concept for sense in engine.lexicon.senses("head", pos))
        for sense in engine.lexicon.senses("line", pos):
            each = [measure.closest(sense.concept, (other,)) for other in others]
            best = measure.closest(sense.concept, others)
            assert (best or [0])[0] == pytest.approx(max((found or [0])[0] for found in each))
