"""The kit passes the built-ins, and catches each way of breaking the contract."""

import pytest

from wsd_tui.algorithms import declared_algorithms
from wsd_tui.engine.setup import read_spec
from wsd_tui.plugins.registry import load_registry
from wsd_tui.testing import Kit, check_plugin

SCORE = "def score(target, document, lexicon):\n    scores = [0] * len(target.candidates)\n    "
LEXICON = """
def entries():
    yield Entry("pod", "n", "a case", (Lemma("pod", {key}),), relations={relations})

@hookimpl
def register_lexicons():
    source = lambda argument: LexiconSource("mine", {fingerprint}, entries)
    yield LexiconProvider(name="mine", description="", open=source)
"""


@pytest.fixture(scope="module")
def kit():
    return Kit(load_registry())


@pytest.mark.parametrize("name", [algorithm.name for algorithm in declared_algorithms()])
def test_a_built_in_keeps_the_contract(kit, name):
    findings = list(kit.check_algorithm(read_spec(name, kit.registry)))
    assert [finding for finding in findings if finding.problem] == []
    assert sum(not finding.skipped for finding in findings) >= 6


@pytest.mark.parametrize(
    ("code", "check"),
    [
        (SCORE + "return scores[1:]", "answers on ordinary text"),
        (SCORE + "document.neighbours(target, 1)[0]; return scores", "answers on awkward text"),
        (SCORE + "target.candidates[0].key.split('%')[1]; return scores", "on a small lexicon"),
        (SCORE + "return np.random.random(len(scores))", "gives the same answer twice"),
        (SCORE + "return [len(document.targets) for _ in scores]", "ignores other targets"),
        (SCORE + "return scores, [Note('x', 1, sense=target.candidates[0].key)]", "sums to 1, and"),
        (SCORE + "return range(len(scores))", "evidence adds up"),
        (SCORE + "print('hello'); return scores", "prints nothing: it printed: hello"),
        (
            "def decide(document, explain):\n"
            "    return [Decision('chosen', 0, (), (Note('x'),))] * len(document.targets)",
            "explains only on request",
        ),
        ("import no_such_module", "plugin own.py, loads"),
    ],
)
def test_a_breach_is_caught(algorithm, code, check):
    with pytest.raises(AssertionError, match=check):
        check_plugin(algorithm(code, additive=True))


def test_a_remote_algorithm_runs_only_when_named(algorithm):
    file = algorithm(SCORE + "raise OSError('sent')", remote=True)
    assert any("remote" in (finding.skipped or "") for finding in check_plugin(file))
    with pytest.raises(AssertionError, match="sent"):
        check_plugin(file, algorithms=["mine"])


@pytest.mark.parametrize(
    ("change", "problem"),
    [
        ({"fingerprint": "os.urandom(8).hex()"}, "fingerprint changed"),
        ({"key": "os.urandom(8).hex()"}, "read again"),
        ({"key": "7"}, "plugin 'own.py' failed: what it read is malformed"),
        ({"key": "sys.exit()"}, "plugin 'own.py' failed: SystemExit"),
        ({"relations": "[('hypernym', 'case')]"}, "'case', which is missing"),
    ],
)
def test_a_faulty_lexicon_is_caught(plugin, change, problem):
    sound = {"key": "'pod/1'", "relations": "()", "fingerprint": "'1'"}
    check_plugin(plugin(LEXICON.format(**sound)))
    with pytest.raises(AssertionError, match=problem):
        check_plugin(plugin(LEXICON.format(**sound | change)))


def test_the_command_exits_with_the_outcome(wsd, algorithm):
    passed = wsd("plugins", "check", algorithm(SCORE + "return scores"))
    assert (passed.exit_code, "✓ algorithm mine" in passed.stdout) == (0, True)
    failed = wsd("plugins", "check", "--plugin", algorithm(SCORE + "return None"))
    assert (failed.exit_code, "✗ algorithm mine" in failed.stdout) == (1, True)
    assert "no installed plugin 'nothing'" in wsd("plugins", "check", "nothing").stderr
