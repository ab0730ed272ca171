from itertools import product
from math import log, sqrt
from random import Random

import pytest

from wsd_tui.algorithms.lesk.annealing import anneal
from wsd_tui.core.document import Labelled

PINE_CONE = {
    "pine.1": {"gloss": "waste away through sorrow or illness"},
    "pine.2": {"gloss": "kinds of evergreen tree with needle-shaped leaves", "hypernym": "conifer"},
    "cone.1": {"gloss": "solid body which narrows to a point"},
    "cone.2": {"gloss": "something of this shape, whether solid or hollow"},
    "cone.3": {"gloss": "fruit of certain evergreen trees (fir, pine)"},
    "conifer": {"gloss": "a tree that yields resin"},
}


@pytest.fixture
def forest(tiny):
    return tiny(PINE_CONE)


def shared(decision, key):
    found = [e for e in decision.evidence if e.sense == key]
    return sorted(match.term for overlap in found for match in overlap.matches)


def test_pine_cone(forest):
    pine, cone = (forest.decide("lesk-original", "pine cone", word) for word in ("pine", "cone"))
    assert (pine.status, pine.scores) == ("chosen", (1, 3))
    assert (cone.status, cone.scores) == ("chosen", (0, 1, 3))
    assert shared(cone, "cone.3") == ["evergreen", "pine", "trees"]
    overlap = cone.evidence[-1]
    in_other = {overlap.other[slice(*match.in_text[0])] for match in overlap.matches}
    assert in_other == {"evergreen", "pine", "tree"}


@pytest.mark.parametrize(
    ("options", "scores"),
    [
        ("gloss=definition", (0, 1, 2)),
        ("gloss=definition,stemming=off", (0, 0, 1)),
        ("gloss=definition,stemming=off,stop-words=off", (0, 1, 2)),
    ],
)
def test_options_change_what_overlaps(forest, options, scores):
    assert forest.decide(f"lesk-original:{options}", "pine cone", "cone").scores == scores


def test_simplified_counts_each_context_word_once_and_points_at_it(forest):
    document = forest.document("hollow solid cone of solids")
    decision = forest.decide("lesk-simplified", document, "cone")
    assert decision.scores == (1, 2, 0)
    [match] = decision.evidence[0].matches
    assert [document.text[slice(*span)] for span in match.in_text] == ["solid", "solids"]
    assert decision.evidence[0].gloss[slice(*match.in_gloss[0])] == "solid"


def test_the_window_counts_content_words_and_stops_at_the_sentence(forest):
    text = "fruit . hollow red of the cone"
    scores = [
        forest.decide(f"lesk-simplified:{options}", text, "cone").scores
        for options in ("window=1", "window=3", "window=3,scope=text")
    ]
    assert scores == [(0, 0, 0), (0, 1, 0), (0, 1, 1)]


def test_a_tie_falls_back_on_the_earlier_sense(forest):
    decision = forest.decide("lesk-simplified", "hollow fruit cone", "cone")
    assert (decision.status, decision.choice) == ("fallback", 1)


def test_extended_names_the_relation(forest):
    assert forest.decide("lesk-simplified", "pine resin", "pine").status == "fallback"
    decision = forest.decide("lesk-extended", "tree pine resin", "pine")
    assert decision.scores == (0, 2)
    assert [overlap.source for overlap in decision.evidence] == ["", "hypernym conifer"]
    narrowed = forest.decide("lesk-extended:relations=hyponyms", "tree pine resin", "pine")
    assert narrowed.scores == (0, 1)


def test_extended_cosine(forest):
    # kind evergreen tree needle shape leaf, yield resin: eight terms against the context's two.
    decision = forest.decide(
        "lesk-extended:measure=cosine,gloss=definition", "tall pine resin", "pine"
    )
    assert decision.scores == pytest.approx((0, 1 / sqrt(8 * 2)))


def test_corpus_adds_tagged_examples_with_idf_weights(forest):
    tagged = Labelled(forest.document("a vanilla cone", "menu"), (("cone.2",),))
    forest.learn([tagged])
    decision = forest.decide("lesk-corpus:prior=off", "solid vanilla cone", "cone")
    solid, vanilla = log(7 / 2), log(7 / 1)
    assert decision.scores == pytest.approx((solid, solid + vanilla, 0))
    example = decision.evidence[-1]
    assert (example.source, example.gloss) == ("tagged in menu", "a vanilla cone")
    assert example.matches[0].in_gloss == ((2, 9),)

    forest.learn([tagged], without=["menu"])
    held_out = forest.decide("lesk-corpus:prior=off", "solid vanilla cone", "cone")
    assert held_out.scores == pytest.approx((solid, solid, 0))


def test_annealing_settles_both_words_together(forest):
    decisions = [forest.decide("lesk-annealing", "pine cone", word) for word in ("pine", "cone")]
    assert [decision.scores for decision in decisions] == [(1, 3), (0, 1, 3)]


def test_annealing_escapes_where_hill_climbing_is_stuck():
    words = [[frozenset({1}), frozenset({2, 3})], [frozenset({1}), frozenset({2, 3})]]
    assert anneal(words, 0, 20, Random(0)) == [0, 0]
    assert anneal(words, 1, 20, Random(0)) == [1, 1]


@pytest.mark.parametrize("seed", range(5))
def test_annealing_finds_the_optimum_of_a_small_sentence(seed):
    random = Random(seed)
    words = [[frozenset(random.sample(range(25), 4)) for _ in range(4)] for _ in range(4)]

    def redundancy(glosses):
        return sum(map(len, glosses)) - len(frozenset().union(*glosses))

    found = [word[n] for word, n in zip(words, anneal(words, 1, 30, random), strict=True)]
    assert redundancy(found) == max(map(redundancy, product(*words)))
