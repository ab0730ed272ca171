"""Tests run on the real data, in one shared cache, and never touch the user's own files."""

import os
import subprocess
import sys

import pytest
from click.testing import CliRunner
from hypothesis import settings

from wsd_tui.cli import wsd as wsd_command
from wsd_tui.engine.engine import Engine
from wsd_tui.engine.setup import Setup

os.environ["WSD_NO_PLUGINS"] = "1"  # Whatever is installed here must not change an answer.

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=40)
settings.load_profile("seeded")


def pytest_sessionstart(session):
    """Fetch and compile first, with progress, so that no test waits on a download."""
    if not hasattr(session.config, "workerinput"):
        subprocess.run([sys.executable, "-m", "wsd_tui", "setup", "--all"], check=True)


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    monkeypatch.setenv("WSD_HOME", str(tmp_path / "home"))
    return tmp_path / "home"


@pytest.fixture(scope="session")
def engine():
    """Every built-in algorithm on WordNet. `engine.using(["svm"])` narrows it at no cost."""
    return Engine.open(Setup())


@pytest.fixture(scope="session")
def wordnet(engine):
    return engine.lexicon


@pytest.fixture
def wsd():
    """Runs the command in this process: `wsd("senses", "bank").stdout`."""

    def run(*arguments, input=None):
        arguments = [str(argument) for argument in arguments]
        return CliRunner().invoke(
            wsd_command, arguments, input=input, env={"COLUMNS": "100"}, catch_exceptions=False
        )

    return run


@pytest.fixture(scope="session")
def chat_worker():
    """One worker process for every chat that does not need to kill its own."""
    from wsd_tui.chat.worker.client import Worker

    worker = Worker((), time_limit=120)
    yield worker
    worker.stop()
