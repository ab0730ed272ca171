"""Writes a new plugin package from the files in `template/`."""

import re
from pathlib import Path
from string import Template

from wsd_tui import __version__
from wsd_tui.algorithms import declared_algorithms
from wsd_tui.core.errors import WsdError
from wsd_tui.plugins.discovery import HOST, normal_name
from wsd_tui.plugins.hooks import API_VERSION

_FILES = {
    "pyproject.toml.txt": "pyproject.toml",
    "README.md.txt": "README.md",
    "plugin.py.txt": "$module/__init__.py",
    "test.py.txt": "tests/test_$module.py",
}


def write_package(folder: Path) -> str:
    """Returns its algorithm's name. The distribution takes the folder's name."""
    if not re.fullmatch(r"[A-Za-z][A-Za-z0-9]*([-_][A-Za-z0-9]+)*", folder.name):
        raise WsdError(f"A plugin's name is letters, digits and hyphens, unlike '{folder.name}'.")
    name = normal_name(folder.name)
    algorithm = name.removeprefix("wsd-")
    if algorithm in ("tui", *(each.name for each in declared_algorithms())):
        raise WsdError(f"The name '{algorithm}' is taken by {HOST}. Choose another.")
    if folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
        raise WsdError(f"{folder} already exists.")
    # The prefix keeps a plugin called `random` from hiding a real module.
    module = f"wsd_{algorithm.replace('-', '_')}"
    values = {"name": name, "algorithm": algorithm, "module": module, "folder": folder.name}
    values |= {"api": str(API_VERSION), "host": __version__}
    for source, target in _FILES.items():
        text = (Path(__file__).with_name("template") / source).read_text("utf-8")
        file = folder / Template(target).substitute(values)
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(Template(text).substitute(values), "utf-8")
    return algorithm
