import csv
import io
import json
import os
import signal
import subprocess
import sys
import time

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from wsd_tui.core.limits import RECORD_LIMIT
from wsd_tui.mining.formats import as_table

COMMAND = [sys.executable, "-m", "wsd_tui", "tag", "-a", "first-sense"]
TEXT = "The café sold naïve art.\nWe ate hot dogs.\n\nThe crane flew away.\n"
CONLLU = """# sent_id = s1
# text = She turned the offer down.
1\tShe\tshe\tPRON\tPRP\t_\t2\tnsubj\t_\t_
2\tturned\tturn\tVERB\tVBD\t_\t0\troot\t_\tMine=1|Sense=old
3\tthe\tthe\tDET\tDT\t_\t4\tdet\t_\t_
4\toffer\toffer\tNOUN\tNN\t_\t2\tobj\t_\t_
5\tdown\tdown\tADP\tRP\t_\t2\tcompound:prt\t_\tSpaceAfter=No
6\t.\t.\tPUNCT\t.\t_\t2\tpunct\t_\t_

1-2\tDon't\t_\t_\t_\t_\t_\t_\t_\t_
1\tDo\t_\t_\t_\t_\t_\t_\t_\t_
2\tn't\t_\t_\t_\t_\t_\t_\t_\t_
3\tfeed\t_\t_\t_\t_\t_\t_\t_\t_
4\tmice\t_\t_\t_\t_\t_\t_\t_\t_

"""
XML = """<?xml version="1.0"?>
<corpus><text id="d0"><sentence id="d0.s0">
<wf lemma="the" pos="DET">The</wf>
<instance id="d0.s0.t0" lemma="bank" pos="NOUN">banks</instance>
<instance id="d0.s0.t1" lemma="zorblet" pos="VERB">zorbleted</instance>
<wf lemma="river" pos="NOUN">river</wf>
</sentence></text></corpus>
"""
FAULTY = """
from wsd_tui.plugin_api import Algorithm, hookimpl, scorer

def score(target, document, lexicon):
    if "crane" in document.text:
        raise RuntimeError("no cranes")
    return range(len(target.candidates))

@hookimpl
def register_algorithms():
    return [Algorithm(name="last", factory=scorer(score), description="The last sense.")]
"""


@pytest.fixture
def tag(wsd, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def run(name, content, *options):
        (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return wsd("tag", name, "-a", "first-sense", *options)

    return run


def records(result):
    return [json.loads(line) for line in result.stdout_bytes.splitlines()]


def texts(result):
    return [(record["id"], record["text"]) for record in records(result)]


def test_a_paragraph_is_a_document_and_offsets_slice_back(tag):
    first, second = records(tag("a.txt", TEXT))
    assert (second["id"], second["text"]) == (2, "The crane flew away.")
    assert {"cafe", "hot_dog"} <= {word["lemma"] for word in first["words"]}
    assert all(first["text"][w["start"] : w["end"]] == w["text"] for w in first["words"])
    assert "results" not in first["words"][0]
    assert records(tag("a.txt", TEXT, "--explain"))[0]["words"][0]["results"]


def test_other_splits(tag):
    assert [id for id, _ in texts(tag("a.txt", TEXT, "--split", "line"))] == [1, 2, 4]
    assert texts(tag("a.txt", TEXT, "--split", "file")) == [("a.txt", TEXT.strip())]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_text_as_windows_saves_it(tag, encoding):
    saved = TEXT.replace("\n", "\r\n").encode(encoding)
    assert tag("b.TXT", saved).stdout == tag("a.txt", TEXT).stdout


def test_a_table_as_a_spreadsheet_saves_it(tag):
    clean = tag("a.csv", 'id,text\n007,"Well, a café"\nb,The crane\n')
    saved = "Survey;\r\n\r\nID;Text\r\n007;Well, a café\r\n;\r\nb;The crane\r\n".encode("cp1252")
    assert texts(clean) == [("007", "Well, a café"), ("b", "The crane")]
    assert tag("b.csv", saved).stdout == clean.stdout


def test_named_columns(tag):
    options = "--column", "Review", "--id-column", "n"
    assert texts(tag("a.txt", "n\treview\n5\tGood\n", *options)) == [("5", "Good")]
    assert texts(tag("a.jsonl", '{"n": 5, "review": "Good"}', *options)) == [(5, "Good")]
    assert "needs a column named 'text'" in tag("a.csv", "n,review\n5,Good\n").stderr


def test_bad_records_are_reported_and_the_run_goes_on(tag):
    lines = ['{"id": 0, "text": "A bank"}', "{oops", '{"text": 5}', "[1]", '{"text": "x \\ud83d"}']
    result = tag("a.jsonl", "\n".join(lines))
    assert result.exit_code == 1
    assert texts(result) == [(0, "A bank"), (5, "x \ufffd")]
    assert all(f"a.jsonl, line {number}: " in result.stderr for number in (2, 3, 4))


def test_a_record_past_the_limit_is_refused(tag):
    result = tag("a.txt", "a" * 5_000_001 + "\n\nA bank\n")
    assert "line 1: a record can hold at most 5,000,000" in result.stderr
    assert [text for _, text in texts(result)] == ["A bank"]


def test_a_huge_paragraph_is_split_at_line_ends(tag):
    text = ("The river ran by the mill" + " " * 200 + "\nand turned its wheel.\n") * 200
    parts = [text for _, text in texts(tag("a.txt", text))]
    assert len(parts) == 3 and "\n".join(parts) == text.strip()
    assert all(part.endswith("wheel.") for part in parts)


def test_a_folder_is_read_in_order_past_a_binary_file(wsd, tmp_path):
    files = {"b.txt": b"Two", "a.txt": b"One", "c/d": b"Three", "bb": b"\0\1\2\xff", "e.png": b"\0"}
    for name, content in (files | {".hidden": b"No"}).items():
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_bytes(content)
    result = wsd("tag", tmp_path, "-a", "first-sense")
    assert [text for _, text in texts(result)] == ["One", "Two", "Three"]
    assert texts(result)[0][0] == f"{tmp_path / 'a.txt'}#1"
    assert result.exit_code == 1 and result.stderr.count("not a text file") == 1


def test_conllu_comes_back_with_only_misc_changed(tag):
    result = tag("a.conllu", CONLLU)
    rows = [line.split("\t") for line in result.stdout.split("\n")]
    assert [row[:9] for row in rows] == [line.split("\t")[:9] for line in CONLLU.split("\n")]
    assert rows[3][9].startswith("Mine=1|Sense=turn_down%2:") and "old" not in rows[3][9]
    assert rows[6][9] == "SpaceAfter=No"
    assert rows[13][9].startswith("Sense=mouse%1:")
    assert tag("b.conllu", result.stdout).stdout == result.stdout
    assert "s1.4 offer%1:" in tag("a.conllu", CONLLU, "--format", "key").stdout


def test_a_malformed_sentence_is_reported_and_copied(tag):
    result = tag("a.conllu", "1 spaces not tabs\n\n" + CONLLU)
    assert result.exit_code == 1 and "line 1: CoNLL-U has 10 columns" in result.stderr
    assert result.stdout.startswith("1 spaces not tabs\n\n# sent_id") and "offer%" in result.stdout


def test_plain_text_can_be_written_as_conllu(tag):
    written = tag("a.txt", TEXT, "--format", "conllu").stdout
    assert "4\tdogs\tdog\tNOUN\t_\t_\t_\t_\t_\tSpaceAfter=No|Sense=hot_dog%" in written
    assert tag("b.conllu", written).exit_code == 0


def test_the_answer_file_holds_instances_only(tag):
    result = tag("a.xml", XML, "--format", "key")
    assert (result.exit_code, result.stdout) == (0, "d0.s0.t0 bank%1:17:01::\n")
    assert "not in the lexicon: 1" in result.stderr


def test_tsv_has_a_row_for_each_word(tag):
    result = tag("a.jsonl", '{"id": "=cmd()", "text": "A hot\\tdog"}', "--format", "tsv")
    [row] = csv.DictReader(io.StringIO(result.stdout), delimiter="\t")
    assert (row["id"], row["text"], row["lemma"]) == ("'=cmd()", "hot dog", "hot_dog")


@given(st.lists(st.text(st.sampled_from("=+-@ \t\r\n\"'a1,")), min_size=2, max_size=4))
def test_no_cell_is_a_formula(cells):
    [row] = csv.reader(io.StringIO(as_table([cells])), delimiter="\t")
    assert len(row) == len(cells)
    assert not any(cell.strip().startswith(tuple("=+-@")) for cell in row)


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture], max_examples=60)
@given(
    st.sampled_from(["a.txt", "a.jsonl", "a.csv", "a.conllu", "a.xml"]),
    st.sampled_from([b"", b"text\n", b'{"text": "', CONLLU.encode()[:90], XML.encode()[:130]]),
    st.binary(max_size=30) | st.text(max_size=30).map(str.encode),
    st.sampled_from(["jsonl", "tsv", "key", "conllu"]),
)
def test_any_bytes_give_a_result_or_a_named_error(tag, name, opening, rest, format):
    result = tag(name, opening + rest, "--format", format)
    assert result.exit_code == 0 or result.stderr.startswith(f"Error: {name}")


def test_the_output_is_never_an_input(tag, wsd, tmp_path):
    assert "both an input and the output" in tag("a.txt", TEXT, "-o", "./a.txt").stderr
    os.link(tmp_path / "a.txt", tmp_path / "same.out")
    assert wsd("tag", ".", "-o", "same.out").exit_code == 1
    assert (tmp_path / "a.txt").read_text("utf-8") == TEXT


def test_an_unreadable_input_leaves_an_earlier_output_alone(tag, wsd, tmp_path):
    assert tag("a.txt", TEXT, "-o", "out.tsv").stdout == ""
    before = (tmp_path / "out.tsv").read_bytes()
    assert tag("a.txt", b"\0\1\2\xff", "-o", "out.tsv").exit_code == 1
    assert "missing.txt: No such file" in wsd("tag", "missing.txt", "-o", "out.tsv").stderr
    assert (tmp_path / "out.tsv").read_bytes() == before and before.startswith(b"id\t")
    assert f"{os.sep}out.tsv: No such file" in tag("a.txt", TEXT, "-o", "no/out.tsv").stderr


def test_workers_load_plugins_keep_order_and_count_errors(wsd, tmp_path):
    (tmp_path / "faulty.py").write_text(FAULTY)
    lines = [f"The bank paid {number}." for number in range(500)] + ["A crane."]
    options = "-", "--split", "line", "--plugin", tmp_path / "faulty.py", "-a", "last"
    alone, shared = (wsd("tag", *options, "-j", n, input="\n".join(lines)) for n in (1, 2))
    assert shared.stdout == alone.stdout and [text for _, text in texts(shared)] == lines
    assert shared.exit_code == 1 and "line 501: last failed: " in shared.stderr
    assert "errors from last: 1" in shared.stderr


def test_piped_json_is_recognised_and_a_closed_pipe_ends_the_run_quietly(tmp_path):
    (tmp_path / "lines").write_text('{"id": "a", "text": "The bank paid."}\n' * 5000)
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with (
        (tmp_path / "lines").open() as lines,
        subprocess.Popen(COMMAND, stdin=lines, **pipes) as run,
    ):
        assert json.loads(run.stdout.readline())["id"] == "a"
        run.stdout.close()
        assert b"Error" not in (said := run.stderr.read()) and b"Exception" not in said


@pytest.mark.skipif(os.name != "posix", reason="POSIX signals")
@pytest.mark.parametrize("name", ["SIGKILL", "SIGTERM"])
def test_a_kill_leaves_the_earlier_output_and_no_worker(tmp_path, name):
    (tmp_path / "long.txt").write_text("The bank paid.\n\n" * 100_000)
    (output := tmp_path / "out.jsonl").write_text("earlier")
    command = [*COMMAND, tmp_path / "long.txt", "-j", "2", "-o", output]
    with subprocess.Popen(command, stderr=subprocess.PIPE) as run:
        while not any(each.stat().st_size > 10_000 for each in tmp_path.glob(".*.partial")):
            assert run.poll() is None
            time.sleep(0.02)
        run.send_signal(getattr(signal, name))
        run.communicate(timeout=60)  # The pipe stays open while any worker lives.
    assert output.read_text() == "earlier"
    assert any(tmp_path.glob(".*.partial")) == (name == "SIGKILL")


@pytest.mark.parametrize(
    ("name", "form"),
    [
        ("a.txt", "{}\n"),
        ("a.xml", "<corpus><text><sentence><wf>{}</wf></sentence></text></corpus>"),
    ],
)
def test_the_limit_on_a_record_is_exact(tag, name, form):
    assert tag(name, form.format("a" * RECORD_LIMIT)).exit_code == 0
    refused = tag(name, form.format("a" * (RECORD_LIMIT + 1)))
    assert (refused.exit_code, refused.stdout) == (1, "") and "at most" in refused.stderr
