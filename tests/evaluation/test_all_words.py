import json
import shlex

import pytest

from wsd_tui.core.errors import WsdError
from wsd_tui.core.progress import listening
from wsd_tui.evaluation import evaluate


def test_scores_worked_out_by_hand(engine, all_words):
    [report] = evaluate(all_words, "first-sense", engine=engine)
    [row] = report.rows
    assert (row.dataset, row.targets, row.precision, row.recall) == ("mini", 5, 75, 60)
    assert (row.f1, row.baseline, row.coverage) == (66.67, 66.67, 80)
    assert {pos: scores.recall for pos, scores in row.by_pos.items()} == {"n": 50, "v": 100}
    assert {name: each.f1 for name, each in row.by_source.items()} == {"senseval2": 100, "other": 0}
    assert row.interval[0] < row.f1 < row.interval[1]
    assert any("lacks: 2, such as crane%1:05:77::" in note for note in row.notes)


def test_an_answer_file_shares_a_point_between_its_guesses(engine, all_words, tmp_path):
    (answers := tmp_path / "theirs.key").write_text(
        "senseval2.d000.s000.t000 bank%1:17:01:: bank%1:14:00::\n"
        "senseval2.d000.s000.t002 eat%2:34:01::\nunrelated x%1:00:00::\n"
    )
    [row] = evaluate(all_words, answers=answers, engine=engine)[0].rows
    assert (row.algorithm, row.precision, row.recall, row.coverage) == ("theirs.key", 75, 30, 40)


def test_json_has_the_verdict_by_default_and_a_mean_for_several_sets(wsd, all_words, tmp_path):
    (other := tmp_path / "one.csv").write_text("text,key\nA *river* ran.,river%1:17:00::\n")
    [row] = json.loads(wsd("eval", other, "--json").stdout)
    assert (row["algorithm"], row["dataset"], row["f1"]) == ("verdict", "one", 100)
    rows = json.loads(wsd("eval", all_words, other, "-a", "first-sense", "--json").stdout)
    assert [(row["dataset"], row["f1"]) for row in rows] == [
        ("mini", 66.67),
        ("one", 100),
        ("mean", pytest.approx(83.33, abs=0.011)),
    ]


def test_a_set_with_no_answers_does_not_lower_the_mean_precision(engine, tmp_path):
    (tmp_path / "a.csv").write_text("text,key\nA *river* ran.,river%1:17:00::\n")
    (tmp_path / "b.csv").write_text("text,key\nA *zorblet* ran.,zorblet%1:05:00::\n")
    [mean] = evaluate(tmp_path, "first-sense", engine=engine)[-1].rows
    assert (mean.precision, mean.recall, mean.coverage) == (100, 50, 50)


def test_abstaining_falls_back_but_is_counted_apart(wsd, all_words, plugin):
    file = plugin("return Decision.abstain('no') if target.pos == 'n' else Decision('chosen', 0)")
    result = wsd("eval", all_words, "--plugin", file, "-a", "mine", "--json")
    [row] = json.loads(result.stdout)
    assert (result.exit_code, row["f1"], row["abstentions"], row["errors"]) == (0, 66.67, 3, 0)
    assert (row["without_fallback"]["precision"], row["without_fallback"]["coverage"]) == (100, 20)


def test_errors_are_no_fallbacks_and_fail_the_run(wsd, all_words, plugin):
    result = wsd("eval", all_words, "--plugin", plugin("1 / 0"), "-a", "mine", "--json")
    [row] = json.loads(result.stdout)
    assert (result.exit_code, row["f1"], row["errors"], row["fallbacks"]) == (1, 0, 4, 0)
    assert "mine: ZeroDivisionError" in result.stderr


def test_a_calibrated_algorithm_gets_its_error_and_seen_data_is_pointed_out(wsd, all_words, plugin):
    odds = "odds = [0.95] + [0.0] * (len(target.candidates) - 1)"
    body = f"{odds}; return Decision.from_scores(odds, probabilities=odds)"
    file = plugin(body, "calibrated=True, pretrained_on=('Mini',)")
    [row] = json.loads(wsd("eval", all_words, "--plugin", file, "-a", "mine", "--json").stdout)
    assert row["calibration_error"] == pytest.approx(0.95 - 0.75)
    assert "mine has seen this data" in row["notes"][-1]


def test_raw_text_ignores_the_given_lemma(engine, tmp_path):
    record = {"text": "Prices *fell* again.", "lemma": "fell", "pos": "v", "keys": "fall%2:38:03::"}
    (path := tmp_path / "a.jsonl").write_text(json.dumps(record))
    given, raw = (evaluate(path, "first-sense", engine=engine, raw=raw)[0] for raw in (False, True))
    assert any("not among their candidates" in note for note in given.rows[0].notes)
    assert not raw.rows[0].notes
    assert (raw.rows[0].right_lemma, given.rows[0].right_lemma) == (100, None)


def test_a_multiword_or_its_part_may_match(engine, wordnet, tmp_path):
    keys = [wordnet.senses(lemma, "n")[0].key for lemma in ("bank_account", "bank")]
    (path := tmp_path / "a.csv").write_text(
        "text,key\n" + "".join(f"She opened a *bank* account.,{key}\n" for key in keys)
    )
    assert evaluate(path, "first-sense", engine=engine)[0].rows[0].f1 == 100


def test_a_listed_mistake_is_a_command_that_runs(wsd, tmp_path):
    (path := tmp_path / "a.csv").write_text("text,key\n-It's a $5 *bank* loan;ls,bank%1:06:00::\n")
    shown = wsd("eval", path, "-a", "first-sense", "--mistakes", 1).stdout
    [command] = [line for line in shown.splitlines() if "wsd explain" in line]
    record = json.loads(wsd("explain", "--json", *shlex.split(command)[2:]).stdout)
    assert record["text"] == "-It's a $5 bank loan;ls"
    assert [word["text"] for word in record["words"] if word.get("marked")] == ["bank"]


def test_words_parts_of_speech_and_samples_can_be_chosen(engine, all_words):
    def count(**plan):
        return evaluate(all_words, "first-sense", engine=engine, **plan)[0].baseline.targets

    assert (count(pos="v"), count(words=["Bank", "crane"]), count(limit=4)) == (1, 2, 4)
    with pytest.raises(WsdError, match="no target"):
        count(pos="r")


def test_progress_is_reported_and_ends(engine, all_words):
    messages = []
    with listening(lambda message, done, total: messages.append(message)):
        evaluate(all_words, "first-sense", engine=engine)
    assert "Testing first-sense on mini" in messages
    assert messages[-1] == ""


def test_standard_input_is_read_and_named(wsd):
    result = wsd("eval", "-", "-a", "first-sense", input="text,key\nNo mark,river%1:17:00::\n")
    assert result.exit_code == 1
    assert result.stderr.startswith("Error: standard input, line 2: mark one word")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--folds", 1], "2 or more"),
        (["--folds", 3], "3 folds need as many different texts"),
        (["--limit", 0], "1 or more"),
        (["-a", "frist-sense"], "Did you mean 'first-sense'"),
        (["absent.xml"], "no file 'absent.xml'"),
    ],
)
def test_a_mistaken_option_gets_one_line(wsd, all_words, arguments, message):
    result = wsd("eval", all_words, *arguments)
    assert (result.exit_code, result.stdout) == (1, "")
    assert message in result.stderr
    assert result.stderr.count("\n") == 1
