"""Installs real wheels with the real pip, into a throw-away environment and with no network."""

import json
import site
import subprocess
import sys
import sysconfig
import venv
import zipfile
from importlib import metadata
from importlib.util import find_spec
from pathlib import Path

import pytest

from wsd_tui.core.errors import WsdError
from wsd_tui.plugins import installers
from wsd_tui.plugins.discovery import plugin_distributions
from wsd_tui.plugins.install import host_constraints, read_package
from wsd_tui.plugins.installers import Package


def wheel(folder, name, version="1.0", *, code="", requires=(), plugin=True):
    record = f"{name}-{version}.dist-info"
    needs = "".join(f"Requires-Dist: {each}\n" for each in requires)
    files = {
        f"{name}.py": code,
        f"{record}/METADATA": f"Metadata-Version: 2.1\nName: {name}\nVersion: {version}\n{needs}",
        f"{record}/WHEEL": "Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n",
        f"{record}/entry_points.txt": f"[wsd_tui]\n{name} = {name}\n" * plugin,
        f"{record}/RECORD": "",
    }
    path = folder / f"{name}-{version}-py3-none-any.whl"
    with zipfile.ZipFile(path, "w") as archive:
        for file, text in files.items():
            archive.writestr(file, text)
    return path


@pytest.fixture
def elsewhere(tmp_path, process):
    """The command, in a new environment that sees this one's packages."""
    if not find_spec("pip"):
        pytest.skip("this environment has no pip to lend")
    root = tmp_path / "environment"
    venv.create(root, symlinks=sys.platform != "win32")
    paths = sysconfig.get_paths("venv", {"base": str(root), "platbase": str(root)})
    lent = "; ".join(f"site.addsitedir({each!r})" for each in site.getsitepackages())
    Path(paths["purelib"], "lent.pth").write_text(f"import site; {lent}")
    offline = {"PIP_NO_INDEX": "1", "PIP_FIND_LINKS": tmp_path.as_uri(), "WSD_NO_PLUGINS": ""}
    python = Path(paths["scripts"], "python")
    return lambda *arguments: process(*arguments, python=python, cwd=tmp_path, **offline)


def test_a_broken_plugin_is_installed_named_and_removed(elsewhere, tmp_path):
    ran = tmp_path / "ran"
    wheel(tmp_path, "wsd_broken", code="open('ran', 'w')\nimport no_such_module")
    assert "Installed wsd-broken" in elsewhere("plugins", "install", "wsd-broken").stdout
    assert "explain" in elsewhere("--help").stdout
    assert not ran.exists()
    answered = elsewhere("explain", "the bank", "-a", "first-sense", "--json")
    assert json.loads(answered.stdout)["words"]
    assert "'wsd_broken' was not loaded: ModuleNotFoundError" in answered.stderr
    ran.unlink()
    assert elsewhere("plugins", "uninstall", "broken").stdout == "Uninstalled wsd-broken.\n"
    assert not ran.exists()
    assert "broken" not in elsewhere("plugins", "list").stdout


def test_the_hosts_dependencies_are_not_downgraded(elsewhere, tmp_path):
    wheel(tmp_path, "pluggy", "0.1", plugin=False)
    refused = elsewhere("plugins", "install", wheel(tmp_path, "old", requires=["pluggy<1"]))
    assert refused.returncode == 1
    assert "conflict" in refused.stderr
    assert not list((tmp_path / "environment").rglob("*.dist-info"))


def test_a_package_that_is_no_plugin_is_taken_out_again(elsewhere, tmp_path):
    refused = elsewhere("plugins", "install", wheel(tmp_path, "plain", plugin=False))
    assert "is not a plugin. It was removed again." in refused.stderr
    assert not list((tmp_path / "environment").rglob("plain*"))


def test_only_plugins_can_be_uninstalled(wsd):
    assert "no installed plugin 'numpy'" in wsd("plugins", "uninstall", "numpy").stderr


def test_constraints_cover_indirect_dependencies_and_keep_upper_bounds():
    constraints = list(host_constraints())
    assert f"wsd-tui=={metadata.version('wsd-tui')}" in constraints
    assert any(each.startswith("threadpoolctl>=") for each in constraints)
    assert any(each.startswith("textual") and "<" in each for each in constraints)
    assert not any(each.startswith("pytest") for each in constraints)


@pytest.mark.parametrize(
    ("spec", "requirement"),
    [
        ("wsd-thing>=1", "wsd-thing>=1"),
        ("https://git.example/me/thing", "git+https://git.example/me/thing"),
        ("git+https://git.example/me/thing@v1", "git+https://git.example/me/thing@v1"),
        ("git@git.example:me/thing.git", "git+ssh://git@git.example/me/thing.git"),
        ("https://files.example/thing-1.tar.gz", "https://files.example/thing-1.tar.gz"),
    ],
)
def test_a_spec_becomes_a_requirement(spec, requirement):
    assert read_package(spec).requirement == requirement


@pytest.mark.parametrize("spec", ["", "--index-url=x", "./missing", "missing.whl", "missing.py"])
def test_a_bad_spec_is_refused(spec):
    with pytest.raises(WsdError, match="is not a path that exists"):
        read_package(spec)


@pytest.fixture
def commands(monkeypatch, tmp_path):
    """What would be run, for an environment at `tmp_path`."""
    ran = []
    monkeypatch.setattr(sys, "prefix", str(tmp_path))
    monkeypatch.setattr(installers.shutil, "which", str)
    monkeypatch.setattr(installers, "_run", lambda *arguments: ran.append(arguments))
    return ran


def test_uv_is_told_of_every_earlier_plugin_again(commands, tmp_path, monkeypatch):
    monkeypatch.setattr(sys, "platform", "linux")
    (tmp_path / "uv-receipt.toml").write_text("""
        [tool]
        requirements = [
            { name = "wsd-tui", git = "https://git.example/wsd?rev=v1", extras = ["dask"] },
            { name = "a", editable = "/plugins/a" },
            { name = "b", specifier = ">=2" },
            { name = "c", git = "https://git.example/c?subdirectory=plugins%2Fc" },
        ]
    """)
    installers.current_installer().remove("b")
    assert commands[0][0] == [
        *("uv", "tool", "install", "wsd-tui[dask] @ git+https://git.example/wsd@v1"),
        *("--with-editable", "/plugins/a"),
        *("--with", "c @ git+https://git.example/c#subdirectory=plugins/c"),
    ]


def test_on_windows_uvs_command_is_left_to_the_user(commands, tmp_path, monkeypatch):
    (tmp_path / "uv-receipt.toml").write_text('[tool]\nrequirements = [{ name = "wsd-tui" }]')
    monkeypatch.setattr(sys, "platform", "win32")
    with pytest.raises(WsdError, match=r'run: uv tool install wsd-tui --with "a>=2"$'):
        installers.current_installer().add(Package("a>=2"), tmp_path / "limits")
    assert not commands


def test_what_an_interrupted_installer_left_is_passed_over(tmp_path, monkeypatch):
    (tmp_path / "~sd_old-1.0.dist-info").mkdir()
    (tmp_path / "~sd_old-1.0.dist-info" / "entry_points.txt").write_text("[wsd_tui]\nold = old\n")
    (tmp_path / "~sd_old-1.0.dist-info" / "REQUESTED").touch()
    monkeypatch.setattr(sys, "path", [str(tmp_path)])
    assert (plugin_distributions(), installers.Pip().requested()) == ({}, set())


def test_pipx_injects_under_the_constraints(commands, tmp_path):
    (tmp_path / "pipx_metadata.json").write_text('{"injected_packages": {}}')
    installers.current_installer().add(Package("/plugins/a", True, "a"), tmp_path / "limits")
    [(command, variables)] = commands
    assert command == ["pipx", "inject", tmp_path.name, "--editable", "/plugins/a"]
    assert variables["PIP_CONSTRAINT"].endswith((tmp_path / "limits").as_uri())


def test_a_new_package_passes_its_own_tests(wsd, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert wsd("plugins", "new", "random").exit_code == 0
    assert read_package("random", editable=True) == Package(
        str(tmp_path / "random"), True, "random"
    )
    tested = subprocess.run([sys.executable, "-m", "pytest"], cwd="random", capture_output=True)
    assert b"2 passed" in tested.stdout
    assert "already exists" in wsd("plugins", "new", "random").stderr


@pytest.mark.parametrize("name", ["9lives", "a b", "wsd-tui", "first-sense", "."])
def test_a_bad_name_writes_nothing(wsd, tmp_path, monkeypatch, name):
    monkeypatch.chdir(tmp_path)
    assert wsd("plugins", "new", name).exit_code == 1
    assert not list(tmp_path.iterdir())
