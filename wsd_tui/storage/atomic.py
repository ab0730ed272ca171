"""Writing a file so that its name only ever holds a whole one."""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO


@contextmanager
def replacing(path: Path, *, private: bool = False) -> Iterator[BinaryIO]:
    """Write beside `path`, and take its place only if the block ends without an error."""
    given, path = path, Path(os.path.realpath(path))  # A link stays a link.
    partial = path.with_name(f".{path.name}.{os.urandom(4).hex()}.partial")
    mode = 0o600 if private else 0o666
    try:
        with open(partial, "xb", opener=lambda name, flags: os.open(name, flags, mode)) as file:
            if not private:
                with suppress(OSError):
                    shutil.copymode(path, partial)
            yield file
            file.flush()
            os.fsync(file.fileno())
        partial.replace(path)
    except OSError as error:
        if error.filename == str(partial):
            error.filename = str(given)
        raise
    finally:
        with suppress(OSError):
            partial.unlink()
