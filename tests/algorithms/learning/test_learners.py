"""What holds for every method that learns from examples."""

import gc
import weakref

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec import Struct, structs
from pytest import approx
from sklearn.naive_bayes import MultinomialNB
from sklearn.neighbors import NearestNeighbors

from wsd_tui.algorithms.supervised.recipes import GROUPS, PRESETS
from wsd_tui.algorithms.supervised.shelf import Shelf
from wsd_tui.core.document import Reading, Target
from wsd_tui.core.evidence import totals
from wsd_tui.engine.labels import OwnLabel, with_labels
from wsd_tui.engine.resources import Workshop

LEARNERS = ["naive-bayes", "svm", "knn", "decision-list", "adaboost"]
METHODS = [*LEARNERS, "one-sense-per-collocation", "one-sense-per-discourse"]
STORY = "The boat drifted to the bank of the river. We sat on the bank, and she took off her coat."


def assert_adds_up(target, decision):
    scores = dict(zip((sense.key for sense in target.candidates), decision.scores, strict=False))
    sums = totals(decision.evidence)
    for (sense, against), total in sums.items():
        assert total == approx(scores[sense] - scores.get(against, 0), abs=1e-9)
    if decision.status == "chosen" and len(scores) > 1:
        assert target.candidates[decision.choice].key in {sense for sense, _ in sums}


@pytest.mark.parametrize("preset", ["lexical-sample", "morariu"])
@pytest.mark.parametrize("name", ["naive-bayes", "svm"])
def test_evidence_sums_to_the_estimators_own_score(room, name, preset):
    examples = [*room.four, (room.ridge, "a bank of earth"), (room.river, "sat on the bank")]
    learner = room.workshop(examples).build(f"{name}:preset={preset}")
    text = room.text("bank river water")  # the first training row
    training = learner.trainer.training_set(text.targets[0].candidates, learner.recipe)
    estimator = learner.estimator(training)
    [record, _] = learner.disambiguate(text, [0])[0].evidence
    total = record.total
    if name == "svm":
        [own] = estimator.decision_function(training.unit_rows()[0])
        total -= sum(line.weight for line in record.contributions if line.label == "prior")
    else:
        [own] = estimator.predict_joint_log_proba(training.matrix[0])
    winner, rival = map(training.tally.keys.index, (record.sense, record.against))
    assert total == approx(own[winner] - own[rival], abs=1e-5)


@pytest.mark.parametrize("prior", ["on", "off"])
def test_naive_bayes_is_what_scikit_learn_fits_to_the_rows(room, prior):
    learner = room.workshop().build(f"naive-bayes:preset=morariu,prior={prior}")
    senses = room.text("bank").targets[0].candidates
    training = learner.trainer.training_set(senses, learner.recipe)
    ours = learner.estimator(training)
    theirs = MultinomialNB(**ours.get_params()).fit(training.matrix, training.labels)
    assert ours.feature_log_prob_ == approx(theirs.feature_log_prob_)
    assert ours.class_log_prior_ == approx(theirs.class_log_prior_)


def test_knn_finds_scikit_learns_neighbours(room):
    learner, text = room.workshop().build("knn:k=5"), room.text("bank river water")
    training = learner.trainer.training_set(text.targets[0].candidates, learner.recipe)
    search = NearestNeighbors(n_neighbors=5, metric="cosine").fit(training.matrix)
    [distances], [rows] = search.kneighbors(training.matrix[0])
    votes = np.bincount(training.labels[rows], (1 - distances) ** 2 * training.weights[rows], 10)
    assert learner.disambiguate(text, ())[0].scores == approx(votes + training.tally.prior)


@pytest.mark.parametrize("name", METHODS)
def test_on_semcor_answers_add_up_and_stand_alone(engine, name):
    method, text = engine.workshop.build(name), engine.workshop.parse(STORY)
    decisions = method.disambiguate(text, range(len(text.targets)))
    for target, decision in zip(text.targets, decisions, strict=True):
        assert_adds_up(target, decision)
        [alone] = method.disambiguate(text.asking([target]), ())
        assert alone == structs.replace(decision, evidence=())
    index = [target.lemma for target in text.targets].index("bank")
    assert decisions[index].status == "chosen"
    assert text.targets[index].candidates[decisions[index].choice].name == "bank.n.01"


@pytest.mark.parametrize("name", METHODS)
def test_removed_documents_leave_no_trace(room, name):
    kept = [*room.four, (room.river, "bank river mud")]
    held_out = [(room.ridge, f"bank river {word}") for word in ("okapi", "water", "earth")]
    whole = room.examples(kept + held_out)
    question = "bank river okapi"
    seen = room.decide(name, question, whole)  # This also fills the cache that folds share.
    fold = room.decide(name, question, whole.without([words for _, words in held_out]))
    assert fold == room.decide(name, question, kept) != seen


@pytest.mark.parametrize("name", LEARNERS)
def test_nothing_to_go_on_is_a_fallback(room, name):
    spec = f"{name}:glosses=off,features=bag"
    unknown = room.decide(spec, "bank okapi", room.four[1:])
    assert (unknown.status, unknown.choice) == ("fallback", 1)
    assert room.decide(spec, "bank river", []).reason == "there are no examples of this word"
    alone = room.decide(spec, "bank river", room.four[2:])
    assert (alone.status, alone.choice) == ("fallback", 1)


@pytest.mark.parametrize("name", ["naive-bayes", "svm", "knn"])
def test_glosses_teach_a_sense_that_the_corpus_lacks(engine, name):
    text = engine.workshop.parse("The crane is a wading bird of the marshes.")
    [target] = [target for target in text.targets if target.lemma == "crane"]
    [decision] = engine.workshop.build(name).disambiguate(text.asking([target]), [0])
    assert target.candidates[decision.choice].supersense == "noun.animal"
    assert "from the lexicon" in decision.evidence[-1].text


def test_own_labels_are_not_taken_for_glosses(room):
    labels = [OwnLabel(f"bank%{label}", label, "bank", "n") for label in ("shore", "firm")]
    lexicon = with_labels(room.lexicon, "own", labels, ())
    examples = room.examples([("bank%shore", "bank river"), ("bank%firm", "bank loan")])
    workshop = Workshop(room.registry, lexicon, examples)
    text = workshop.parse("The bank by the river")
    decision = workshop.build("naive-bayes").disambiguate(text, [0])[0]
    assert decision.evidence[-1].text == "Learned from 2 tagged examples (1 of this sense)."


def test_a_very_common_word_is_sampled(engine):
    text = engine.workshop.parse("They make a cake.")
    decision = engine.workshop.build("naive-bayes").disambiguate(text, [0])[0]
    assert "tagged examples out of 1," in decision.evidence[-1].text


def test_the_preset_follows_the_examples(room, engine):
    assert engine.workshop.build("svm").recipe.preset == "all-words"
    assert room.workshop().build("svm").recipe.preset == "lexical-sample"


@pytest.mark.parametrize("name", LEARNERS)
def test_why_not_explains_against_the_sense_asked_about(room, name):
    text = room.text("bank river")
    noun = text.targets[0].readings[0]
    verb = Reading("bank", "v", 0, 0, room.lexicon.senses("bank", "v"), weight=0.3)
    method = room.workshop().build(f"{name}:glosses=off")
    for rival, words in [
        (room.ridge, "no examples of"),
        (verb.senses[0].key, 'not as the verb "bank"'),
    ]:
        target = structs.replace(Target.of(0, [noun, verb]), rival=rival)
        [decision] = method.disambiguate(text.asking([target]), [0])
        assert_adds_up(target, decision)
        [reason] = [record for record in decision.evidence if record.against == rival]
        assert words in reason.text


def test_context_chooses_between_lemmas(engine, wordnet):
    readings = [Reading(lemma, "n", 1, 1, wordnet.senses(lemma, "n")) for lemma in ("axis", "ax")]
    text = engine.workshop.parse("Their axes had heavy blades and handles, to chop wood.")
    target = Target.of(1, readings)
    [decision] = engine.workshop.build("naive-bayes").disambiguate(text.asking([target]), ())
    assert target.candidates[decision.choice].lemma == "ax"


WORDS = st.lists(
    st.sampled_from(["river", "loan", "the", "of", ",", "two", "sat", "é"]), max_size=4
)
LINES = st.tuples(WORDS, WORDS).map(lambda sides: " ".join([*sides[0], "bank", *sides[1]]))


@pytest.mark.parametrize("name", LEARNERS)
@given(
    lines=st.lists(LINES, max_size=4, unique=True),
    question=LINES,
    preset=st.sampled_from(list(PRESETS)),
    groups=st.lists(st.sampled_from(GROUPS), min_size=1, max_size=3),
    prior=st.sampled_from(["on", "off"]),
)
def test_any_set_up_gives_finite_scores_that_add_up(
    room, name, lines, question, preset, groups, prior
):
    examples = list(zip([room.river, room.money, room.river, room.ridge], lines, strict=False))
    spec = f"{name}:preset={preset},features={'+'.join(groups)},prior={prior}"
    decision = room.decide(spec, question, examples)
    assert np.isfinite([*decision.scores, *decision.probabilities]).all()
    assert_adds_up(room.text(question).targets[0], decision)


def test_a_folds_models_go_with_its_resources(room):
    workshop = room.workshop()
    trainer = weakref.ref(workshop.build("svm").trainer)
    assert workshop.build("knn").trainer is trainer()
    del workshop
    gc.collect()
    assert trainer() is None


def test_learners_that_run_together_keep_fewer_models_and_answer_alike(room):
    workshop, text = room.workshop(), room.text("bank river water")
    svm = workshop.build("svm")
    alone, before = svm.trainer.models.room, svm.disambiguate(text, [0])
    others = list(map(workshop.build, LEARNERS))
    assert svm.trainer.models.room < alone / 2
    svm.trainer.models.room = 0
    others[0].disambiguate(text, ())  # The SVM's model must now be fitted again.
    assert svm.disambiguate(text, [0]) == before


def test_the_shelf_drops_what_was_used_longest_ago():
    class Thing(Struct):
        size: int = 100_000

    shelf = Shelf(250_000)
    first, second = shelf.get(1, Thing), shelf.get(2, Thing)
    shelf.get(1, Thing)
    shelf.get(3, Thing)
    assert shelf.get(1, Thing) is first
    assert shelf.get(2, Thing) is not second
