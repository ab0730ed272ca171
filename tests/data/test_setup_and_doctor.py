import json
import os

import numpy as np
import pytest

from wsd_tui.corpora import fetch, shelf
from wsd_tui.storage.cache import disk_cache, table_files

GLOSSARY = "word,definition\nbank,the side of a river\nbank,a firm that keeps money\n"


@pytest.fixture
def quick(tmp_path):
    """Options under which set-up has only a tiny lexicon to compile."""
    (tmp_path / "terms.csv").write_text(GLOSSARY)
    return "--lexicon", tmp_path / "terms.csv", "-a", "first-sense"


def problems(wsd, *options):
    result = wsd("doctor", "--json", *options)
    found = [each for each in json.loads(result.stdout) if each["level"] == "problem"]
    assert result.exit_code == bool(found)
    assert all(each["fix"] for each in found)
    return " | ".join(each["detail"] for each in found)


def test_a_working_installation_has_no_problem(wsd):
    assert wsd("setup", "-a", "first-sense").exit_code == 0
    assert problems(wsd) == ""


def test_doctor_on_a_new_machine_downloads_and_writes_nothing(wsd, cache, server, conda):
    assert problems(wsd) == "missing: wordnet, semcor, brown | nothing is compiled yet"
    assert "→ Run `wsd setup`." in wsd("doctor").stdout
    assert not cache.exists() and not conda.exists()


def test_setup_repairs_what_doctor_names(wsd, cache, small_data, quick):
    assert "Ready" in wsd("setup", "--from", small_data, *quick).stderr
    (shelf.installed("brown") / "ca01").unlink()
    disk_cache("test", "1")("zeros-1", lambda: {"zeros": np.zeros(8)})
    table = table_files()[-1]
    date = table.stat().st_mtime
    table.write_bytes(table.read_bytes()[:-1] + b"\x01")
    os.utime(table, (date, date))
    found = problems(wsd)
    assert "brown is damaged: it has 499 of 500" in found and f"{table} is damaged" in found
    assert wsd("setup", "--from", small_data, *quick).exit_code == 0
    assert shelf.damage("brown") is None and not table.exists()


def test_setup_all_names_what_a_source_lacks_and_keeps_the_rest(wsd, cache, small_data):
    result = wsd("setup", "--all", "--from", small_data)
    assert result.exit_code == 1 and "Could not get Reuters-21578" in result.stderr
    assert shelf.installed("senseval")


def test_setup_tries_again_after_a_failure(wsd, cache, small_data, quick):
    assert "wsd setup --from conda" in wsd("senses", "bank").stderr
    assert wsd("setup", "--from", small_data, *quick).exit_code == 0
    assert fetch.corpus("wordnet").is_dir()


def test_doctor_names_a_folder_that_is_a_file(wsd, cache, home):
    home.write_text("")
    assert f"{home} is a file" in problems(wsd)


def test_doctor_names_a_full_disk(wsd, cache, monkeypatch):
    monkeypatch.setattr("wsd_tui.cli.doctor._ROOM_TO_SET_UP", 10**18)
    assert "GB free" in problems(wsd)


def test_doctor_names_a_broken_plugin(wsd, cache, tmp_path):
    (tmp_path / "broken.py").write_text("import a_module_that_is_not_there\n")
    assert "a_module_that_is_not_there" in problems(wsd, "--plugin", tmp_path / "broken.py")


def test_doctor_names_a_shipped_file_that_changed(wsd, cache, tmp_path, monkeypatch):
    record = tmp_path / "site" / "wsd_tui-0.dist-info"
    record.mkdir(parents=True)
    (record / "METADATA").write_text("Name: wsd-tui\nVersion: 0\n")
    empty = "sha256=47DEQpj8HBSa-_TImW-5JCeuQeRkm5NMpJWZG3hSuFU,0"
    (record / "RECORD").write_text(f"wsd_tui/sound.onnx,{empty}\nwsd_tui/changed.onnx,{empty}\n")
    (record.parent / "wsd_tui").mkdir()
    (record.parent / "wsd_tui" / "sound.onnx").touch()
    (record.parent / "wsd_tui" / "changed.onnx").write_text("other")
    monkeypatch.syspath_prepend(record.parent)
    assert problems(wsd).endswith("missing or changed: wsd_tui/changed.onnx")
