import json
import os
import subprocess
import sys
from itertools import pairwise

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

import wsd_tui
from wsd_tui.core.evidence import totals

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


def run(*arguments, **environment):
    command = [sys.executable, *arguments]
    return subprocess.run(command, env=os.environ | environment, capture_output=True, check=True)


def test_hash_seeds_change_nothing():
    explain = ("-m", "wsd_tui", "explain", "--json", "The old violin, a fiddle, lost a string.")
    assert run(*explain, PYTHONHASHSEED="1").stdout == run(*explain, PYTHONHASHSEED="2").stdout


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


WORDS = st.sampled_from(["bank", "Took", "off", "hot", "dogs", "café", "the", ".", "n't", "\r\n"])


@settings(max_examples=25, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.lists(WORDS | st.text(max_size=5), max_size=8).map(" ".join))
def test_any_text_gives_a_sound_record(engine, text):
    reply = wsd_tui.compare(text)
    assert json.loads(reply.to_json())["text"] == text
    assert not reply.errors
    assert all(one.end <= other.start for one, other in pairwise(reply.words))
    for word in reply.words_and_parts():
        assert text[word.start : word.end] == word.text
        for result in word.results:
            if engine.registry.algorithms[result.algorithm].additive:
                scores = {score.key: score.score for score in result.scores}
                for (sense, against), total in totals(result.evidence).items():
                    assert total == pytest.approx(scores[sense] - scores.get(against, 0), abs=1e-6)
