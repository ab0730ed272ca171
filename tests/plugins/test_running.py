"""An algorithm or annotator that misbehaves is named, and the others still answer."""

import io
import json
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import msgspec
import pytest
from hypothesis import given
from hypothesis import strategies as st

from wsd_tui.core.decision import Decision
from wsd_tui.core.evidence import Contribution, Features, Note
from wsd_tui.core.results import Comparison
from wsd_tui.plugins import streams
from wsd_tui.plugins.guard import guarded
from wsd_tui.plugins.registry import load_registry
from wsd_tui.plugins.streams import PluginThread
from wsd_tui.text.pipeline import parse

TEXT = "The crane left the bank."
SCORE = "def score(target, document, lexicon):\n    count = len(target.candidates)\n    "
EACH = "def decide(document, explain):\n    return [{} for t in document.targets]"
ANNOTATOR = """
@hookimpl
def register_annotators():
    yield Annotator(name="notes", description="", annotate=lambda sense, lexicon: {})
"""


def compare(engine, text=TEXT):
    comparison = engine.compare(parse(text, engine.lexicon))
    assert msgspec.json.decode(msgspec.json.encode(comparison), type=Comparison) == comparison
    return comparison


@pytest.mark.parametrize(
    ("code", "cause"),
    [
        (SCORE + "raise ValueError('boom')", "ValueError: boom"),
        (SCORE + "sys.exit(2)", "SystemExit: 2 (own.py, line 6)"),
        (SCORE + "raise KeyboardInterrupt", "KeyboardInterrupt"),
        (SCORE + "raise ValueError('\\ud800')", "ValueError: ?"),
        (SCORE + "return 'bank'", "returned str, not a list of scores"),
        (SCORE + "return [float('nan')] * count", "one finite score to each"),
        (SCORE + "return iter(int, 1)", "one finite score to each"),
        (SCORE + "return range(count), ['because']", "evidence[0]"),
        (SCORE + "return range(count), [Note('x', sense='other')]", "names 'other'"),
        (SCORE + "return range(count), [Note('x', float('inf'))]", "a finite number"),
        (SCORE + "return range(count), [Path((), 1, span=(0, 999))]", "outside the text"),
        ("def build(resources): raise OSError('no model')", "no model"),
        ("def build(resources): return 1", "no attribute 'disambiguate'"),
        ("def decide(document, explain): pass", "returned NoneType, not a list"),
        ("def decide(document, explain): return []", "gave 0 decisions for 3 targets"),
        ("def decide(document, explain): return iter(int, 1)", "too many decisions"),
        (EACH.format("t.candidates[0]"), "returned Sense, not a Decision"),
        (EACH.format("Decision('sure', 0)"), "'sure'"),
        (EACH.format("Decision('chosen', -1)"), "chose none of the candidates"),
        (EACH.format("Decision('abstained', 99)"), "made a choice"),
        (EACH.format("Decision('abstained', scores=(1,) * 99)"), "gave 99 scores"),
        (EACH.format("Decision('chosen', 0, probabilities=[2] * len(t.candidates))"), "0 to 1"),
        (EACH.format("Decision('chosen', 0, reason=object())"), "malformed"),
    ],
)
def test_a_failure_stays_in_its_place(algorithm, engine_with, code, cause):
    comparison = compare(engine_with(algorithm(code, accuracy=99)))
    assert {failure.algorithm for failure in comparison.errors} == {"mine"}
    for word in comparison.words:
        assert cause in word.result("mine").reason
        assert (word.verdict.source, word.verdict.status) == ("first-sense", "chosen")


def test_one_failing_target_leaves_the_rest(algorithm, engine_with):
    file = algorithm(SCORE + "return [n / (target.lemma != 'crane') for n in range(count)]")
    words = compare(engine_with(file)).words
    assert [word.result("mine").status for word in words] == ["error", "chosen", "chosen"]


def test_numpy_values_become_plain_ones(algorithm, engine_with):
    scores = "np.ones(len(t.candidates), 'f4')"
    decision = f"Decision('chosen', np.int64(1), {scores}, [Note('x', np.float32(2))])"
    result = compare(engine_with(algorithm(EACH.format(decision)))).words[0].result("mine")
    assert (result.status, type(result.scores[0].score)) == ("chosen", float)
    assert result.evidence == (Note("x", 2.0),)


_ANYTHING = st.none() | st.integers(-2, 9) | st.floats() | st.text(st.characters(), max_size=3)
_RECORDS = st.builds(Note, _ANYTHING, _ANYTHING) | st.builds(
    Features,
    st.tuples(st.builds(Contribution, _ANYTHING, _ANYTHING, st.tuples(_ANYTHING, _ANYTHING))),
)


@given(
    st.builds(
        Decision,
        st.sampled_from(["chosen", "fallback", "abstained", "error"]),
        st.integers(-1, 6) | _ANYTHING,
        st.just(()) | st.lists(st.floats(), min_size=4, max_size=6),
        st.lists(_RECORDS, max_size=1),
    )
)
def test_any_decision_gives_valid_json(engine, decision):
    class Fixed:
        def disambiguate(self, document, explain):
            return [decision]

    narrow, document = engine.using(["first-sense"]), parse("a crane", engine.lexicon)
    comparison = narrow.summarise(document, {"first-sense": guarded(Fixed, document, [0])})
    assert msgspec.json.decode(msgspec.json.encode(comparison), type=Comparison) == comparison


@pytest.mark.parametrize("opening", ["def decide(document, explain):", "def build(resources):"])
def test_a_hang_is_reported_stopped_and_not_retried(
    algorithm, engine_with, monkeypatch, tmp_path, opening
):
    calls = tmp_path / "calls"
    code = f"{opening}\n    open({str(calls)!r}, 'a').write('.')\n    while True: pass"
    before = set(threading.enumerate())
    engine = engine_with(algorithm(code))
    [thread] = [t for t in set(threading.enumerate()) - before if isinstance(t, PluginThread)]
    engine.registry.supervisors["own.py"].limit = 0.3
    for _ in range(3):
        comparison = compare(engine)
        [failure] = comparison.errors
        assert (failure.algorithm, failure.message[:12]) == ("mine", "no answer in")
        assert comparison.words[0].verdict.source == "first-sense"
    assert calls.read_text() == "."
    thread.join(30)
    assert not thread.is_alive()


def test_reports_and_many_targets_earn_more_time(algorithm, engine_with):
    code = """
    def decide(document, explain):
        if len(document.targets) == 1:
            report("Downloading a model")
        time.sleep(1)
        return [Decision.abstain("done")] * len(document.targets)
    """
    engine = engine_with(algorithm(code), ["mine"])
    engine.registry.supervisors["own.py"].limit = 0.5
    for text in ("bank", "The bank. " * 3000):
        assert not engine.disambiguate(parse(text, engine.lexicon)).errors


def test_a_plugin_runs_on_one_thread_and_can_build_others(algorithm, engine_with):
    code = """
    import sqlite3
    database = sqlite3.connect(":memory:")

    class build:
        def __init__(self, resources):
            self.base = resources.build("lesk-simplified")

        def disambiguate(self, document, explain):
            database.execute("select 1")
            return self.base.disambiguate(document, explain)
    """
    engine = engine_with(algorithm(code), ["mine"])
    with ThreadPoolExecutor(4) as threads:
        comparisons = list(threads.map(compare, [engine] * 8))
    assert [comparison.errors for comparison in comparisons] == [()] * 8


@pytest.mark.parametrize(
    ("answer", "line"),
    [
        ("[sense.name]", "bank.n.01"),
        ("'one line'", "one line"),
        ("1 / 0", "notes failed: ZeroDivisionError"),
        ("sys.exit()", "notes failed: SystemExit"),
        ("[3]", "notes failed: its answer is malformed"),
    ],
)
def test_an_annotator_gives_lines_or_its_failure(plugin, engine_with, answer, line):
    engine = engine_with(plugin(ANNOTATOR.format(answer)), ["first-sense"])
    [only] = compare(engine, "the bank").words[0].verdict.annotations
    assert only.startswith(line)


def test_the_callers_streams_are_handed_back(algorithm, monkeypatch, capsys):
    monkeypatch.setattr(streams, "_running", set())  # Earlier tests gave up on plugins.
    monkeypatch.setattr(sys, "stdin", io.StringIO())
    before = sys.stdin, sys.stdout
    load_registry([algorithm("print('hello')")])
    assert (sys.stdin, sys.stdout) == before
    assert capsys.readouterr() == ("", "The plugin 'own.py' printed: hello\n")


def test_printing_and_reading_leave_the_data_alone(algorithm, process):
    code = """
    print("loading \\x1b[31m", sys.stdin.read())
    def score(target, document, lexicon):
        os.write(1, b"from C\\n")
        print("direct", file=sys.__stdout__)
        sys.stdout.buffer.write(b"bytes\\n")
        return range(len(target.candidates))
    """
    done = process("tag", "-", "-a", "mine", "--plugin", algorithm(code), input=TEXT)
    assert json.loads(done.stdout)["words"][0]["verdict"]["source"] == "mine"
    assert "The plugin 'own.py' printed: loading  [31m" in done.stderr


def test_the_process_ends_though_a_plugin_sleeps_on(algorithm, process):
    file = algorithm(SCORE + "time.sleep(9999)")
    chosen = ["-a", "mine", "-a", "first-sense", "--plugin", file]
    done = process("explain", TEXT, "--json", *chosen, WSD_TIME_LIMIT="2")
    assert json.loads(done.stdout)["errors"][0]["message"].startswith("no answer in 2 s")


def test_a_file_plugin_runs_in_workers(algorithm, process):
    file = algorithm(SCORE + "return range(count)")
    text = f"{TEXT}\n\n" * 450
    done = process("tag", "-", "-a", "mine", "--plugin", file, "--jobs", "2", input=text)
    records = list(map(json.loads, done.stdout.splitlines()))
    assert len(records) == 450
    assert {word["verdict"]["source"] for record in records for word in record["words"]} == {"mine"}


def test_a_plugins_algorithm_can_be_evaluated(algorithm, wsd, tmp_path):
    data = tmp_path / "labelled.csv"
    data.write_text("text,word,sense\nWe sat on the bank.,bank,bank%1:14:00::\n")
    file = algorithm(SCORE + "return [n == 1 for n in range(count)]")
    rows = json.loads(wsd("eval", data, "-a", "mine", "--plugin", file, "--json").stdout)
    assert {row["algorithm"]: row["f1"] for row in rows}["mine"] == 100
