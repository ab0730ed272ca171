"""Keeps the sets that `wsd train` makes, in the user's data folder.

A set is one file of JSON Lines: a summary, then each labelled text. It holds no features and no
model, so that it outlives the cache and every change to the algorithms.
"""

import hashlib
import re
import shutil
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from datetime import UTC, datetime
from pathlib import Path

import msgspec
from msgspec import Struct, structs

from wsd_tui.core.errors import FormatError, WsdError, unknown
from wsd_tui.core.lexicon import Lexicon
from wsd_tui.core.tables import Cache
from wsd_tui.corpora.passages import Dataset, Passage
from wsd_tui.engine.labels import OwnLabel
from wsd_tui.engine.settling import locate, settle
from wsd_tui.lexicons.private import digest, private_cache, private_folder
from wsd_tui.storage.atomic import replacing
from wsd_tui.storage.folders import data_folder

FORMAT = 1
_NAME = re.compile(r"\w[\w.-]{0,49}")
_SUFFIX = ".jsonl"
_DAMAGE = (msgspec.DecodeError, UnicodeDecodeError)


class _Format(Struct):
    format: int


class TrainedSet(Struct, frozen=True):
    """The summary of a set."""

    format: int
    name: str
    version: str  # changes whenever the examples do
    created: str
    lexicon: str
    texts: int
    words: tuple[str, ...]
    counts: dict[str, int]  # examples, by sense key
    labels: tuple[OwnLabel, ...]

    @property
    def examples(self) -> int:
        return sum(self.counts.values())


def train(
    name: str, datasets: Iterable[Dataset], lexicon: Lexicon, *, replace: bool = False
) -> tuple[TrainedSet, tuple[str, ...]]:
    """Keep labelled examples under a name. Also gives what the user should know about them."""
    check_free(name, replace=replace)
    settled = settle(_joined(name, datasets, lexicon), lexicon)
    lemmas = {label.key: label.lemma for label in settled.labels}
    passages: list[Passage] = []
    for passage in settled.dataset.passages:
        instances = []
        for instance in passage.instances:
            senses = (lexicon.sense(key) for key in instance.labels if key not in lemmas)
            lemmas |= {sense.key: sense.lemma for sense in senses if sense}
            if keys := tuple(key for key in instance.labels if key in lemmas):
                instances.append(structs.replace(instance, labels=keys, line=None, word=None))
        if instances:
            passages.append(Passage(f"{name} {len(passages) + 1}", passage.text, tuple(instances)))
    if not passages:
        raise WsdError(" ".join([*settled.dataset.notes, "There is nothing to learn from."]))
    body = msgspec.json.Encoder().encode_lines(passages)
    counts = Counter(instance.labels[0] for passage in passages for instance in passage.instances)
    summary = TrainedSet(
        format=FORMAT,
        name=_checked(name),
        version=hashlib.sha256(body).hexdigest()[:12],
        created=datetime.now(UTC).isoformat(timespec="seconds"),
        lexicon=lexicon.name,
        texts=len(passages),
        words=tuple(sorted({lemmas[key] for key in counts})),
        counts=dict(sorted(counts.items())),
        labels=settled.labels,
    )
    _write(summary, body, replace)
    return summary, settled.dataset.notes


def check_free(name: str, *, replace: bool = False) -> None:
    if _path(name).exists() and not replace:
        raise WsdError(f"There is already a set '{_checked(name)}'. Add --replace to overwrite it.")


def names() -> list[str]:
    return sorted(_files())


def readable(on_error: Callable[[WsdError], None]) -> list[TrainedSet]:
    """Every set's summary. One that can't be read does not hide the others."""
    found = []
    for name in names():
        try:
            found.append(describe(name))
        except WsdError as error:
            on_error(error)
    return found


def describe(name: str) -> TrainedSet:
    path = _existing(name)
    with path.open("rb") as file:
        summary = file.readline()
    try:
        if msgspec.json.decode(summary, type=_Format).format > FORMAT:
            raise WsdError(f"The set '{name}' was made by a later release. Upgrade wsd-tui.")
        # The file's own name counts, so that a set can be renamed, or copied from someone else.
        return structs.replace(msgspec.json.decode(summary, type=TrainedSet), name=_checked(name))
    except _DAMAGE as error:
        raise FormatError(path, 1, f"this trained set is damaged ({error})") from None


def read_passages(name: str) -> Iterator[Passage]:
    path, expected, number = _existing(name), describe(name).texts, 1
    with path.open("rb") as file:
        file.readline()
        for number, line in enumerate(file, 2):
            try:
                yield msgspec.json.decode(line, type=Passage)
            except _DAMAGE as error:
                raise FormatError(path, number, f"this trained set is damaged ({error})") from None
    if number - 1 != expected:
        raise FormatError(path, number, f"this trained set is damaged (it had {expected} texts)")


def remove(name: str) -> None:
    _existing(name).unlink()
    shutil.rmtree(private_folder() / digest(_origin(name)), ignore_errors=True)


def cache_of(summary: TrainedSet, fingerprint: str) -> Cache:
    """It holds the user's text, so it is as private as the set is."""
    return private_cache(_origin(summary.name), summary.name, f"{summary.version} {fingerprint}")


def _joined(name: str, datasets: Iterable[Dataset], lexicon: Lexicon) -> Dataset:
    """Words are found in each file first, so that a mistake names its own file."""
    located = [locate(dataset, lexicon) for dataset in datasets]
    passages = tuple(passage for dataset in located for passage in dataset.passages)
    notes = tuple(note for dataset in located for note in dataset.notes)
    all_words = all(dataset.all_words for dataset in located)
    return Dataset(name, name, passages, all_words=all_words, notes=notes)


def _write(summary: TrainedSet, body: bytes, replace: bool) -> None:
    from filelock import FileLock

    data_folder().mkdir(0o700, parents=True, exist_ok=True)
    _folder().mkdir(0o700, exist_ok=True)
    with FileLock(_folder() / ".lock"):
        check_free(summary.name, replace=replace)  # Another run may have taken the name meanwhile.
        with replacing(_path(summary.name), private=True) as file:
            file.writelines([msgspec.json.encode(summary), b"\n", body])


def _checked(name: str) -> str:
    """Lower case, because some file systems ignore case."""
    if not _NAME.fullmatch(name):
        raise WsdError(f"A set's name is up to 50 letters, digits, '.', '-' or '_', not '{name}'.")
    return name.lower()


def _existing(name: str) -> Path:
    if not _path(name).is_file():
        if not names():
            raise WsdError(f"There is no trained set '{name}'. Make one with `wsd train`.")
        raise unknown("trained set", name, names())
    return _path(name)


def _origin(name: str) -> str:
    return f"trained:{_checked(name)}"


def _folder() -> Path:
    return data_folder() / "trained"


def _files() -> dict[str, Path]:
    """By name. A file that the user renamed may have capitals."""
    paths = sorted(_folder().glob(f"*{_SUFFIX}"))
    return {path.stem.lower(): path for path in paths if _NAME.fullmatch(path.stem)}


def _path(name: str) -> Path:
    name = _checked(name)
    return _files().get(name, _folder() / f"{name}{_SUFFIX}")
