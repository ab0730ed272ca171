"""Do senses improve text categorisation, as Morariu et al. expect? On Reuters, ApteMod split.

python benchmarks/reuters.py [-a NAME] [--jobs N]

Every representation gets the same untuned classifier: log counts, IDF, and a linear SVM for each
category. "lemmas" shows what lemmatising gives without any disambiguation.
"""

import argparse
from typing import Any

import numpy as np
from scipy.stats import ttest_rel
from sklearn.feature_extraction.text import TfidfTransformer
from sklearn.multiclass import OneVsRestClassifier
from sklearn.preprocessing import MultiLabelBinarizer
from sklearn.svm import LinearSVC

from wsd_tui.core.tables import Array
from wsd_tui.corpora.reuters import read_reuters
from wsd_tui.mining.vectorizer import DEFAULT_ALGORITHM, SenseVectorizer

REPRESENTATIONS = ("words", "lemmas", "senses", "words+lemmas", "words+senses")
REPRESENTATIONS += ("words+senses+hypernyms",)
BASELINE = "words"
FEW, DRAWS, LARGEST, SHUFFLES = (2, 5, 20), 20, 10, 2000


def weighted(counts: Any, train: Array, test: Array) -> tuple[Any, Any]:
    """Only features of the training documents are kept, so nothing is learned from the others."""
    seen = np.flatnonzero(counts[train].getnnz(axis=0))
    weigher = TfidfTransformer(sublinear_tf=True)
    return weigher.fit_transform(counts[train][:, seen]), weigher.transform(counts[test][:, seen])


def f1(hits: Array, misses: Array) -> Array:
    """Micro- and macro-averaged, from counts whose last axis is the category."""
    micro = 2 * hits.sum(-1) / (2 * hits.sum(-1) + misses.sum(-1))
    return 100 * np.stack([micro, (2 * hits / (2 * hits + misses)).mean(-1)], -1)


def randomisation_test(truth: Array, one: Array, other: Array) -> Array:
    """Two-sided p for each F1's difference, by swapping the two answers on random documents."""
    swaps = np.random.default_rng(0).integers(0, 2, (SHUFFLES + 1, len(truth))).astype(np.float32)
    swaps[0] = 0

    def scores(own: Array, swapped: Array) -> Array:
        hits = (1 - swaps) @ (own & truth) + swaps @ (swapped & truth)
        misses = (1 - swaps) @ (own ^ truth) + swaps @ (swapped ^ truth)
        return f1(hits.astype(float), misses.astype(float))

    gaps = np.abs(scores(one, other) - scores(other, one))
    return np.asarray((gaps >= gaps[0] - 1e-9).mean(0))


def with_all_data(matrices: dict[str, Any], labels: Array, training: Array) -> None:
    train, test = np.flatnonzero(training), np.flatnonzero(~training)
    print(f"{labels.shape[1]} categories, {len(train):,} training and {len(test):,} test stories\n")
    print("| Features | Micro-F1 | p | Macro-F1 | p |\n|---|--:|--:|--:|--:|")
    truth, answers = labels[test], {}
    for name, counts in matrices.items():
        known, new = weighted(counts, train, test)
        model = OneVsRestClassifier(LinearSVC(random_state=0)).fit(known, labels[train])
        answer = answers[name] = model.predict(new).astype(bool)
        scores = f1((answer & truth).sum(0), (answer ^ truth).sum(0))
        chances = randomisation_test(truth, answer, answers[BASELINE])
        cells = (
            f"{score:.1f} | {'' if name == BASELINE else _p(p)}"
            for score, p in zip(scores, chances, strict=True)
        )
        print(f"| {name} | {' | '.join(cells)} |", flush=True)


def with_few_examples(matrices: dict[str, Any], labels: Array, training: Array) -> None:
    """On stories that have one category, of the commonest. All get the same random draws."""
    single, classes = labels.sum(1) == 1, labels.argmax(1)
    largest = np.argsort(-labels[single & training].sum(0), kind="stable")[:LARGEST]
    pools = [np.flatnonzero(single & training & (classes == each)) for each in largest]
    test = np.flatnonzero(single & ~training & np.isin(classes, largest))
    print(f"\n{LARGEST} categories, {len(test):,} test stories; macro-F1, mean of {DRAWS} draws\n")
    print(f"| Features | {' | '.join(f'{few} each | p' for few in FEW)} |")
    print("|---|" + "--:|--:|" * len(FEW))
    truth, scores = classes[test, None] == largest, {}

    def score(counts: Any, few: int, seed: int) -> float:
        random = np.random.default_rng(seed)
        train = np.concatenate([random.choice(pool, few, replace=False) for pool in pools])
        known, new = weighted(counts, train, test)
        model = LinearSVC(random_state=0).fit(known, classes[train])
        answer = model.predict(new)[:, None] == largest
        return float(f1((answer & truth).sum(0), (answer ^ truth).sum(0))[1])

    for name, counts in matrices.items():
        cells = []
        for few in FEW:
            own = scores[name, few] = [score(counts, few, seed) for seed in range(DRAWS)]
            p = "" if name == BASELINE else _p(ttest_rel(own, scores[BASELINE, few]).pvalue)
            cells.append(f"{np.mean(own):.1f} | {p}")
        print(f"| {name} | {' | '.join(cells)} |", flush=True)


def _p(value: float) -> str:
    return "<0.001" if value < 0.001 else f"{value:.3f}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("-a", "--algorithm", default=DEFAULT_ALGORITHM)
    parser.add_argument("--jobs", type=int)
    given = parser.parse_args()
    stories = list(read_reuters())
    documents = [story.text for story in stories]
    labels = MultiLabelBinarizer().fit_transform(story.categories for story in stories) == 1
    training = np.array([story.id.startswith("training") for story in stories])
    vectorizer = SenseVectorizer(algorithm=given.algorithm, n_jobs=given.jobs)
    matrices = {
        name: vectorizer.set_params(features=name).fit_transform(documents)
        for name in REPRESENTATIONS
    }
    with_all_data(matrices, labels, training)
    with_few_examples(matrices, labels, training)


if __name__ == "__main__":
    main()
