"""What holds for every knowledge-based method."""

import os
import subprocess
import sys
from math import log

import msgspec
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec import structs

from wsd_tui.algorithms import graph, lesk, similarity
from wsd_tui.core.document import Reading, Target
from wsd_tui.core.evidence import Features, Note, Overlap

ALL = [*lesk.ALGORITHMS, *similarity.ALGORITHMS, *graph.ALGORITHMS]
NAMES = [algorithm.name for algorithm in ALL]
BY_TAXONOMY = [algorithm.name for algorithm in ALL if algorithm.needs == ("taxonomy",)]
TEXT = (
    "The violin, an old fiddle, lost a string. An okapi nibbled the bark by the river bank.\n\n"
    "We ate hot dogs after the jet took off. She turned the offer down and sharpened both axes."
)


@pytest.mark.parametrize("prior", ["on", "off"])
@pytest.mark.parametrize("name", NAMES)
def test_evidence_adds_up_and_nothing_else_asked_matters(engine, checked, name, prior):
    spec, document = f"{name}:prior={prior}", engine.workshop.parse(TEXT)
    together = checked(engine, spec, document)
    assert any(decision.evidence for decision in together)
    assert b"null" not in msgspec.json.encode([decision.scores for decision in together])
    for target, decision in reversed(list(zip(document.targets, together, strict=True))):
        assert checked(engine, spec, document.asking([target])) == [decision]
    bare = engine.workshop.build(spec).disambiguate(document, ())
    assert [(d.status, d.scores, d.evidence) for d in bare] == [
        (d.status, d.scores, ()) for d in together
    ]
    for record in (record for decision in together for record in decision.evidence):
        for match in record.matches if isinstance(record, Overlap) else ():
            assert record.gloss[slice(*match.in_gloss[0])].lower() == match.term
            assert (record.other or TEXT)[slice(*match.in_text[0])].strip()


def test_answers_do_not_depend_on_the_hash_seed():
    command = [sys.executable, "-m", "wsd_tui", "explain", TEXT, "--json"]
    command += [f"-a{name}" for name in NAMES]
    first, second = (
        subprocess.check_output(command, env=os.environ | {"PYTHONHASHSEED": seed}) for seed in "12"
    )
    assert first == second


def answer(engine, checked, spec, text, lemma):
    document = engine.workshop.parse(text)
    [target] = [target for target in document.targets if target.lemma == lemma]
    return checked(engine, spec, document.asking([target]))[0]


@pytest.mark.parametrize("prior", ["on", "off"])
@pytest.mark.parametrize("name", NAMES)
def test_no_context_is_a_fallback(engine, checked, name, prior):
    decision = answer(engine, checked, f"{name}:prior={prior}", "There is a crane.", "crane")
    assert (decision.status, decision.choice) == ("fallback", 0)


@pytest.mark.parametrize("name", BY_TAXONOMY)
@pytest.mark.parametrize("lemma", ["kettle", "whistle"])
def test_a_noun_and_a_verb_are_not_comparable(engine, checked, name, lemma):
    decision = answer(engine, checked, name, "Kettles whistle.", lemma)
    assert decision.status == "fallback"
    assert decision.reason.startswith("nothing comparable")


@pytest.mark.parametrize("name", NAMES)
def test_a_very_long_sentence(engine, checked, name):
    decision = answer(engine, checked, name, "on and " * 400 + "the seal dived", "seal")
    assert decision.choice is not None


@pytest.mark.parametrize("name", ["lesk-simplified", "lesk-corpus", "pagerank"])
def test_the_bank_of_a_river(engine, checked, name):
    decision = answer(engine, checked, name, "The boat drifted to the bank of the river", "bank")
    assert (decision.status, decision.choice) == ("chosen", 0)


def test_the_prior_is_a_line_of_its_own_and_can_overrule(zoo):
    decision = zoo.decide("resnik:prior=on", "heron crane", "crane")
    [prior] = [record for record in decision.evidence if isinstance(record, Features)]
    assert prior.contributions[0].label == "prior: tagged 3×"
    assert prior.total == pytest.approx(15 * log((3 + 1) / (1 + 1 / 2)))
    assert (decision.status, decision.choice) == ("fallback", 0)
    assert zoo.decide("resnik:prior=on", "drill crane", "crane").status == "chosen"


def test_a_doubtful_reading_needs_evidence(tiny):
    nouns = {f"duck.{n}": {"gloss": "bird"} for n in range(9)}
    words = tiny(nouns | {"duck.v": {"pos": "v", "gloss": "dodge", "count": 50}})

    def decide(spec, text):
        document = words.document(text)
        [sure] = document.targets[0].readings
        doubtful = Reading("duck", "v", 0, 0, words.lexicon.senses("duck", "v"), weight=0.3)
        target = Target.of(0, [structs.replace(sure, weight=0.6), doubtful])
        return words.decide(spec, document.asking([target]), "duck")

    assert decide("lesk-simplified:prior=on", "duck").choice == 0
    decision = decide("lesk-simplified", "duck dodge")
    assert (decision.choice, decision.scores[-1]) == (9, 0.5)
    assert isinstance(decision.evidence[-1], Note)


WORDS = st.sampled_from(["ash", "elm", "oak", "yew", "été"])
ENTRY = st.fixed_dictionaries(
    {
        "gloss": st.lists(WORDS | st.just("the"), max_size=4).map(" ".join),
        "pos": st.sampled_from("nnv"),
        "count": st.integers(0, 2),
    }
)


@settings(max_examples=30)
@given(st.lists(st.tuples(WORDS, ENTRY), min_size=1, max_size=8), st.data())
def test_any_small_lexicon_even_with_cycles(tiny, checked, entries, data):
    names = [f"{word}.{n}" for n, (word, _) in enumerate(entries)]
    others = st.lists(st.sampled_from(names), max_size=2).map(" ".join)
    words = tiny(
        {
            name: fields | {"hypernym": data.draw(others), "similar_to": data.draw(others)}
            for name, (_, fields) in zip(names, entries, strict=True)
        }
    )
    document = words.document("ash elm oak . yew été ash")
    for name in NAMES:
        for decision in checked(words.engine, name, document):
            assert min(decision.scores, default=0) >= 0


@pytest.mark.parametrize("name", NAMES)
def test_two_senses_that_are_each_others_parent(tiny, name):
    loop = tiny({"hen.1": {"hypernym": "egg"}, "hen.2": {}, "egg": {"hypernym": "hen.1"}})
    assert loop.decide(name, "hen egg", "hen").choice == 0


def test_declarations_import_nothing_heavy():
    code = "import sys, wsd_tui.algorithms as a; list(a.declared_algorithms()); print(*sys.modules)"
    assert not {"numpy", "scipy"} & set(
        subprocess.check_output([sys.executable, "-c", code], text=True).split()
    )
