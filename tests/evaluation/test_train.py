import json
import os
import shutil

import pytest

from wsd_tui.engine import trained_sets
from wsd_tui.lexicons.private import private_folder

SENTENCE = "A seal chased fish past the bank."
CHOSEN = ("-a", "naive-bayes", "-a", "lesk-simplified", "-a", "first-sense")


def words(wsd, text, *options):
    result = wsd("explain", text, "--json", *CHOSEN, *options)
    assert result.exit_code == 0, result.stderr
    return {word["text"]: word for word in json.loads(result.stdout)["words"]}


def test_own_labels_act_as_a_lexicon_and_nothing_else_changes(wsd, seals):
    before = words(wsd, SENTENCE)
    assert "25 examples, 2 senses" in wsd("train", seals, "--name", "Zoo").stdout
    assert words(wsd, SENTENCE) == before

    after = words(wsd, SENTENCE, "--trained", "zoo")
    seal = after["seal"]
    assert (seal["verdict"]["key"], seal["verdict"]["gloss"]) == ("seal%animal", "animal")
    assert seal["verdict"]["source"] == "naive-bayes"
    assert [(each["key"], each["near"]) for each in seal["candidates"]] == [
        ("seal%animal", False),
        ("seal%wax", False),
    ]
    assert {each["algorithm"]: each["status"] for each in seal["results"]} == {
        "naive-bayes": "chosen",
        "first-sense": "chosen",
        "lesk-simplified": "abstained",
    }
    assert after["bank"]["verdict"] == before["bank"]["verdict"]

    tagged = wsd("tag", "-", "--trained", "zoo", "-a", "svm", input="Red wax made the seal.").stdout
    assert json.loads(tagged)["words"][-1]["verdict"]["key"] == "seal%wax"


def test_wordnets_senses_can_be_taught_beside_new_ones(wsd, tmp_path):
    (path := tmp_path / "a.csv").write_text(
        "text,sense\n"
        + "The *bank* of quux grew.,bank%1:21:01::\n" * 3
        + "A *mouse* nibbled cheese.,mouse%1:05:00::\nMy *mouse* hoists sails.,knot\n"
    )
    assert wsd("train", path, "--name", "odd").exit_code == 0
    found = words(wsd, "The mouse hoists sails to the bank of quux.", "--trained", "odd")
    assert found["bank"]["verdict"]["key"] == "bank%1:21:01::"
    assert found["mouse"]["verdict"]["key"] == "mouse%knot"
    assert "mouse%1:05:00::" in [each["key"] for each in found["mouse"]["candidates"]]


def test_a_set_is_tested_on_held_out_text_and_seen_text_is_pointed_out(wsd, seals, tmp_path):
    wsd("train", seals, "--name", "zoo")
    (path := tmp_path / "new.csv").write_text(
        "text,label\nWax made the *seal*.,wax\nToday the *seal* dived for fish.,Animal\n"
    )
    [row] = json.loads(wsd("eval", path, "--trained", "zoo", "-a", "svm", "--json").stdout)
    assert (row["f1"], row["baseline"], row["folds"]) == (100, 50, None)
    assert row["notes"] == ["The set 'zoo' has seen the texts of 1 of these targets."]


def test_a_set_needs_neither_its_source_nor_any_cache(wsd, seals):
    wsd("train", seals, "--name", "zoo")
    before = words(wsd, SENTENCE, "--trained", "zoo")
    seals.unlink()
    shutil.rmtree(private_folder())
    assert words(wsd, SENTENCE, "--trained", "zoo") == before


def test_sets_are_private_listed_replaced_only_on_request_and_removed(wsd, seals, home):
    wsd("train", seals, "--name", "zoo")
    [file] = (home / "trained").glob("*.jsonl")
    kept = file.read_bytes()
    assert json.loads(kept.splitlines()[0])["format"] == 1
    assert os.name == "nt" or not (file.stat().st_mode | file.parent.stat().st_mode) & 0o077

    seals.write_text("text,label\nA *seal* rang.,bell\n")
    refused = wsd("train", seals, "--name", "ZOO")
    assert (refused.exit_code, file.read_bytes()) == (1, kept)
    assert "--replace" in refused.stderr
    assert wsd("train", seals, "--name", "zoo", "--replace").exit_code == 0
    assert words(wsd, SENTENCE, "--trained", "zoo")["seal"]["verdict"]["key"] == "seal%bell"
    [listed] = json.loads(wsd("train", "--list", "--json").stdout)
    assert (listed["name"], listed["counts"]) == ("zoo", {"seal%bell": 1})

    assert "Did you mean 'zoo'" in wsd("train", "--remove", "zoa").stderr
    assert wsd("train", "--remove", "zoo").exit_code == 0
    assert not [path for path in home.rglob("*") if path.is_file() and path.stat().st_size]


def test_a_bad_corpus_or_a_failed_write_leaves_the_old_set(wsd, seals, tmp_path, monkeypatch):
    wsd("train", seals, "--name", "zoo")
    before = trained_sets.describe("zoo")
    (bad := tmp_path / "bad.csv").write_text("text,label\nA *seal*.,x\nNo mark.,y\n")
    assert "bad.csv, line 3" in wsd("train", seals, bad, "--name", "zoo", "--replace").stderr

    def full(_):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(os, "fsync", full)
    assert "No space left" in wsd("train", seals, "--name", "zoo", "--replace").stderr
    assert trained_sets.describe("zoo") == before
    assert len(list(trained_sets.read_passages("zoo"))) == 25


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda data: data.replace(b'"format":1', b'"format":2'), "later release"),
        (lambda data: data[:20], "line 1: this trained set is damaged"),
        (lambda data: data[: data.rindex(b"\n", 0, -1) + 1], "it had 25 texts"),
    ],
)
def test_a_set_that_cannot_be_read_is_named_and_left_alone(wsd, seals, home, change, message):
    wsd("train", seals, "--name", "zoo")
    file = home / "trained" / "zoo.jsonl"
    file.write_bytes(damaged := change(file.read_bytes()))
    assert message in wsd("explain", SENTENCE, "--trained", "zoo").stderr
    assert wsd("train", "--list").exit_code == 0
    assert file.read_bytes() == damaged


@pytest.mark.parametrize("name", ["../up", "a/b", ".hidden", "x" * 51])
def test_a_name_cannot_be_a_path(wsd, seals, name, home):
    result = wsd("train", seals, "--name", name)
    assert result.exit_code == 1
    assert "A set's name is" in result.stderr
    assert not list(home.parent.rglob("*.jsonl"))
