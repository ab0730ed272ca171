"""Opens a user's file, or standard input, as a stream of text."""

import codecs
import io
import re
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext
from pathlib import Path
from typing import Any, BinaryIO, NoReturn, TextIO

from wsd_tui.core.errors import FormatError, WsdError
from wsd_tui.core.limits import RECORD_LIMIT

File = str | Path
# Told of each bad record. If it returns, reading goes on with the next one.
OnError = Callable[[FormatError], None]

STANDARD_INPUT = "-"
TOO_LONG = f"a record can hold at most {RECORD_LIMIT:,} characters"

_ENCODINGS = ["utf_8", "utf_16", "cp1252"]  # Of those that fit, the first is taken.
_SAMPLE_BYTES = 1 << 18
_UNDECODED = re.compile("[\0\udc80-\udcff]")
_ADVICE = "save it as UTF-8 text, or name its encoding with --encoding"


def stop(error: FormatError) -> NoReturn:
    """The default `OnError`: the first bad record ends the reading."""
    raise error


def name_of(file: File) -> str:
    return "standard input" if str(file) == STANDARD_INPUT else str(file)


@contextmanager
def open_text(file: File, encoding: str | None = None) -> Iterator[TextIO]:
    """Lines end in a line feed alone. Bytes that can't be decoded become lone surrogates."""
    try:
        opened = nullcontext(sys.stdin.buffer) if file == STANDARD_INPUT else Path(file).open("rb")  # noqa: SIM115
    except OSError as error:
        raise FormatError(file, None, error.strerror or str(error)) from None
    with opened as binary:
        sample = binary.read(_SAMPLE_BYTES)
        codec = _known(encoding) if encoding else _detect(sample)
        if codec is None or "\0" in sample.decode(codec, "replace"):
            raise FormatError(name_of(file), None, f"this is not a text file; {_ADVICE}")
        codec = "utf-8-sig" if codec == "utf-8" else codec
        stream = io.BufferedReader(_Rewound(sample, binary))
        try:
            yield io.TextIOWrapper(stream, codec, errors="surrogateescape")
        except UnicodeDecodeError as error:
            cause = f"it is not valid {error.encoding}; {_ADVICE}"
            raise FormatError(name_of(file), None, cause) from None


def read_lines(
    file: File, encoding: str | None = None, on_error: OnError = stop
) -> Iterator[tuple[int, str]]:
    """Each line's number, and its text with its line feed."""
    with open_text(file, encoding) as text:
        for number, line in enumerate(iter(lambda: text.readline(RECORD_LIMIT + 1), ""), 1):
            if len(line) > RECORD_LIMIT and not line.endswith("\n"):
                on_error(FormatError(name_of(file), number, TOO_LONG))
                while (rest := text.readline(RECORD_LIMIT)) and not rest.endswith("\n"):
                    pass
            elif _UNDECODED.search(line):
                cause = f"it holds bytes that are not text in the file's encoding; {_ADVICE}"
                on_error(FormatError(name_of(file), number, cause))
            else:
                yield number, line


def _known(encoding: str) -> str:
    try:
        "".encode(encoding)  # Unlike the lookup, this refuses codecs such as base64.
        return codecs.lookup(encoding).name
    except (LookupError, ValueError):
        raise WsdError(f"There is no encoding '{encoding}'. Try utf-8, utf-16 or cp1252.") from None


def _detect(sample: bytes) -> str | None:
    from charset_normalizer import from_bytes

    end = len(sample)
    # The sample must not stop inside a character, in UTF-8 or in UTF-16.
    while len(sample) == _SAMPLE_BYTES and end > 2 and not sample[end - 2 : end].isascii():
        end -= 2
    # Any text that decodes will do, however odd it looks.
    matches = from_bytes(
        sample[:end], cp_isolation=_ENCODINGS, threshold=1e9, preemptive_behaviour=False
    )
    fitting = {name for match in matches for name in match.could_be_from_charset}
    return next((codecs.lookup(name).name for name in _ENCODINGS if name in fitting), None)


class _Rewound(io.RawIOBase):
    """A stream with its opening bytes put back, since a pipe can't seek."""

    def __init__(self, opening: bytes, rest: BinaryIO) -> None:
        self._opening, self._rest = io.BytesIO(opening), rest

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        data = self._opening.read(len(buffer)) or self._rest.read(len(buffer))
        buffer[: len(data)] = data
        return len(data)
