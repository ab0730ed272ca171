import os
import subprocess
import sys
from textwrap import dedent

import pytest

from wsd_tui.engine.engine import Engine
from wsd_tui.engine.resources import Workshop
from wsd_tui.plugins.registry import load_registry

PRELUDE = "import os, sys, time\nimport numpy as np\nfrom wsd_tui.plugin_api import *\n"
DECLARATION = """
class Mine:
    def __init__(self, resources):
        self.resources = resources
    def disambiguate(self, document, explain):
        return decide(document, explain)

@hookimpl
def register_algorithms():
    factory = globals().get("build") or (scorer(score) if "score" in globals() else Mine)
    yield Algorithm(name="mine", description="A test.", factory=factory, **{traits})
"""


@pytest.fixture
def plugin(tmp_path):
    """Writes a plugin file that has the whole API imported."""

    def write(code, name="own.py"):
        (tmp_path / name).write_text(PRELUDE + dedent(code))
        return str(tmp_path / name)

    return write


@pytest.fixture
def algorithm(plugin):
    """A plugin whose algorithm `mine` is the code's `score`, `decide` or `build`."""
    return lambda code, **traits: plugin(dedent(code) + DECLARATION.format(traits=traits))


@pytest.fixture
def engine_with(wordnet):
    def open_engine(file, algorithms=("mine", "first-sense")):
        return Engine(Workshop(load_registry([file]), wordnet), algorithms)

    return open_engine


@pytest.fixture
def process():
    """Runs the command in a process of its own, which must end by itself."""

    def run(*arguments, python=sys.executable, cwd=None, input="", **variables):
        return subprocess.run(
            [python, "-m", "wsd_tui", *map(str, arguments)],
            env=os.environ | variables,
            cwd=cwd,
            input=input,
            capture_output=True,
            encoding="utf-8",
            timeout=240,
        )

    return run
