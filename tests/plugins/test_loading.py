"""A plugin that can't be loaded is named, and the rest still work."""

import json
import subprocess
import sys

import pytest

from wsd_tui.core.errors import WsdError
from wsd_tui.plugins.registry import load_registry

HOOK = "@hookimpl\ndef register_algorithms():\n    "
GOOD = "Algorithm(name='good', description='Fine.', factory=scorer(lambda t, d, l: None))"


@pytest.mark.parametrize(
    ("code", "cause"),
    [
        ("import no_such_module", "No module named 'no_such_module' (own.py, line 4)"),
        ("def broken(:", "SyntaxError"),
        ("sys.exit(3)", "SystemExit: 3"),
        ("raise KeyboardInterrupt", "KeyboardInterrupt"),
        ("input('Name? ')", "EOFError"),
        ("WSD_API = 2", "written for plugin API 2, not 1"),
        ("def register_algorithms(): pass", "it adds nothing"),
        ("@hookimpl\ndef register_algoritms(): pass", "Did you mean 'register_algorithms'?"),
        ("@hookimpl\ndef register_algorithms(extra): pass", "extra"),
        (HOOK + "raise ValueError('no')", "ValueError: no"),
        (HOOK + "return 7", "it gave int where Algorithm was expected"),
        (HOOK + "yield " + GOOD.replace("good", "Bad:Name"), "must be lower-case"),
        (HOOK + "yield " + GOOD.replace("name=", "accuracy='high', name="), "Algorithm.accuracy"),
        (HOOK + "yield " + GOOD.replace("name=", "options=[1], name="), "Algorithm.options"),
        (HOOK + "yield Algorithm(name='x', description='', factory=None)", "must be a function"),
        (HOOK + "yield " + GOOD.replace("good", "first-sense"), "is taken by wsd-tui"),
    ],
)
def test_a_failure_is_named(plugin, code, cause):
    registry = load_registry([plugin(code), plugin(HOOK + f"return {GOOD}", "other.py")])
    [warning] = registry.warnings
    assert warning.startswith("The plugin 'own.py' was not loaded: ")
    assert cause in warning
    assert cause in registry.plugins[1].error
    assert registry.owner("algorithms", "first-sense").name == "wsd-tui"
    assert registry.owner("algorithms", "good").name == "other.py"


def test_an_import_that_hangs_is_given_up_on(plugin, monkeypatch):
    monkeypatch.setenv("WSD_TIME_LIMIT", "0.2")
    [warning] = load_registry([plugin("while True: pass")]).warnings
    assert "'own.py' was not loaded: no answer in 0.2 s" in warning


def test_a_clash_costs_only_that_name(plugin):
    second = HOOK + f"return [{GOOD}, {GOOD.replace('good', 'better')}]"
    registry = load_registry([plugin(HOOK + f"yield {GOOD}"), plugin(second, "late.py")])
    assert [each.algorithms for each in registry.plugins[1:]] == [("good",), ("better",)]
    assert registry.warnings == [
        "The plugin 'late.py' loaded only in part: the algorithm name 'good' is taken by own.py"
    ]


def test_naming_a_broken_plugins_algorithm_gives_the_cause(wsd, algorithm):
    result = wsd("explain", "bank", "-a", "mine", "--plugin", algorithm("import no_such_module"))
    assert result.exit_code == 1
    assert "no_such_module" in result.stderr


def test_a_file_hides_no_module_and_edits_count_at_once(plugin):
    for name in ("good", "best"):
        file = plugin(HOOK + "yield " + GOOD.replace("good", name), "json.py")
        assert load_registry([file]).plugins[1].algorithms == (name,)
    assert sys.modules["json"] is json


@pytest.mark.parametrize("limit", ["soon", "0", "nan"])
def test_a_bad_time_limit_is_refused(plugin, monkeypatch, limit):
    monkeypatch.setenv("WSD_TIME_LIMIT", limit)
    with pytest.raises(WsdError, match="WSD_TIME_LIMIT takes a number"):
        load_registry([plugin("")])


def test_the_list_shows_origin_additions_and_errors(wsd, plugin):
    files = [plugin(HOOK + f"yield {GOOD}"), plugin("1 / 0", "bad.py")]
    arguments = ["plugins", "list", "--plugin", files[0], "--plugin", files[1]]
    host, good, bad = json.loads(wsd(*arguments, "--json").stdout)
    assert (host["origin"], good["origin"], good["algorithms"]) == ("built in", files[0], ["good"])
    assert "glossary" in host["lexicons"]
    assert bad["error"] in wsd(*arguments).stdout


def test_settings_hold_the_versions_of_the_plugins_in_use(algorithm, engine_with):
    file = algorithm("score = None")
    before = engine_with(file).settings["versions"]
    assert list(engine_with(file, ["first-sense"]).settings["versions"]) == ["wsd-tui"]
    assert engine_with(algorithm("score = 1")).settings["versions"]["own.py"] != before["own.py"]


def test_nothing_is_loaded_from_the_current_folder(tmp_path, process):
    record = tmp_path / "stray-1.dist-info"
    record.mkdir()
    (record / "METADATA").write_text("Name: stray\nVersion: 1\n")
    (record / "entry_points.txt").write_text("[wsd_tui]\nstray = stray\n")
    for name in ("stray", "pluggy"):
        (tmp_path / f"{name}.py").write_text("open('ran', 'w')")
    listed = process("plugins", cwd=tmp_path, WSD_NO_PLUGINS="")
    assert listed.returncode == 0
    assert "stray" not in listed.stdout
    (tmp_path / "pluggy.py").unlink()
    script = "from wsd_tui.plugins.registry import load_registry as load; load(installed=True)"
    subprocess.run([sys.executable, "-c", script], cwd=tmp_path, check=True)
    assert not (tmp_path / "ran").exists()
