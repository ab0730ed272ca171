"""Writing a file so that its name only ever holds a whole one."""

import errno
import glob
import os
import shutil
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

NO_ROOM = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)
_JUST_WRITTEN_SECONDS = 2  # A writer holds no lock for a moment, at its start and at its end.


@contextmanager
def replacing(path: Path, *, private: bool = False) -> Iterator[BinaryIO]:
    """Write beside `path`, and take its place only if the block ends without an error."""
    given, path = path, Path(os.path.realpath(path))  # A link stays a link.
    partial = path.with_name(f".{path.name}.{os.urandom(4).hex()}.partial")
    mode = 0o600 if private else 0o666
    _remove_abandoned(path)
    try:
        with open(partial, "xb", opener=lambda name, flags: os.open(name, flags, mode)) as file:
            with suppress(OSError):  # Not every file system has locks.
                _hold(file)
            if not private:
                with suppress(OSError):
                    shutil.copymode(path, partial)
            yield file
            file.flush()
            os.fsync(file.fileno())
        partial.replace(path)
    except OSError as error:
        if error.filename == str(partial) or error.errno in NO_ROOM:
            error.filename = str(given)
        raise
    finally:
        with suppress(OSError):
            partial.unlink()


def partials(path: Path) -> list[Path]:
    """What is being written for `path`, or was when its writer was killed."""
    return list(path.parent.glob(f".{glob.escape(path.name)}.{'[0-9a-f]' * 8}.partial"))


def _remove_abandoned(path: Path) -> None:
    with suppress(OSError):
        for partial in partials(path):
            with suppress(OSError):
                with partial.open("r+b") as file:
                    _hold(file)
                if time.time() - partial.stat().st_mtime > _JUST_WRITTEN_SECONDS:
                    partial.unlink()


def _hold(file: BinaryIO) -> None:
    """Raises if another has it. Windows needs no lock, as it won't delete an open file."""
    if sys.platform != "win32":
        import fcntl

        fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
