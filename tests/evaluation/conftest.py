"""Small corpora, written for these tests."""

import itertools

import pytest

from wsd_tui.corpora.semcor import read_semcor

# lemma, part of speech, text, gold keys. The first sense is right for the first three.
TARGETS = (
    ("bank", "NOUN", "bank", "bank%1:17:01::"),
    ("river", "NOUN", "river", "river%1:17:00::"),
    ("eat", "VERB", "ate", "eat%2:34:01:: eat%2:34:00::"),
    ("crane", "NOUN", "crane", "crane%1:05:00:: crane%1:05:77::"),
    ("zorblet", "NOUN", "zorblet", "zorblet%1:05:00::"),
)
PLACES = ("Today", "At dawn", "Last week", "On Monday", "In winter")
USES = {
    "animal": ("swam after fish in the sea", "dived for fish", "barked on the ice near the sea"),
    "wax": ("on the letter was red wax", "closed the letter with wax"),
}


@pytest.fixture
def all_words(tmp_path):
    """Two sources, of three targets and of two."""
    ids = [f"{'senseval2' if n < 3 else 'other'}.d000.s000.t00{n}" for n in range(len(TARGETS))]
    tokens = [
        f'<wf pos="DET">the</wf><instance id="{id}" lemma="{lemma}" pos="{pos}">{text}</instance>'
        for id, (lemma, pos, text, _) in zip(ids, TARGETS, strict=True)
    ]
    texts = (
        f"<text><sentence>{''.join(part)}</sentence></text>" for part in (tokens[:3], tokens[3:])
    )
    (tmp_path / "mini.data.xml").write_text(f"<corpus>{''.join(texts)}</corpus>")
    keys = (f"{id} {target[3]}\n" for id, target in zip(ids, TARGETS, strict=True))
    (tmp_path / "mini.gold.key.txt").write_text("".join(keys))
    return tmp_path / "mini.data.xml"


@pytest.fixture
def seals(tmp_path):
    """Fifteen examples of the animal and ten of the wax, which their words tell apart."""
    rows = [
        f"{place} the *seal* {use}.,{label}\n"
        for label, uses in USES.items()
        for place, use in itertools.product(PLACES, uses)
    ]
    (tmp_path / "seals.csv").write_text("text,label\n" + "".join(rows))
    return tmp_path / "seals.csv"


@pytest.fixture
def plugin(tmp_path):
    """Writes a one-file plugin whose algorithm `mine` decides by the given lines."""

    def write(body, declared=""):
        path = tmp_path / "mine.py"
        path.write_text(
            "from wsd_tui.core.algorithm import Algorithm\n"
            "from wsd_tui.core.decision import Decision\n"
            "from wsd_tui.plugins.hooks import hookimpl\n"
            "class Mine:\n"
            "    def __init__(self, resources): self.resources = resources\n"
            "    def disambiguate(self, document, explain):\n"
            "        return [self.decide(target, document) for target in document.targets]\n"
            f"    def decide(self, target, document): {body}\n"
            "@hookimpl\n"
            "def register_algorithms():\n"
            f"    return [Algorithm(name='mine', factory=Mine, description='Test.', {declared})]\n"
        )
        return path

    return write


@pytest.fixture(scope="session")
def _semcor_opening(wordnet):
    return list(itertools.islice(read_semcor(wordnet), 0, 16, 2))


@pytest.fixture
def few_semcor_texts(monkeypatch, _semcor_opening):
    """Tests on eight real texts, since reading all of them is slow. Training still has all."""
    for module in ("wsd_tui.corpora.datasets", "wsd_tui.evaluation.reproductions.heuristics"):
        monkeypatch.setattr(f"{module}.read_semcor", lambda *_: iter(_semcor_opening))
