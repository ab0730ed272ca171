"""Corpora from conda-forge's copy of NLTK's data, for networks that block NLTK's server."""

import os
import shutil
import subprocess
import sys
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import suppress
from pathlib import Path

from wsd_tui.core.errors import WsdError
from wsd_tui.core.progress import report
from wsd_tui.corpora.catalogue import CORPORA
from wsd_tui.corpora.from_folder import Copies, copies_in

PROGRAMS = ("micromamba", "mamba", "conda")
PACKAGE, VERSION = "nltk_data", "2022.05.27"
DOWNLOAD_BYTES, ROOM_BYTES = 496_000_000, 4_600_000_000
# The package holds only data, but is not built for every platform.
_AS_ON_LINUX = {"CONDA_SUBDIR": "linux-64", "CONDA_OVERRIDE_GLIBC": "2.28"}
_DOWNLOADING = f"Downloading NLTK's data from conda-forge ({DOWNLOAD_BYTES // 10**6} MB)"
_UNPACKING = "Unpacking NLTK's data, which takes a few minutes (4 GB, of which 0.3 GB is kept)"


def program() -> str | None:
    return next(filter(None, map(shutil.which, PROGRAMS)), None)


def download(names: Sequence[str], workspace: Path) -> Copies:
    """Offers every corpus, not only `names`, so that this download never has to be repeated."""
    if not (conda := program()):
        raise WsdError("there is no micromamba, mamba or conda on PATH")
    if (free := shutil.disk_usage(workspace).free) < ROOM_BYTES:
        raise WsdError(
            f"unpacking needs {ROOM_BYTES / 1e9:.1f} GB, and {free / 1e9:.1f} GB is free "
            "(WSD_CACHE moves the cache to another disk)"
        )
    folder, log = workspace / "conda", workspace / "conda.log"
    packages = folder / "packages"
    packages.mkdir(parents=True)
    command = [conda, "create", "--yes", "--quiet", "--download-only", "--no-deps"]
    command += ["--prefix", str(folder / "unused"), "--override-channels", "-c", "conda-forge"]
    settings = {"CONDA_PKGS_DIRS": str(packages), **_AS_ON_LINUX}
    keeper = [sys.executable, "-I", str(Path(__file__).with_name("keeper.py")), str(folder)]
    report(_DOWNLOADING)
    with (
        log.open("wb") as errors,
        ThreadPoolExecutor(1) as reader,
        subprocess.Popen(
            [*keeper, *command, f"{PACKAGE}={VERSION}"],
            env=os.environ | settings,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=errors,
            start_new_session=True,
        ) as process,
    ):
        assert process.stdin and process.stdout
        try:
            status, unpacking = reader.submit(process.stdout.readline), False
            while not wait([status], timeout=0.5).done:
                unpacking = unpacking or _report_progress(packages)
            if status.result().strip() != b"0":
                raise WsdError(f"{Path(conda).stem} failed: {_last_words(log)}")
            roots = (Path(each) for each, _, _ in os.walk(packages) if Path(each).name == PACKAGE)
            if not (root := next(roots, None)):
                raise WsdError(f"{Path(conda).stem} did not unpack {PACKAGE}")
            yield from copies_in([root], dict.fromkeys([*names, *CORPORA]))
        finally:
            report("Deleting the rest of the download")
            process.stdin.close()  # The keeper's signal to stop and delete.
            wait([status])


def _report_progress(packages: Path) -> bool:
    """Whether unpacking has begun. Each program lays out its downloads in its own way."""
    for folder, folders, files in os.walk(packages):
        if any(name.startswith(PACKAGE) for name in folders):
            report(_UNPACKING)
            return True
        for name in files:
            if name.startswith(PACKAGE):
                with suppress(OSError):
                    if size := Path(folder, name).stat().st_size:
                        report(_DOWNLOADING, size, DOWNLOAD_BYTES)
    return False


def _last_words(log: Path) -> str:
    return " ".join(log.read_text("utf-8", "replace").split())[-300:] or "it gave no reason"
