import errno
import os
import shutil
import subprocess
import sys

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra import numpy as arrays

from wsd_tui.storage.atomic import partials, replacing
from wsd_tui.storage.cache import damaged_tables, disk_cache, table_files, unsaved
from wsd_tui.storage.table_file import read_tables, write_tables

COMPILE = """
import os, sys, time
import numpy as np
from wsd_tui.storage.cache import disk_cache

def build():
    print("built")
    time.sleep(0.5)
    return {"numbers": np.arange(1000)}

if "die" in sys.argv:  # as a kill would, with the file written but not yet named
    os.fsync = lambda _: os._exit(9)
print(disk_cache("test", "1")("numbers-1", build)["numbers"].sum())
"""


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.setenv("WSD_CACHE", str(tmp_path / "cache"))
    return tmp_path / "cache"


def load(fingerprint="1"):
    """Whether the tables had to be built."""
    built = []

    def build():
        built.append(True)
        return {"numbers": np.arange(1000)}

    assert disk_cache("test", fingerprint)("numbers-1", build)["numbers"].sum() == 499_500
    return bool(built)


def start(*arguments):
    return subprocess.Popen([sys.executable, "-c", COMPILE, *arguments], stdout=subprocess.PIPE)


@given(
    st.dictionaries(
        st.text(max_size=5),
        arrays.arrays(arrays.integer_dtypes(), arrays.array_shapes(min_dims=0, min_side=0)),
        max_size=3,
    )
)
def test_tables_come_back_as_written(tmp_path_factory, tables):
    path = tmp_path_factory.getbasetemp() / "any.tables"
    write_tables(path, tables)
    read = read_tables(path, verify=True)
    assert read.keys() == tables.keys()
    for name, array in tables.items():
        np.testing.assert_array_equal(read[name], array, strict=True)


def test_tables_are_built_once_for_each_fingerprint():
    assert [load(), load(), load("2")] == [True, False, True]


@pytest.mark.parametrize(
    "spoil",
    [
        lambda data: data[:-100],
        lambda data: b"",
        lambda data: data[:-200] + b"\xff" * 200,
        lambda data: b"[" * len(data),
        lambda data: data.replace(b'"format": 1', b'"format": 9'),
        lambda data: data.replace(b"[1000]", b"[ 100]"),
    ],
    ids=["truncated", "emptied", "overwritten", "rubbish", "another format", "another layout"],
)
def test_a_spoiled_file_is_rebuilt(spoil):
    load()
    [path] = table_files()
    path.write_bytes(spoil(path.read_bytes()))
    assert damaged_tables() == [path]
    assert [load(), load()] == [True, False]


def test_verifying_finds_damage_that_kept_the_date():
    load()
    [path] = table_files()
    date = path.stat().st_mtime
    path.write_bytes(path.read_bytes()[:-1] + b"\x01")
    os.utime(path, (date, date))
    assert damaged_tables() == [path]


def test_a_copied_cache_is_used_as_it_is(folder, monkeypatch):
    load()
    copy = shutil.copytree(folder, folder.with_name("copy"), copy_function=shutil.copyfile)
    monkeypatch.setenv("WSD_CACHE", str(copy))
    assert not load()


def test_a_cache_that_cannot_be_written_only_costs_time(folder):
    folder.write_text("a file, so that even root can't write below it")
    assert [load(), load()] == [True, True]


def test_a_full_disk_leaves_no_part_of_a_file(folder, monkeypatch):
    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(os, "fsync", full)
    assert load()
    assert "No space left on device" in unsaved.values()
    assert {path.suffix for path in folder.glob("compiled/*/*")} <= {".lock"}


def test_two_first_runs_compile_once():
    said = [word for process in [start(), start()] for word in process.communicate()[0].split()]
    assert sorted(said) == [b"499500", b"499500", b"built"]


def test_a_kill_while_compiling_leaves_nothing_that_lasts(folder):
    with start("die") as process:
        assert process.wait() == 9
    assert table_files() == [] and any(folder.rglob("*.partial"))
    assert load()
    assert not any(folder.rglob("*.partial"))


def test_replacing_keeps_the_old_file_after_an_error(tmp_path):
    path = tmp_path / "notes"
    path.write_text("old")
    with pytest.raises(RuntimeError), replacing(path) as file:
        file.write(b"half")
        raise RuntimeError
    assert path.read_text() == "old" and not any(tmp_path.glob(".*"))


def test_replacing_clears_what_a_killed_writer_left_but_not_what_a_live_one_has(tmp_path):
    path, left = tmp_path / "notes[1]", tmp_path / ".notes[1].0123abcd.partial"
    with replacing(path) as slow:
        left.write_text("half")
        for partial in partials(path):
            os.utime(partial, (0, 0))
        with replacing(path) as quick:
            quick.write(b"quick")
        slow.write(b"slow")
    assert path.read_text() == "slow" and not any(tmp_path.glob(".*"))


@pytest.mark.skipif(os.name != "posix", reason="POSIX modes and links")
def test_replacing_keeps_a_link_and_a_private_mode(tmp_path):
    path, link = tmp_path / "notes", tmp_path / "link"
    path.touch(0o600)
    link.symlink_to(path)
    with replacing(link) as file:
        file.write(b"new")
    assert link.is_symlink() and (path.read_text(), path.stat().st_mode & 0o777) == ("new", 0o600)
