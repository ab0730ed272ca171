import json
import runpy
from pathlib import Path

import pytest
from click.testing import CliRunner

from wsd_tui.algorithms import ACCURACY_FILE
from wsd_tui.evaluation.reproductions import EXPERIMENTS, morariu, rasekh
from wsd_tui.evaluation.reproductions.heuristics import consistency


def tables(wsd, *arguments):
    result = wsd("reproduce", *arguments, "--json")
    assert result.exit_code == 0, result.stderr
    found = json.loads(result.stdout)
    assert all(len(row) == len(table["columns"]) for table in found for row in table["rows"])
    return [{row[0]: row[1:] for row in table["rows"]} for table in found]


def test_experiments_are_listed_and_ask_for_their_data(wsd, tmp_path):
    assert all(name in wsd("reproduce").stdout for name in EXPERIMENTS)
    assert "wsd reproduce rasekh PATH" in wsd("reproduce", "rasekh").stderr
    assert "no bass.test" in wsd("reproduce", "rasekh", tmp_path).stderr
    assert "Did you mean 'lesk'" in wsd("reproduce", "lesks").stderr


def test_rasekh(wsd, tmp_path, monkeypatch):
    monkeypatch.setattr(rasekh, "PUBLISHED", {w: rasekh.PUBLISHED[w] for w in ("bass", "tank")})
    clues = [("wet", "water")] * 6 + [("dry", "sand")] * 4
    for word in rasekh.PUBLISHED:
        (tmp_path / f"{word}.test").write_text(
            "".join(
                f'<instance id="{n}"><answer senseid="{word}%{label}"/>'
                f"<context>{n} {clue} <head>{word}</head> {clue}</context></instance>\n"
                for n, (label, clue) in enumerate(clues)
            )
        )
    [table] = tables(wsd, "rasekh", tmp_path)
    assert table["majority"] == [60, 60, 60]
    assert table["N-Gram"] == table["naive-bayes by default"] == [100, 100, 100]
    assert table["Depended word, paper"] == [85.49, 71.03, 78.26]


def test_the_published_table_averages_what_the_paper_says():
    assert round(sum(row[-1] for row in rasekh.PUBLISHED.values()) / 6, 1) == 78.2
    assert len(morariu.WORDS) == 21


@pytest.fixture
def small(monkeypatch, few_semcor_texts, wordnet):
    """One word of SemCor, and the smallest of the four samples in place of each."""
    interest = morariu.open_dataset("interest", wordnet)
    monkeypatch.setattr(morariu, "WORDS", {("tell", "v")})
    monkeypatch.setattr(morariu, "open_dataset", lambda *_: interest)
    monkeypatch.setattr(morariu, "SENSEVAL_WORDS", [interest])


def test_morariu(wsd, small):
    semcor, samples = tables(wsd, "morariu-4.1", "--limit", 40)
    assert semcor["total, paper"][-1] == "67.1 ± 0.7"
    assert semcor["verbs"] == semcor["total"]
    assert all(20 < score <= 100 for score in samples["interest"])


def test_morariu_by_size(wsd, small):
    [table] = tables(wsd, "morariu-4.2", "--limit", 4)
    assert [score is not None for score in table["SVM, SemCor"]] == [True, *[False] * 4]
    assert len(table["AB, serve"]) == 5


def test_a_higher_threshold_covers_less(wsd, small):
    [table] = tables(wsd, "decision-list", "--limit", 100)
    coverage = [row[3] for row in table.values()]
    assert coverage == sorted(coverage, reverse=True)
    assert coverage[0] > 80 > coverage[-1]


def test_lesk_is_scored_on_senseval_2_alone(wsd, all_words):
    [table] = tables(wsd, "lesk", all_words)
    assert table["first-sense"][0] == 100
    assert table["lesk-original"][-1] == 42


def test_conceptual_density(wsd, few_semcor_texts, monkeypatch):
    monkeypatch.setattr("wsd_tui.evaluation.reproductions.knowledge._EVERY", 4)
    [table] = tables(wsd, "conceptual-density", "--limit", 30)
    assert table["all nouns"][0] == table["ambiguous nouns"][0] == 30


def test_a_word_keeps_its_sense_in_a_text_more_than_across_texts(wsd, few_semcor_texts):
    assert consistency([["a", "a"], ["a", "a", "b"]]) == (50, 60)
    [table] = tables(wsd, "one-sense")
    assert table["beside one content word"][2] > table["in one text"][2]
    assert table["in one text"][2] > table["anywhere in SemCor"][2]
    assert "in one text" in wsd("reproduce", "one-sense").stdout


def test_the_benchmark_records_nothing_from_other_data(all_words):
    main = runpy.run_path(str(Path(__file__).parents[2] / "benchmarks" / "accuracy.py"))["main"]
    before = ACCURACY_FILE.read_bytes()
    result = CliRunner().invoke(main, [str(all_words), "-a", "first-sense"])
    assert result.exit_code == 0
    assert "| `first-sense` | 66.7 |" in result.stdout
    assert ACCURACY_FILE.read_bytes() == before
