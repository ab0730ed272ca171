"""The public corpora that the product can use, and how to tell a whole copy of each."""

from pathlib import Path
from zlib import crc32

from msgspec import Struct


class Corpus(Struct, frozen=True):
    title: str
    use: str
    contents: dict[str, int]  # patterns of its files, and the least that each must match
    signature: tuple[str, bytes] | None = None  # a file, and what it says if the version is right

    def fault(self, folder: Path) -> str | None:
        """What is wrong with this copy, if anything."""
        for pattern, expected in self.contents.items():
            if (found := sum(1 for _ in folder.glob(pattern))) < expected:
                return f"it has {found} of {expected} files named {pattern}"
        if self.signature and self.signature[1] not in (folder / self.signature[0]).read_bytes():
            return f"it is not {self.title}"
        return None

    def summary(self, folder: Path) -> bytes:
        """The size of its files, and their checksum."""
        size = checksum = 0
        for file in (file for pattern in self.contents for file in folder.glob(pattern)):
            data = file.read_bytes()
            size, checksum = size + len(data), checksum + crc32(data)
        return b"%d %x" % (size, checksum)


_DATABASE = {"data.*": 4, "index.*": 5, "*.exc": 4, "lexnames": 1}

# By their names in NLTK's data.
CORPORA = {
    "wordnet": Corpus("WordNet 3.0", "the senses", _DATABASE, ("data.adv", b"WordNet 3.0")),
    "semcor": Corpus("SemCor", "tagged examples", {"brown*/tagfiles/br-*": 352}),
    "brown": Corpus("the Brown corpus", "word frequencies", {"c[a-r][0-9][0-9]": 500}),
    "senseval": Corpus("the Senseval samples", "evaluation", {"*.pos": 4}),
    "reuters": Corpus("Reuters-21578", "benchmarks", {"t*/[0-9]*": 10_788, "cats.txt": 1}),
    "omw-1.4": Corpus("the Open Multilingual Wordnet", "translations", {"*/wn-data-*.tab": 20}),
    "wordnet2021": Corpus("Open English WordNet 2021", "another lexicon", _DATABASE),
    "wordnet31": Corpus("WordNet 3.1", "another lexicon", _DATABASE),
    "masc_tagged": Corpus("MASC", "training the tagger", {"*/*.txt": 100}),
}
ESSENTIAL = ("wordnet", "semcor", "brown")  # what a run with default settings reads
