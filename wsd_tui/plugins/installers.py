"""The three kinds of environment that the product lives in, and how each takes a package."""

import json
import os
import re
import shutil
import subprocess
import sys
import tomllib
from collections.abc import Mapping, Sequence
from importlib.util import find_spec
from pathlib import Path
from typing import Any, Protocol
from urllib.parse import parse_qsl, urlsplit

from msgspec import Struct

from wsd_tui.core.errors import WsdError
from wsd_tui.plugins.discovery import distributions, name_of, normal_name


class Package(Struct, frozen=True):
    requirement: str  # as pip takes it
    editable: bool = False
    name: str | None = None  # if it is known before installing


class Installer(Protocol):
    def requested(self) -> set[str]:
        """The packages that were asked for, as against those that came with them."""

    def add(self, package: Package, constraints: Path) -> None: ...

    def remove(self, name: str) -> None: ...


def current_installer() -> Installer:
    prefix = Path(sys.prefix)
    if (prefix / Pipx.RECORD).is_file():
        return Pipx(prefix)
    return UvTool(prefix) if (prefix / UvTool.RECORD).is_file() else Pip()


class Pip:
    """A plain environment. One that uv made has no pip, and uv's stand-in serves."""

    def requested(self) -> set[str]:
        return {
            name
            for each in distributions()
            if each.read_text("REQUESTED") is not None and (name := name_of(each))
        }

    def add(self, package: Package, constraints: Path) -> None:
        editable = ["--editable"] * package.editable
        self._pip("install", "--constraint", constraints.as_uri(), *editable, package.requirement)

    def remove(self, name: str) -> None:
        self._pip("uninstall", *["--yes"] * bool(find_spec("pip")), name)

    def _pip(self, action: str, *arguments: str) -> None:
        if find_spec("pip"):
            # Without -P, a pip.py in the current folder would run.
            _run([sys.executable, "-P", "-m", "pip", "--no-input", action, *arguments])
        else:
            uv = _program("uv", "This environment has no pip")
            _run([uv, "pip", action, "--python", sys.executable, *arguments])


class Pipx:
    """pipx keeps injected packages through its upgrades and reinstalls."""

    RECORD = "pipx_metadata.json"

    def __init__(self, prefix: Path) -> None:
        self._prefix = prefix

    def requested(self) -> set[str]:
        record = json.loads((self._prefix / self.RECORD).read_bytes())
        return set(map(normal_name, record.get("injected_packages", ())))

    def add(self, package: Package, constraints: Path) -> None:
        # `inject --force` may reinstall the host as well, so an old copy is taken out instead.
        if package.name and package.name in self.requested():
            self._pipx("uninject", "--leave-deps", package.name)
        # pipx would remember --pip-args, and the file is gone by its next run.
        variables = {
            name: f"{os.environ.get(name, '')} {constraints.as_uri()}".strip()
            for name in ("PIP_CONSTRAINT", "UV_CONSTRAINT")
        }
        self._pipx("inject", *["--editable"] * package.editable, package.requirement, **variables)

    def remove(self, name: str) -> None:
        if name in self.requested():
            self._pipx("uninject", "--leave-deps", name)
        else:
            Pip().remove(name)

    def _pipx(self, action: str, *arguments: str, **variables: str) -> None:
        pipx = _program("pipx", "wsd was installed with pipx")
        home = {"PIPX_HOME": str(self._prefix.parents[1])}
        _run([pipx, action, self._prefix.name, *arguments], home | variables)


class UvTool:
    """uv rebuilds a tool from its list of requirements, so each change names them all again."""

    RECORD = "uv-receipt.toml"

    def __init__(self, prefix: Path) -> None:
        self._prefix = prefix

    def requested(self) -> set[str]:
        return {normal_name(each["name"]) for each in self._receipt()["requirements"][1:]}

    def add(self, package: Package, constraints: Path) -> None:
        again = ["--reinstall-package", package.name] if package.name else []
        self._install(package.name, [*_with(package), *again], constraints)

    def remove(self, name: str) -> None:
        if name in self.requested():
            self._install(name, [], None)
        else:
            Pip().remove(name)

    def _receipt(self) -> Any:
        return tomllib.loads((self._prefix / self.RECORD).read_text("utf-8"))["tool"]

    def _install(self, without: str | None, arguments: list[str], limits: Path | None) -> None:
        receipt = self._receipt()
        host, *others = map(_recorded, receipt["requirements"])
        command = ["tool", "install", *["--editable"] * host.editable, host.requirement]
        command += [part for other in others if other.name != without for part in _with(other)]
        command += ["--python", receipt["python"]] if "python" in receipt else []
        command += arguments
        if sys.platform == "win32":  # uv would fail half-way, and could leave no wsd at all.
            typed = " ".join(
                part if re.fullmatch(r"[\w-]+", part) else f'"{part}"' for part in command
            )
            raise WsdError(f"Windows can't replace wsd while it runs. Close it and run: uv {typed}")
        command += ["--constraints", limits.as_uri()] if limits else []
        variables = {"UV_TOOL_DIR": str(self._prefix.parent)}
        for entry_point in receipt.get("entrypoints", ()):
            variables["UV_TOOL_BIN_DIR"] = str(Path(entry_point["install-path"]).parent)
        _run([_program("uv", "wsd was installed with uv"), *command], variables)


def _with(package: Package) -> list[str]:
    return ["--with-editable" if package.editable else "--with", package.requirement]


def _recorded(entry: Mapping[str, Any]) -> Package:
    """A requirement in uv's receipt, as it is written on a command line."""
    name = normal_name(entry["name"])
    extras = f"[{','.join(entry['extras'])}]" if entry.get("extras") else ""
    if "editable" in entry:
        return Package(entry["editable"] + extras, True, name)
    if "git" in entry:
        url = urlsplit(entry["git"])
        query = dict(parse_qsl(url.query))
        revision = next((f"@{query[key]}" for key in ("rev", "branch", "tag") if key in query), "")
        place = f"git+{entry['git'].partition('?')[0].partition('#')[0]}{revision}"
        folder = query.get("subdirectory")
    else:
        path = entry.get("directory") or entry.get("path")
        place = Path(path).absolute().as_uri() if path else entry.get("url", "")
        folder = entry.get("subdirectory")
    if not place:
        return Package(name + extras + entry.get("specifier", ""), name=name)
    return Package(
        f"{name}{extras} @ {place}" + (f"#subdirectory={folder}" if folder else ""), name=name
    )


def _program(name: str, because: str) -> str:
    if not (path := shutil.which(name)):
        raise WsdError(f"{because}, so this needs the command {name}, which is not on PATH.")
    return path


def _run(command: Sequence[str], variables: Mapping[str, str] | None = None) -> None:
    """The installer's own output is a diagnostic. With no input, it can't wait at a prompt."""
    quiet = {"GIT_TERMINAL_PROMPT": "0", "PIP_NO_INPUT": "1", "PYTHONIOENCODING": "utf-8"}
    with subprocess.Popen(
        command,
        env={**os.environ, **quiet, **(variables or {})},
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
        errors="replace",
    ) as process:
        sys.stderr.writelines(process.stdout or ())
    if process.returncode:
        raise WsdError("The installer failed, for the reason that it gives above.")
