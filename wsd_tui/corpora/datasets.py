"""Opens labelled data by name or by path, whatever its format."""

import re
import shutil
import sys
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

from msgspec import structs

from wsd_tui.core.document import POS_OF_TAG
from wsd_tui.core.errors import FormatError, WsdError
from wsd_tui.core.lexicon import Lexicon
from wsd_tui.core.terms import fold
from wsd_tui.corpora.fetch import corpus
from wsd_tui.corpora.files import STANDARD_INPUT, File, name_of, open_text, read_lines
from wsd_tui.corpora.labelled import read_labelled_json, read_labelled_table
from wsd_tui.corpora.passages import Dataset, Instance, Passage
from wsd_tui.corpora.raganato import key_file_beside, read_keys, read_raganato
from wsd_tui.corpora.semcor import FULLY_TAGGED, VERBS_ONLY, read_semcor
from wsd_tui.corpora.senseval import read_sample_keys, read_senseval
from wsd_tui.corpora.table import TABLE_SUFFIXES

SEMCOR = "semcor"
SENSEVAL_WORDS = ("line", "interest", "hard", "serve")
NAMED = (SEMCOR, "senseval", *SENSEVAL_WORDS)
_DATA_SUFFIXES = (".xml", ".test", ".train", ".pos", ".jsonl", *TABLE_SUFFIXES)
_OPENING = 1 << 16


def expand(given: File) -> list[str]:
    """The data sets that a folder, or the name `senseval`, stands for."""
    path = Path(given)
    if not path.is_file() and str(given) in NAMED:
        return list(SENSEVAL_WORDS) if str(given) == "senseval" else [str(given)]
    if path.is_dir():
        if found := [f for f in sorted(path.iterdir()) if f.suffix.lower() in _DATA_SUFFIXES]:
            return list(map(str, found))
        raise WsdError(f"{path} holds no file that ends in {', '.join(_DATA_SUFFIXES)}.")
    if not path.exists() and str(given) != STANDARD_INPUT:
        raise WsdError(f"There is no file '{given}'. Corpora known by name: {', '.join(NAMED)}.")
    return [str(given)]


def open_dataset(
    name: str, lexicon: Lexicon, gold: File | None = None, encoding: str | None = None
) -> Dataset:
    """One of the names that `expand` gives."""
    if name == STANDARD_INPUT:
        return _from_standard_input(lexicon, gold, encoding)
    if name in NAMED and not Path(name).is_file():
        _refuse_gold(name, gold)
        return semcor(lexicon) if name == SEMCOR else _nltk_sample(name, lexicon)
    path = Path(name)
    with open_text(path, encoding) as text:
        opening = text.read(_OPENING).lstrip()
    if not opening:
        raise FormatError(name, None, "the file is empty")
    markup = opening.startswith("<") and path.suffix.lower() not in TABLE_SUFFIXES
    if markup and re.search(r"<(?:lexelt|context|answer)\b", opening, re.IGNORECASE):
        keys = read_sample_keys(gold, encoding) if gold else None
        passages = read_senseval(read_lines(path, encoding), name, lexicon, keys)
        return _labelled_only(Dataset(path.stem, name, tuple(passages), lexical_sample=True))
    if markup:
        return _labelled_only(_all_words(path, lexicon, gold, encoding))
    _refuse_gold(name, gold)
    is_json = opening.startswith("{") or path.suffix.lower() in (".jsonl", ".json")
    read = read_labelled_json if is_json else read_labelled_table
    return _labelled_only(Dataset(path.stem, name, tuple(read(path, encoding))))


def semcor(lexicon: Lexicon) -> Dataset:
    lost = Counter[str]()
    passages = tuple(semcor_passages(lexicon, lost=lost))
    note = f"{lost.total():,} of SemCor's tags name no sense in {lexicon.name}, and are left out."
    return Dataset(SEMCOR, SEMCOR, passages, all_words=True, notes=(note,))


def semcor_passages(
    lexicon: Lexicon,
    parts: tuple[str, ...] = FULLY_TAGGED + VERBS_ONLY,
    lost: Counter[str] | None = None,
) -> Iterator[Passage]:
    for text in read_semcor(lexicon, parts, lost):
        document = text.document
        instances = [
            Instance(target.id or "", document.span(target), gold, target.lemma, target.pos)
            for target, gold in zip(document.targets, text.gold, strict=True)
        ]
        yield Passage(document.id or "", document.text, tuple(instances), document)


def _nltk_sample(word: str, lexicon: Lexicon) -> Dataset:
    lines = (corpus("senseval") / f"{word}.pos").read_text("latin-1").splitlines(keepends=True)
    passages = read_senseval(enumerate(lines, 1), word, lexicon)
    return Dataset(word, word, tuple(passages), lexical_sample=True)


def _all_words(path: Path, lexicon: Lexicon, gold: File | None, encoding: str | None) -> Dataset:
    name = path.stem.removesuffix(".data")
    if not (gold := gold or key_file_beside(path)):
        raise WsdError(f"There is no {name}.gold.key.txt beside {path}. Name its keys with --gold.")
    keys = read_keys(gold, encoding)

    def passages() -> Iterator[Passage]:
        for number, text in enumerate(read_raganato(path, encoding), 1):
            document = text.document(lexicon)
            spans = text.spans(document)
            instances = [
                Instance(
                    *(given.id or "", spans[given.id], keys.get(given.id or "", ())),
                    *(fold(given.lemma or "") or None, POS_OF_TAG.get(given.tag), text.line),
                )
                for given in text.instances
            ]
            yield Passage(f"{text.id} ({number})", document.text, tuple(instances), document)

    dataset = Dataset(name, str(path), tuple(passages()), all_words=True)
    unused = keys.keys() - {instance.id for instance in dataset.instances}
    if len(unused) == len(keys):
        raise WsdError(f"No id in {name_of(gold)} is that of an instance in {path}.")
    note = f"Ids in the key file that match no instance: {len(unused):,}. They are not scored."
    return structs.replace(dataset, notes=(note,) * bool(unused))


def _labelled_only(dataset: Dataset) -> Dataset:
    passages = [
        structs.replace(passage, instances=kept)
        for passage in dataset.passages
        if (kept := tuple(instance for instance in passage.instances if instance.labels))
    ]
    if not passages:
        raise FormatError(dataset.source, None, "it holds no labelled examples")
    bare = sum(not instance.labels for instance in dataset.instances)
    note = f"Instances that the key file has no answer for: {bare:,}. They are not scored."
    return structs.replace(
        dataset, passages=tuple(passages), notes=dataset.notes + (note,) * bool(bare)
    )


def _from_standard_input(lexicon: Lexicon, gold: File | None, encoding: str | None) -> Dataset:
    """A pipe can be read only once, and telling its format takes a first look."""
    with TemporaryDirectory() as folder:
        copy, source = Path(folder, "input"), name_of(STANDARD_INPUT)
        with copy.open("wb") as file:
            shutil.copyfileobj(sys.stdin.buffer, file)
        try:
            return structs.replace(open_dataset(str(copy), lexicon, gold, encoding), source=source)
        except WsdError as error:
            raise WsdError(str(error).replace(str(copy), source)) from None


def _refuse_gold(name: str, gold: File | None) -> None:
    if gold:
        raise WsdError(f"{name} holds its own labels, so it takes no --gold file.")
