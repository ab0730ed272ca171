"""Runs the code in the plugin guide."""

import re
import shlex
from pathlib import Path

import pytest

from wsd_tui import plugin_api
from wsd_tui.testing import check_plugin

ROOT = Path(__file__).parents[2]
GUIDE = (ROOT / "docs" / "plugins.md").read_text("utf-8")
BLOCKS = re.findall(r"```python\n(.*?)```", GUIDE, re.DOTALL)
FILES = dict(
    match.groups() for code in BLOCKS if (match := re.match(r"# (\S+\.py)\n(.*)", code, re.DOTALL))
)
# Each command that loads one of those files, and the output that the guide shows for it.
SESSIONS = re.findall(r"^\$ wsd (.*--plugin .*)\n((?:[^$`].*\n)*)", GUIDE, re.MULTILINE)


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name, code in FILES.items():
        Path(name).write_text(code, "utf-8")


@pytest.mark.parametrize("name", FILES)
def test_each_file_keeps_the_contract(name):
    assert not any(finding.skipped for finding in check_plugin(name))


@pytest.mark.parametrize(("command", "output"), SESSIONS)
def test_each_command_prints_what_is_shown(wsd, command, output):
    result = wsd(*shlex.split(command))
    assert result.exit_code == 0
    printed = " ".join(result.stdout.split())
    for line in output.splitlines():
        assert " ".join(line.split()) in printed


def test_every_file_is_tried_and_the_first_is_short():
    assert all(any(name in command for command, _ in SESSIONS) for name in FILES)
    assert len(FILES["topical.py"].splitlines()) < 20


def test_the_tutorial_ends_at_the_published_plugin():
    assert FILES["domains.py"] == (ROOT / "plugins/wsd-domains/wsd_domains/__init__.py").read_text()


def test_the_reference_names_the_whole_api():
    reference = (ROOT / "docs" / "plugin-api.md").read_text("utf-8")
    assert [name for name in plugin_api.__all__ if not re.search(rf"`@?{name}\b", reference)] == []
