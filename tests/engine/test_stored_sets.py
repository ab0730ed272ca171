"""A trained set outlives releases and crashes."""

import json
import subprocess
import sys
from pathlib import Path

import pytest

import wsd_tui

# As `wsd train` wrote it in release 0.1.0. Never regenerate it.
RELEASED = Path(__file__).with_name("pond-format-1.jsonl")
KILLED_AT = """
import os, sys
from wsd_tui.cli import main
def kill(event, arguments):
    if event == "os.rename" and str(arguments[1]).endswith("pond.jsonl"):
        os._exit(9)
sys.addaudithook(kill)
main()
"""


def keep(home, name):
    (home / "trained").mkdir(parents=True)
    path = home / "trained" / name
    path.write_bytes(RELEASED.read_bytes())
    return path


@pytest.mark.parametrize("file", ["pond.jsonl", "Pond.jsonl"])
def test_a_set_of_format_1_opens_whole_and_unchanged(wsd, home, file):
    path = keep(home, file)
    [listed] = json.loads(wsd("train", "--list", "--json").stdout)
    assert (listed["name"], listed["texts"], sum(listed["counts"].values())) == ("pond", 6, 6)
    text = "The bass swam in the lake. He plays bass in a band. The bank refused the loan."
    reply = wsd_tui.disambiguate(text, trained="pond", algorithms="naive-bayes")
    keys = [reply.word(word).verdict.key for word in ("bass", "bass#2", "bank")]
    assert keys == ["bass%fish", "bass%music", "bank%1:14:00::"]
    assert path.read_bytes() == RELEASED.read_bytes()


def test_a_kill_during_a_save_leaves_the_old_set_and_no_lock(wsd, home, tmp_path):
    path, corpus = keep(home, "pond.jsonl"), tmp_path / "seals.csv"
    corpus.write_text("text,label\nThe *seal* dived.,animal\nHe broke the *seal*.,wax\n")
    train = ["train", str(corpus), "--name", "pond", "--replace"]
    assert subprocess.run([sys.executable, "-c", KILLED_AT, *train], check=False).returncode == 9
    assert path.read_bytes() == RELEASED.read_bytes()
    assert [each["texts"] for each in json.loads(wsd("train", "--list", "--json").stdout)] == [6]
    assert "Kept pond: 2 examples" in wsd(*train).stdout
