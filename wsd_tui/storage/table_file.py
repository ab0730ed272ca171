"""Tables in one file that is mapped rather than read: a line of JSON, then the arrays."""

import json
import mmap
import os
import time
from contextlib import suppress
from pathlib import Path
from zlib import crc32

import numpy as np

from wsd_tui.core.tables import Tables
from wsd_tui.storage.atomic import replacing

FORMAT = 1
_ALIGNMENT = 64


def write_tables(path: Path, tables: Tables) -> None:
    layout, chunks, size, checksum = {}, [], 0, 0
    for name, array in tables.items():
        layout[name] = (array.dtype.str, array.shape, size)
        data = array.tobytes()
        chunks.append(data + bytes(-len(data) % _ALIGNMENT))
        size += len(chunks[-1])
        checksum = crc32(chunks[-1], checksum)
    written = int(time.time()) - 2  # In the past, so that any later write changes the date.
    header = {"format": FORMAT, "size": size, "crc": checksum, "date": written, "layout": layout}
    line = json.dumps(header | {"layout_crc": _layout_crc(layout)}).encode()
    with replacing(path) as file:
        file.write(line + b" " * (-(len(line) + 1) % _ALIGNMENT) + b"\n")
        file.writelines(chunks)
    _date(path, written)


def read_tables(path: Path, *, verify: bool = False) -> Tables | None:
    """The tables, or None if the file is missing, damaged or in another format."""
    try:
        with path.open("rb") as file:
            header = json.loads(file.readline(1 << 20))
            body = memoryview(mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ))[file.tell() :]
        if header["format"] != FORMAT or header["size"] != len(body):
            return None
        if header.get("layout_crc") not in (None, _layout_crc(header["layout"])):
            return None
        # Summing takes longer than a reply, so a file untouched since its writing is trusted.
        touched = path.stat().st_mtime != header["date"]
        if (verify or touched) and crc32(body) != header["crc"]:
            return None
        if touched:  # It was only copied, and need not be summed again.
            _date(path, header["date"])
        return {
            name: np.ndarray(shape, dtype, body, offset)
            for name, (dtype, shape, offset) in header["layout"].items()
        }
    except (OSError, ValueError, KeyError, TypeError, RecursionError):
        return None


def _layout_crc(layout: object) -> int:
    return crc32(json.dumps(layout).encode())


def _date(path: Path, seconds: int) -> None:
    with suppress(OSError):
        os.utime(path, (seconds, seconds))
