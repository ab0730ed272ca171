"""Each method on four examples, against figures worked out by hand."""

from math import log

import pytest
from pytest import approx

from wsd_tui.core.evidence import totals

PLAIN = "preset=morariu,features=bag"


def lines(decision):
    return {line.label: line.weight for line in decision.evidence[0].contributions}


def test_naive_bayes_multiplies_add_one_probabilities(room):
    # Five words are known. The river sense has four tokens, and the money sense three.
    river, money = 1 / 2 * 3 / 9 * 2 / 9, 1 / 2 * 1 / 8 * 2 / 8
    decision = room.decide(f"naive-bayes:{PLAIN}", "bank river water okapi")
    scores = room.scores(decision)
    assert (scores[room.river], scores[room.money]) == approx((log(river), log(money)))
    assert max(decision.probabilities) == approx(river / (river + money))
    expected = {'near "river"': log(8 / 3), 'near "water"': log(8 / 9), "prior": 0}
    assert lines(decision) == approx(expected, abs=1e-6)
    assert decision.evidence[0].contributions[0].span == (5, 10)
    assert decision.evidence[-1].text == "Learned from 4 tagged examples (2 of this sense)."


def test_naive_bayes_prior_can_be_turned_off(room):
    examples = room.four[:3]
    assert lines(room.decide("naive-bayes:glosses=off", "bank river", examples))["prior"] == approx(
        log(3 / 2)
    )
    without = room.decide("naive-bayes:glosses=off,prior=off", "bank river", examples)
    assert lines(without)["prior"] == 0


def test_svm_finds_the_soft_margin(room):
    # For one unit vector a side, w minimises w²/2 + C(1 - w)², so w = 2C / (1 + 2C).
    examples = [(room.river, "bank river"), (room.money, "bank loan")]
    scores = room.scores(room.decide("svm:features=bag,glosses=off,cost=2", "bank loan", examples))
    assert (scores[room.money], scores[room.river]) == approx((0.8, -0.8))


@pytest.mark.parametrize(("k", "river", "money"), [(1, 1, 0), (3, 1.25, 0.25), (99, 1.25, 0.25)])
def test_knn_sums_the_squared_cosines_of_the_nearest(room, k, river, money):
    decision = room.decide(f"knn:{PLAIN},k={k}", "bank water river")
    scores = room.scores(decision)
    assert (scores[room.river], scores[room.money]) == approx((river, money))
    nearest = decision.evidence[0].examples[0]
    assert (nearest.text, nearest.span) == ("bank river water", (0, 4))
    assert nearest.similarity == approx(1)


def test_decision_list_follows_one_rule_and_not_the_majority(room):
    decision = room.decide(f"decision-list:{PLAIN}", "bank river money loan")
    assert totals(decision.evidence) == approx(
        {(room.river, None): log(2.1 / 0.1), (room.money, None): log(1.1 / 0.1)}
    )
    assert decision.choice == 0
    assert 'near "river", right in 2 of 2 examples' in decision.evidence[0].text


def test_decision_list_threshold_trades_coverage_for_precision(room):
    spec = f"decision-list:{PLAIN},threshold=3"
    assert room.decide(spec, "bank river").status == "chosen"  # log 21 is 3.04
    assert room.decide(spec, "bank loan").status == "abstained"
    assert room.decide(spec, "bank okapi").status == "abstained"
    assert room.decide(spec, "bank river", room.four[:2]).status == "abstained"


def test_adaboost_picks_the_purest_feature_then_mends_its_gaps(room):
    # "river" holds a weight of 2 for its sense and none against, and smoothing adds a half.
    vote = log(2.5 / 0.5) / 2
    scores = room.scores(room.decide(f"adaboost:{PLAIN},rounds=1", "bank river loan"))
    assert (scores[room.river], scores[room.money]) == approx((vote, -vote))
    assert room.decide(f"adaboost:{PLAIN},rounds=1", "bank loan").status == "fallback"
    later = room.decide(f"adaboost:{PLAIN},rounds=3", "bank loan")
    assert (later.status, later.choice) == ("chosen", 1)


def test_a_known_collocation_decides_with_its_counts(room):
    examples = [(room.money, f"the savings bank {word}") for word in ("x", "y", "z")]
    examples += [
        (room.river, "a savings bank"),
        (room.river, "the bank"),
        (room.river, "the bank ,"),
    ]
    decision = room.decide("one-sense-per-collocation", "okapi savings bank", examples)
    assert totals(decision.evidence) == {(room.money, None): 3, (room.river, None): 1}
    assert 'previous word "savings", 3 of 4' in decision.evidence[0].text
    for spec, words in [("purity=0.8", "okapi savings bank"), ("minimum=5", "the savings bank")]:
        assert room.decide(f"one-sense-per-collocation:{spec}", words, examples).choice is None
    # An article is no collocate.
    assert room.decide("one-sense-per-collocation", "the bank", examples).status == "abstained"


def test_discourse_pools_probabilities_and_overrules_a_lone_reading(room):
    text = room.text("bank loan / bank river / bank river / bank okapi")
    spec = "one-sense-per-discourse:base=naive-bayes:preset=morariu"
    workshop = room.workshop()
    alone = workshop.build("naive-bayes:preset=morariu").disambiguate(text, ())
    pooled = workshop.build(spec).disambiguate(text, [0])
    assert [decision.choice for decision in alone[:3]] == [1, 0, 0]
    assert [decision.choice for decision in pooled] == [0, 0, 0, 0]
    assert pooled[0].scores[0] == approx(sum(decision.probabilities[0] for decision in alone))
    assert workshop.build(spec).disambiguate(text.asking(text.targets[:1]), [0]) == pooled[:1]


def test_discourse_counts_one_vote_each_where_the_base_has_no_probabilities(room):
    words = " / ".join(["bank river"] + ["bank loan"] * 12)
    decision = room.decide("one-sense-per-discourse:base=decision-list:preset=morariu", words)
    assert totals(decision.evidence) == {(room.money, None): 12, (room.river, None): 1}
    quoted = decision.evidence[1].examples[0]
    assert quoted.text[slice(*quoted.span)] == "bank"


def test_discourse_passes_on_a_base_that_found_nothing(room):
    spec = "one-sense-per-discourse:base=one-sense-per-collocation"
    assert room.decide(spec, "bank okapi / okapi bank").status == "abstained"
