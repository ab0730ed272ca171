import io
import sys
import tracemalloc

import pytest
from hypothesis import given
from hypothesis import strategies as st

from wsd_tui.core.errors import FormatError, WsdError
from wsd_tui.core.limits import RECORD_LIMIT
from wsd_tui.corpora.files import read_lines
from wsd_tui.corpora.table import read_table

COLUMNS = {"word": ["term"], "definition": [], "pos": ["part of speech"]}
CLEAN = 'word,definition\nnaïve,"young, and trusting"\ncafé,a place to drink\n'
ROWS = [("naïve", "young, and trusting"), ("café", "a place to drink")]


@pytest.fixture
def file(tmp_path):
    def write(content, encoding="utf-8"):
        path = tmp_path / "file"
        path.write_bytes(content.encode(encoding) if isinstance(content, str) else content)
        return path

    return write


def rows(path, **options):
    found = read_table(path, COLUMNS, ["word", "definition"], **options)
    return [(row.get("word"), row.get("definition")) for row in found]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
def test_encodings_and_line_ends_give_the_same_lines(file, encoding, end):
    path = file(f"A naïve “café”{end}costs €3", encoding)
    assert list(read_lines(path)) == [(1, "A naïve “café”\n"), (2, "costs €3")]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
@pytest.mark.parametrize("shift", range(4))
def test_the_sample_may_end_inside_a_character(file, encoding, shift):
    text = "x" * shift + "ab 😀😀😀😀\n" * 20_000
    assert "".join(line for _, line in read_lines(file(text, encoding))) == text


def test_an_encoding_can_be_named(file):
    assert list(read_lines(file("żółw", "iso8859-2"), "iso8859-2")) == [(1, "żółw")]
    for name in ("klingon", "base64"):
        with pytest.raises(WsdError, match=f"no encoding '{name}'"):
            list(read_lines(file("a"), name))


def test_standard_input_is_read_from_its_start(monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO("é\nb".encode("utf-16"))))
    assert list(read_lines("-")) == [(1, "é\n"), (2, "b")]


def test_binary_and_missing_files_are_refused(file, tmp_path):
    with pytest.raises(FormatError, match="not a text file"):
        list(read_lines(file(b"PK\x03\x04\x14\x00\x00\x00\x08\x00")))
    with pytest.raises(FormatError, match="absent"):
        list(read_lines(tmp_path / "absent"))


def test_a_late_bad_byte_and_an_overlong_line_cost_only_their_lines(file):
    errors = []
    path = file(b"plain\n" * 50_000 + b"caf\xe9\n" + b"x" * (RECORD_LIMIT + 1) + b"\nlast")
    assert list(read_lines(path, on_error=errors.append))[-1] == (50_003, "last")
    assert [error.args[1] for error in errors] == [50_001, 50_002]
    assert "--encoding" in str(errors[0])
    assert "5,000,000" in str(errors[1])


def test_memory_does_not_grow_with_the_file(file):
    list(read_lines(file("warm up")))
    path = file(("word " * 2000 + "\n") * 2000)
    tracemalloc.start()
    count = sum(1 for _ in read_lines(path))
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert count == 2000
    assert peak < path.stat().st_size / 4


@pytest.mark.parametrize(
    "content",
    [
        CLEAN,
        "Term;DEFINITION\r\nnaïve;young, and trusting\r\ncafé;a place to drink",
        "word\tdefinition\tPart_of_Speech\nnaïve\tyoung, and trusting\ta\ncafé\ta place to drink\n",
        "My words, spring term\n\n" + CLEAN,
        "Word,,\n" + CLEAN.replace("\n", ",\n,,\n"),
        "sep=,\n" + CLEAN.replace("\ncafé", "\nword,definition\ncafé"),
        'word, definition\nnaïve, "young, and trusting"\ncafé, a place to drink\n',
        'notes,definition,word\nx,"young, and trusting",naïve\n,a place to drink,café\n',
    ],
)
def test_tables_as_spreadsheets_save_them(file, content):
    assert rows(file(content)) == ROWS


def test_rows_know_their_first_line(file):
    path = file('\nword,definition\na,"two\nlines"\n\nb,one\n')
    assert [(row.line, row.cells["definition"]) for row in read_table(path, COLUMNS)] == [
        (3, "two\nlines"),
        (6, "one"),
    ]


def test_a_single_column_keeps_its_commas(file):
    assert [row.cells for row in read_table(file("Word\nyes, please\n"), COLUMNS)] == [
        {"word": "yes, please"}
    ]


def test_tabs_need_no_quoting(file):
    assert rows(file('word\tdefinition\nhi\t"Hello," as a greeting\n')) == [
        ("hi", '"Hello," as a greeting')
    ]


def test_bad_rows_are_reported_and_the_rest_are_kept(file):
    errors = []
    path = file('word,definition\na,one,two\nb\nc,"open\nd,fine\ne,"also fine"\nf,"never closed\n')
    assert rows(path, on_error=errors.append) == [("d", "fine"), ("e", "also fine")]
    assert [error.args[1] for error in errors] == [2, 3, 4, 7]
    assert "quote is not closed" in str(errors[2])


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("", "empty"),
        ("word,meaning\na,b\n", "line 1: the header needs a column named 'definition'"),
        ("word,definition,Word\n", "two columns are named"),
    ],
)
def test_a_bad_header_is_named(file, content, cause):
    with pytest.raises(FormatError, match=cause):
        rows(file(content))


def test_a_cell_may_be_longer_than_the_csv_modules_limit(file):
    assert len(rows(file("word,definition\na," + "b" * 200_000))[0][1]) == 200_000


@given(st.binary(max_size=60) | st.text('ab,;"\t\n', max_size=60).map(str.encode))
def test_any_bytes_give_rows_or_a_clear_error(tmp_path_factory, tail):
    path = tmp_path_factory.getbasetemp() / "any.csv"
    path.write_bytes(b"word,definition\n" + tail)
    try:
        assert all(len(row) == 2 for row in rows(path))
    except FormatError as error:
        assert str(path) in str(error)
