"""Reads a wordnet in Princeton's database format (the wndb(5) manual page)."""

import re
from collections.abc import Iterator
from importlib.resources.abc import Traversable

from wsd_tui.core.errors import FormatError, describe
from wsd_tui.core.lexicon import Pos
from wsd_tui.core.source import Entry, Lemma
from wsd_tui.corpora.shelf import ZIP_ERRORS

FILES: dict[Pos, str] = {"n": "noun", "v": "verb", "a": "adj", "r": "adv"}
_POS_OF_TYPE: dict[str, Pos] = {"n": "n", "v": "v", "a": "a", "s": "a", "r": "r"}
_POS_OF_DIGIT = dict(zip("12345", "nvara", strict=True))
_POINTERS = {
    "@": "hypernym", "~": "hyponym", "@i": "instance_hypernym", "~i": "instance_hyponym",
    "#m": "member_holonym", "#s": "substance_holonym", "#p": "part_holonym",
    "%m": "member_meronym", "%s": "substance_meronym", "%p": "part_meronym",
    ";c": "topic_domain", ";r": "region_domain", ";u": "usage_domain",
    "-c": "in_topic_domain", "-r": "in_region_domain", "-u": "in_usage_domain",
    "!": "antonym", "=": "attribute", "*": "entailment", ">": "cause", "^": "also_see",
    "$": "verb_group", "&": "similar_to", "+": "derivation", "\\": "pertainym", "<": "participle",
}  # fmt: skip
_NOUN_FILES = """Tops act animal artifact attribute body cognition communication event feeling food
group location motive object person phenomenon plant possession process quantity relation shape
state substance time"""
_VERB_FILES = """body change cognition communication competition consumption contact creation
emotion motion perception possession social stative weather"""
_SUPERSENSES = (
    *("adj.all", "adj.pert", "adv.all"),
    *(f"noun.{name}" for name in _NOUN_FILES.split()),
    *(f"verb.{name}" for name in _VERB_FILES.split()),
    "adj.ppl",
)
_FIRST_EXAMPLE = re.compile(r'[;:]\s*"')
_EXAMPLE = re.compile(r'"([^"]+)"')
_POSITION_MARK = re.compile(r"\((?:a|p|ip)\)$")

# (lemma, part of speech, offset) to (sense key, rank, count)
SenseIndex = dict[tuple[str, str, str], tuple[str, int, int]]


def read_entries(folder: Traversable) -> Iterator[Entry]:
    index = read_sense_index(folder)
    supersenses = _read_supersenses(folder)
    satellites = _satellite_ranks(folder, index)
    # Pointers run forwards too, so every synset is named before any is read.
    names: dict[str, str] = {}
    for naming in (True, False):
        for pos, part in FILES.items():
            for number, line in _lines(folder, f"data.{part}"):
                try:
                    if naming:
                        offset, _, kind, _, word, _ = line.split(" ", 5)
                        word = _POSITION_MARK.sub("", word).lower()
                        rank = index[word, pos, offset][1]
                        if kind == "s":  # NLTK numbers a word's satellites among themselves.
                            rank = 1 + sum(other < rank for other in satellites[word])
                        names[pos + offset] = f"{word}.{kind}.{rank:02}"
                    else:
                        yield _entry(line, pos, index, names, supersenses)
                except (ValueError, LookupError) as error:
                    cause = f"not a synset in Princeton's format ({error})"
                    raise FormatError(folder / f"data.{part}", number, cause) from error


def _satellite_ranks(folder: Traversable, index: SenseIndex) -> dict[str, list[int]]:
    lines = (line.split(" ", 3) for _, line in _lines(folder, "data.adj"))
    offsets = {fields[0] for fields in lines if fields[2:3] == ["s"]}
    ranks: dict[str, list[int]] = {}
    for (lemma, pos, offset), (_, rank, _) in index.items():
        if pos == "a" and offset in offsets:
            ranks.setdefault(lemma, []).append(rank)
    return ranks


def _read_supersenses(folder: Traversable) -> dict[int, str]:
    """Some releases leave out `lexnames`, whose numbers are fixed by the lexnames(5) page."""
    names = dict(enumerate(_SUPERSENSES))
    if (folder / "lexnames").is_file():
        for number, line in _lines(folder, "lexnames"):
            if not (fields := re.match(r"(\d{1,4})\s+(\S+)", line)):
                raise FormatError(folder / "lexnames", number, "expected a number and a name")
            names[int(fields[1])] = fields[2]
    return names


def read_sense_index(folder: Traversable) -> SenseIndex:
    index: SenseIndex = {}
    for number, line in _lines(folder, "index.sense"):
        try:
            key, offset, rank, count = line.split()
            lemma, _, rest = key.rpartition("%")
            index[lemma.lower(), _POS_OF_DIGIT[rest[0]], offset] = (key, int(rank), int(count))
        except (ValueError, LookupError) as error:
            cause = "expected a sense key, an offset, a rank and a count"
            raise FormatError(folder / "index.sense", number, cause) from error
    return index


def read_irregular_forms(folder: Traversable) -> Iterator[tuple[str, Pos, str]]:
    for pos, part in FILES.items():
        if (folder / f"{part}.exc").is_file():
            for _, line in _lines(folder, f"{part}.exc"):
                form, *lemmas = line.split()
                yield from ((form, pos, lemma) for lemma in lemmas)


def _lines(folder: Traversable, name: str) -> Iterator[tuple[int, str]]:
    if not (folder / name).is_file():
        raise FormatError(folder, None, f"a wordnet needs the file {name}")
    try:
        lines = (folder / name).read_bytes().decode("utf-8-sig", errors="replace").split("\n")
    except (OSError, *ZIP_ERRORS) as error:
        raise FormatError(folder / name, None, f"it can't be read ({describe(error)})") from None
    # The licence at the top of a file is indented.
    return ((number, line) for number, line in enumerate(lines, 1) if line[:1].strip())


def _entry(
    line: str, pos: Pos, index: SenseIndex, names: dict[str, str], supersenses: dict[int, str]
) -> Entry:
    columns, _, gloss = line.partition("|")
    offset, file_number, _, word_count, *fields = columns.split()
    end = 2 * int(word_count, 16)
    lemmas: dict[str, Lemma] = {}
    for word in fields[:end:2]:
        word = _POSITION_MARK.sub("", word) if pos == "a" else word
        key, rank, count = index[word.lower(), pos, offset]
        # "Earth" and "earth" share a key; the lower-case one says that it is no mere name.
        if key not in lemmas or word.islower():
            lemmas[key] = Lemma(word.replace("_", " "), key, count, rank)
    pointers = fields[end + 1 : end + 1 + 4 * int(fields[end])]
    relations = [
        (_POINTERS[symbol], names[_POS_OF_TYPE[kind] + other])
        for symbol, other, kind in zip(pointers[::4], pointers[1::4], pointers[2::4], strict=True)
        if symbol in _POINTERS
    ]
    examples = _FIRST_EXAMPLE.search(gloss)
    cut = examples.start() if examples else len(gloss)
    return Entry(
        names[pos + offset],
        pos,
        gloss[:cut].strip("; \r"),
        tuple(lemmas.values()),
        tuple(_EXAMPLE.findall(gloss, cut)),
        tuple(relations),
        supersenses[int(file_number)],
    )
