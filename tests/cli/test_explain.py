import json
import os
import subprocess
import sys

import pytest

from wsd_tui.core.progress import listening

RIVER = "The boat drifted to the bank of the river"
QUICK = ("-a", "lesk-simplified")


def test_the_main_job(wsd):
    shown = wsd("explain", RIVER).stdout
    assert "sloping land" in shown
    assert all(name in shown for name in ("neural", "naive-bayes", "lesk-simplified", "resnik"))
    assert 'near "river"' in shown


def test_the_json_record_has_the_promised_fields(wsd, engine):
    record = json.loads(wsd("explain", "I sat on the *bank* of the river", "--json").stdout)
    assert (record["schema"], record["id"], record["lexicon"]) == (1, None, "wordnet-3.0")
    assert record["text"] == "I sat on the bank of the river"
    assert record["skipped"][0] == {"start": 0, "end": 1, "reason": "function word"}
    [bank] = [word for word in record["words"] if word["text"] == "bank"]
    assert (bank["start"], bank["end"], bank["lemma"], bank["pos"]) == (13, 17, "bank", "n")
    assert bank["verdict"]["key"] == "bank%1:17:01::"
    assert {result["algorithm"] for result in bank["results"]} == set(engine.registry.algorithms)
    assert len(bank["results"]) == 25


def test_full_ranks_every_candidate(wsd):
    shown = wsd("explain", RIVER, "--word", "bank", "--full", *QUICK).stdout
    assert all(name in shown for name in ("bank.n.01", "bank.n.03", "savings_bank.n.02"))


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["The zorblet rested on a branch.", "--word", "zorblet"], "not in the lexicon"),
        (["The creek rose *swiftly/n*."], "adverb"),
        (["a " * 10_001], "20,000"),
        ([RIVER, "-a", "naive-bays"], "Did you mean 'naive-bayes'"),
    ],
)
def test_a_mistake_is_one_line(wsd, arguments, message):
    result = wsd("explain", *arguments)
    assert (result.exit_code, result.stdout) == (1, "")
    assert message in result.stderr
    assert len(result.stderr.splitlines()) == 1


@pytest.mark.parametrize("text", ["", "?!…", "🦭🦭", "Это не английский"])
def test_text_without_words_gets_a_friendly_line(wsd, text):
    result = wsd("explain", text, *QUICK)
    assert (result.exit_code, "English sentence" in result.stdout) == (0, True)


def test_standard_input_and_escape_characters(wsd):
    shown = wsd("explain", "-", *QUICK, input="The river \x1b]0;title\x07 bank\n").stdout
    assert "sloping land" in shown
    assert "\x1b" not in shown


def test_senses_and_algorithms(wsd):
    senses = json.loads(wsd("senses", "axes", "--pos", "n", "--json").stdout)
    assert {"axis", "ax"} <= {sense["lemma"] for sense in senses}
    assert "entity" in wsd("senses", "bank.n.01", "--tree").stdout
    assert "not in the lexicon" in wsd("senses", "zorblet").stderr
    listed = json.loads(wsd("algorithms", "--json").stdout)
    assert all(algorithm["name"] and algorithm["f1"] for algorithm in listed)
    assert "window=" in wsd("algorithms", "lesk-simplified").stdout


def run(*arguments, input=None, **environment):
    command, environment = [sys.executable, *arguments], os.environ | environment
    return subprocess.run(command, input=input, env=environment, capture_output=True, check=True)


@pytest.mark.parametrize(
    "environment", [{"LC_ALL": "C"}, {"PYTHONIOENCODING": "cp1252", "PYTHONUTF8": "0"}]
)
def test_the_locale_changes_nothing(environment):
    text, explain = "The café 🦭 İ by the bank", ("-m", "wsd_tui", "explain", "--json", *QUICK)
    typed = run(*explain, text, **environment).stdout
    assert json.loads(typed)["text"] == text
    assert run(*explain, "-", input=text.encode(), **environment).stdout == typed


def test_a_closed_pipe_ends_it_quietly():
    command = [sys.executable, "-m", "wsd_tui", "explain", RIVER, "--json", *QUICK]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        process.stdout.close()
        assert process.stderr.read() == b""


def test_standard_input_is_whole_or_refused(wsd):
    full = "dog".rjust(20_000)
    assert json.loads(wsd("explain", "-", "--json", *QUICK, input=full + "\r\n").stdout)["words"]
    assert "20,000" in wsd("explain", "-", *QUICK, input=full + "\n" * 5 + "cat").stderr
    named = wsd("explain", "-", "--json", "--encoding", "cp437", *QUICK, input=b"caf\x82")
    assert json.loads(named.stdout)["text"] == "café"


def test_a_long_text_reports_progress(engine):
    heard, lesk = [], engine.using(["lesk-simplified", "first-sense"])
    with listening(lambda *step: heard.append(step)):
        lesk.compare(lesk.read(RIVER))
        assert not heard
        lesk.compare(lesk.read(f"{RIVER}. " * 30))
    assert heard == [("Running first-sense", 0, 2), ("Running lesk-simplified", 1, 2)]


@pytest.mark.parametrize(
    ("arguments", "unwanted"),
    [
        (["--help"], ["numpy", "textual", "pluggy"]),
        (["explain", RIVER, *QUICK], ["nltk", "sklearn", "scipy", "onnxruntime", "textual"]),
    ],
)
def test_heavy_libraries_wait_until_they_are_needed(arguments, unwanted):
    log = run("-X", "importtime", "-m", "wsd_tui", *arguments).stderr.decode()
    imported = {line.rpartition("|")[2].strip() for line in log.splitlines()}
    assert "click" in imported
    assert imported.isdisjoint(unwanted)
