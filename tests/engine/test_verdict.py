"""How the engine combines algorithms, shown with small made-up ones on the real lexicon."""

import pytest

from wsd_tui.core.algorithm import Algorithm
from wsd_tui.core.decision import Decision
from wsd_tui.engine.engine import Engine
from wsd_tui.engine.kinship import are_near
from wsd_tui.engine.resources import Workshop
from wsd_tui.plugins.registry import Registry


def always(name, decide, **declared):
    class Fixed:
        def disambiguate(self, document, explain):
            return [decide(target) for target in document.targets]

    return Algorithm(name=name, factory=lambda _: Fixed(), description=name, **declared)


def pick(index):
    return lambda target: Decision("chosen", index)


def odds(*first):
    def decide(target):
        chances = [*first, *[0.0] * (len(target.candidates) - len(first))]
        return Decision.from_scores(chances, probabilities=chances)

    return decide


@pytest.fixture
def run(wordnet):
    def compare(*algorithms, text="the bank"):
        registry = Registry()
        registry.algorithms.update({algorithm.name: algorithm for algorithm in algorithms})
        engine = Engine(Workshop(registry, wordnet))
        document = engine.read(text)
        reply = engine.compare(document)
        quick = engine.disambiguate(document)
        assert [word.verdict for word in quick.words] == [word.verdict for word in reply.words]
        return reply

    return compare


def test_weak_algorithms_never_outvote_a_strong_one(run):
    weak = [always(f"weak-{n}", pick(0), accuracy=50) for n in range(5)]
    [word] = run(*weak, always("strong", pick(1), accuracy=80)).words
    assert (word.verdict.source, word.verdict.key) == ("strong", word.candidates[1].key)


def test_a_failure_shows_in_its_own_place(run):
    reply = run(always("broken", lambda _: 1 / 0, accuracy=90), always("sound", pick(1)))
    [word] = reply.words
    assert [result.status for result in word.results] == ["error", "chosen"]
    assert word.verdict.source == "sound"
    assert [(f.algorithm, "ZeroDivisionError" in f.message) for f in reply.errors] == [
        ("broken", True)
    ]


def test_with_no_answer_the_verdict_is_the_first_sense_as_a_fallback(run):
    [word] = run(always("shy", lambda _: Decision.abstain("no idea"))).words
    verdict = word.verdict
    assert (verdict.name, verdict.status, verdict.source) == ("bank.n.01", "fallback", None)


def test_a_family_is_one_voice_and_a_fallback_is_none(run):
    kin = [always(f"kin-{n}", pick(1), family="kin") for n in range(3)]
    tied = always("tied", lambda target: Decision.from_scores([0.0] * len(target.candidates)))
    [word] = run(always("best", pick(0), accuracy=80), *kin, tied).words
    assert (word.agreement.agree, word.agreement.families) == (1, 2)


def test_confidence_is_given_only_if_calibrated(run):
    assert run(always("raw", odds(0.95, 0.05))).words[0].verdict.confidence is None
    verdict = run(always("tuned", odds(0.95, 0.05), calibrated=True)).words[0].verdict
    assert (verdict.confidence, verdict.alternative) == (0.95, None)


def test_a_torn_verdict_shows_both_readings(run):
    [word] = run(always("tuned", odds(0.55, 0.45), calibrated=True)).words
    other = word.verdict.alternative
    assert (other.key, other.confidence, other.near) == (word.candidates[1].key, 0.45, False)


def test_a_remote_algorithm_runs_only_when_named(run):
    [word] = run(always("local", pick(0)), always("far", pick(1), remote=True)).words
    assert [result.algorithm for result in word.results] == ["local"]


def test_a_multiword_holds_its_parts_unless_the_verdict_is_literal(run):
    [whole] = run(always("first", pick(0)), text="two hot dogs").words[-1:]
    assert (whole.lemma, [part.text for part in whole.parts]) == ("hot_dog", ["hot", "dogs"])

    def literal(target):
        lemmas = [sense.lemma for sense in target.candidates]
        return Decision("chosen", lemmas.index("go") if "go" in lemmas else 0)

    words = run(always("literal", literal), text="I went to the bank").words
    assert [(word.text, word.parts) for word in words] == [("went", ()), ("bank", ())]


@pytest.mark.parametrize(
    ("one", "other", "near"),
    [
        ("bank.n.01", "depository_financial_institution.n.01", False),
        ("crane.n.04", "crane.n.05", False),
        ("breathe.v.01", "respire.v.02", True),
        ("dog.n.01", "wolf.n.01", True),
    ],
)
def test_a_near_miss_is_told_from_another_meaning(wordnet, one, other, near):
    assert are_near(wordnet, wordnet.sense(one), wordnet.sense(other)) == near
