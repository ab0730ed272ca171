"""Installs and uninstalls plugins, and never imports one."""

import re
import tempfile
import tomllib
from collections.abc import Iterator
from contextlib import suppress
from importlib import invalidate_caches, metadata
from pathlib import Path

from packaging.requirements import InvalidRequirement, Requirement
from packaging.version import Version

from wsd_tui.core.errors import WsdError, unknown
from wsd_tui.plugins.discovery import (
    HOST,
    distributions,
    find_name,
    name_of,
    normal_name,
    plugin_distributions,
)
from wsd_tui.plugins.installers import Package, UvTool, current_installer

_ARCHIVES = (".whl", ".zip", ".tar.gz", ".tgz", ".tar.bz2")
_SCP_STYLE = re.compile(r"([\w.-]+@[\w.-]+):(?!//)/?(.+)")  # git@host:owner/name.git


def install(spec: str, *, editable: bool = False) -> str:
    """Returns what to call the plugin."""
    package, installer = read_package(spec, editable), current_installer()
    plugins, requested = plugin_distributions(), installer.requested()
    present = set(map(name_of, distributions()))
    with tempfile.TemporaryDirectory() as folder:
        constraints = Path(folder, "constraints.txt")
        # uv remembers constraints, where a pin on the host would block its upgrades.
        lines = host_constraints(pin_host=not isinstance(installer, UvTool))
        constraints.write_text("\n".join(sorted(set(lines))), "utf-8")
        installer.add(package, constraints)
    invalidate_caches()
    if new := sorted(plugin_distributions().keys() - plugins):
        return ", ".join(new)
    strangers = sorted(installer.requested() - requested - present)
    for name in strangers:
        installer.remove(name)
    if strangers or (package.name and package.name not in plugins):
        removed = " It was removed again." * bool(strangers)
        raise WsdError(f"'{spec}' has no wsd_tui entry point, so it is not a plugin.{removed}")
    return package.name or spec


def uninstall(name: str) -> str:
    plugins = plugin_distributions()
    if not (found := find_name(name, plugins)):
        raise unknown("installed plugin", name, plugins)
    current_installer().remove(found)
    invalidate_caches()
    if found in plugin_distributions():
        raise WsdError(f"'{found}' is still in {plugins[found].locate_file('')}; remove it there.")
    return found


def read_package(spec: str, editable: bool = False) -> Package:
    """A folder that exists is never taken for the name of a stranger's package."""
    path = Path(spec).expanduser()
    if spec.endswith(".py") and path.is_file():
        raise WsdError(f"A single file needs no installing. Run: wsd --plugin {spec}")
    if spec and path.exists():
        if path.is_dir() and not any((path / n).is_file() for n in ("pyproject.toml", "setup.py")):
            raise WsdError(f"The folder {spec} has no pyproject.toml, so it is not a package.")
        return Package(str(path.resolve()), editable, _project_name(path))
    if editable:
        raise WsdError(f"-e takes a folder, and there is no folder '{spec}'.")
    if scp := _SCP_STYLE.fullmatch(spec):
        return Package(f"git+ssh://{scp[1]}/{scp[2]}")
    if re.match(r"[a-z+]+://", spec):
        as_given = spec.startswith("git+") or re.split("[#?]", spec)[0].endswith(_ARCHIVES)
        return Package(spec if as_given else f"git+{spec}")
    with suppress(InvalidRequirement):
        if not spec.endswith((*_ARCHIVES, ".py")):
            return Package(spec, name=normal_name(Requirement(spec).name))
    raise WsdError(f"'{spec}' is not a path that exists, a git URL or a package's name.")


def host_constraints(*, pin_host: bool = True) -> Iterator[str]:
    """All that the host depends on may rise within the ranges asked for, and may not fall."""
    if pin_host:
        yield f"{HOST}=={metadata.version(HOST)}"
    waiting, seen = [(HOST, "")], set()
    for name, extra in waiting:
        if (name, extra) in seen:
            continue
        seen.add((name, extra))
        for needed in map(Requirement, metadata.requires(name) or ()):
            if needed.marker and not needed.marker.evaluate({"extra": extra}):
                continue
            with suppress(metadata.PackageNotFoundError):
                version = Version(metadata.version(needed.name)).public
                yield f"{needed.name}{needed.specifier & f'>={version}'}"
                waiting += [(normal_name(needed.name), each) for each in ("", *needed.extras)]


def _project_name(path: Path) -> str | None:
    if path.suffix == ".whl":
        return normal_name(path.name.partition("-")[0])
    with suppress(OSError, ValueError, LookupError, TypeError):
        project = tomllib.loads((path / "pyproject.toml").read_text("utf-8"))["project"]
        return normal_name(str(project["name"]))
    return None
