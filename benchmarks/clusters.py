"""How well `wsd kwic --cluster` recovers the labelled senses of lexical samples.

python benchmarks/clusters.py [--twa FOLDER] [--by encoder|words] [--most LINES] [WORD...]
"""

import argparse
from collections.abc import Iterator
from pathlib import Path

import numpy as np
from scipy.optimize import linear_sum_assignment
from sklearn.metrics import adjusted_rand_score
from sklearn.metrics.cluster import contingency_matrix

from wsd_tui.corpora.fetch import corpus
from wsd_tui.corpora.senseval import read_senseval
from wsd_tui.engine.engine import Engine
from wsd_tui.engine.setup import Setup
from wsd_tui.mining.concordance import Likeness, Occurrence
from wsd_tui.mining.division import Divider

Sample = tuple[str, list[Occurrence], list[str]]  # a word, its lines and their labels
COLUMNS = ("Lines", "Senses", "Majority", "Accuracy", "ARI", "Clusters", "Purity", "ARI")


def samples(twa: Path | None, words: list[str]) -> Iterator[Sample]:
    lexicon = Engine.open(Setup()).lexicon
    files = sorted(twa.glob("*.test")) if twa else []
    for file in [*files, *(corpus("senseval") / f"{word}.pos" for word in words)]:
        numbered = enumerate(file.read_text("latin-1").splitlines(keepends=True), 1)
        lines, labels = [], []
        for passage in read_senseval(numbered, file.name, lexicon):
            [instance] = passage.instances
            lines.append(Occurrence.at(passage.text, *instance.span, instance.id))
            labels.append(instance.labels[0].rpartition("%")[2])  # Some are mistyped before the %.
        yield file.name.partition(".")[0], lines, labels


def measure(lines: list[Occurrence], labels: list[str], by: Likeness) -> list[float]:
    """First with as many clusters as senses, matched one to one; then choosing the number."""
    senses = len(set(labels))
    divider = Divider(lines, by)
    told, free = (_numbered(divider.divide(count)) for count in (senses, None))
    table = contingency_matrix(labels, told)
    matched = table[linear_sum_assignment(table, maximize=True)].sum()
    pure = contingency_matrix(labels, free).max(0).sum()
    majority, accuracy, purity = 100 * np.array([table.sum(1).max(), matched, pure]) / len(lines)
    return [
        *(len(lines), senses, majority, accuracy, adjusted_rand_score(labels, told)),
        *(len(set(free)), purity, adjusted_rand_score(labels, free)),
    ]


def _numbered(members: list[list[int]]) -> list[int]:
    cluster_of = {row: number for number, rows in enumerate(members) for row in rows}
    return [cluster_of[row] for row in sorted(cluster_of)]


def _row(name: str, figures: list[float]) -> str:
    places = (0, 0, 1, 1, 2, 0, 1, 2)
    cells = (f"{figure:.{n}f}" for figure, n in zip(figures, places, strict=True))
    return f"| {name} | {' | '.join(cells)} |"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("words", nargs="*", default=["line"], help="from NLTK's senseval corpus")
    parser.add_argument("--twa", type=Path, help="the folder of TWA's .test files")
    parser.add_argument("--by", choices=["encoder", "words"], default="encoder")
    parser.add_argument("--most", type=int, help="a seeded sample of each word's lines")
    given = parser.parse_args()
    print(f"| Word | {' | '.join(COLUMNS)} |\n|---|{'--:|' * len(COLUMNS)}")
    twa = []
    for word, lines, labels in samples(given.twa, given.words):
        rows = sorted(np.random.default_rng(0).permutation(len(lines))[: given.most])
        figures = measure([lines[n] for n in rows], [labels[n] for n in rows], given.by)
        print(_row(word, figures), flush=True)
        if word not in given.words:
            twa.append(figures)
    if twa:
        print(_row("TWA, mean", np.mean(twa, 0).tolist()))


if __name__ == "__main__":
    main()
