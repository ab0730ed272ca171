"""An empty cache, and sources of the test's own making, so that nothing reaches a network."""

import hashlib
import os
import shutil
import sys

import pytest

from wsd_tui.corpora import fetch
from wsd_tui.corpora.catalogue import ESSENTIAL

SMALL_CORPORA = {
    "wordnet": [
        *(f"{kind}.{pos}" for kind in ("data", "index") for pos in ("noun", "verb", "adj", "adv")),
        *("noun.exc", "verb.exc", "adj.exc", "adv.exc", "index.sense", "lexnames"),
    ],
    "semcor": [f"brown1/tagfiles/br-a{number}.xml" for number in range(352)],
    "brown": [f"c{genre}{number:02}" for genre in "abcde" for number in range(100)],
    "senseval": ["hard.pos", "interest.pos", "line.pos", "serve.pos"],
}

STAND_IN_CONDA = """#!{python}
import os, pathlib, shutil, sys, time
with open({calls!r}, "a") as calls:
    print(os.getpid(), *sys.argv[1:], file=calls)
package = pathlib.Path(os.environ["CONDA_PKGS_DIRS"], "nltk_data-2022.05.27-0")
shutil.copytree({data!r}, package / "lib" / "nltk_data")
if failure := os.environ.get("STAND_IN_FAILURE"):
    sys.exit(failure)
time.sleep(float(os.environ.get("STAND_IN_SECONDS", 0)))
"""


@pytest.fixture(scope="session")
def real_corpora():
    return {name: fetch.corpus(name) for name in ESSENTIAL}


@pytest.fixture(scope="session")
def small_data(tmp_path_factory):
    """An `nltk_data` folder whose corpora have the real files' names and one line each."""
    root = tmp_path_factory.mktemp("nltk_data")
    for name, files in SMALL_CORPORA.items():
        for file in files:
            path = root / "corpora" / name / file
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(f"WordNet 3.0 {file}")
            path.chmod(0o664)
    return root


@pytest.fixture
def cache(tmp_path, monkeypatch):
    import nltk.data

    nearby = tmp_path / "nearby"
    nearby.mkdir(0o700)
    (tmp_path / "bin").mkdir()
    monkeypatch.setattr(nltk.data, "path", [str(nearby)])
    monkeypatch.setenv("NLTK_DATA", str(nearby))
    monkeypatch.setenv("WSD_CACHE", str(tmp_path / "cache"))
    monkeypatch.setenv("WSD_NLTK_INDEX", (nearby / "server" / "index.xml").as_uri())
    monkeypatch.setenv("PATH", str(tmp_path / "bin"))
    return tmp_path / "cache"


@pytest.fixture
def nearby(cache):
    """The one folder on NLTK's search path."""
    return cache.with_name("nearby")


@pytest.fixture
def server(nearby, small_data):
    """NLTK's server as a folder, which NLTK reads only if it is inside a data root."""
    folder, packages = nearby / "server", []
    folder.mkdir(0o700)
    for name in SMALL_CORPORA:
        shutil.make_archive(str(folder / name), "zip", small_data / "corpora", name)
        file = folder / f"{name}.zip"
        files = (small_data / "corpora" / name).rglob("*")
        packages.append(
            f'<package id="{name}" url="{file.as_uri()}" subdir="corpora" '
            f'size="{file.stat().st_size}" unzip="{int(name == "brown")}" '
            f'unzipped_size="{sum(each.stat().st_size for each in files if each.is_file())}" '
            f'sha256_checksum="{hashlib.sha256(file.read_bytes()).hexdigest()}"/>'
        )
    index = f"<nltk_data><packages>{''.join(packages)}</packages><collections/></nltk_data>"
    (folder / "index.xml").write_text(index)
    return folder


@pytest.fixture
def conda(cache, small_data, monkeypatch):
    """A stand-in for micromamba. Returns the file that lists its calls."""
    if os.name != "posix":
        pytest.skip("the stand-in is a script")
    program, calls = cache.with_name("bin") / "micromamba", cache.with_name("calls")
    places = {"python": sys.executable, "calls": str(calls), "data": str(small_data)}
    program.write_text(STAND_IN_CONDA.format(**places))
    program.chmod(0o755)
    monkeypatch.setattr("wsd_tui.corpora.from_conda.ROOM_BYTES", 1)
    return calls
