"""Finds the weights of a score's terms: `python -m training.neural.calibrate DEVELOPMENT_FILE...`.

Held-out SemCor texts are always one of the sets. Copy the result into the algorithm's declaration.
"""

import argparse
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

import numpy as np
from msgspec import structs
from scipy.optimize import minimize
from scipy.special import softmax

from training.neural.passages import held_out
from wsd_tui.algorithms.neural import PRIOR, TOPIC
from wsd_tui.algorithms.neural.disambiguator import Neural
from wsd_tui.core.document import Document, Target
from wsd_tui.corpora.datasets import open_dataset
from wsd_tui.engine.engine import Engine
from wsd_tui.engine.setup import Setup
from wsd_tui.evaluation.records import Plan
from wsd_tui.evaluation.statistics import calibration_error
from wsd_tui.evaluation.trial import Trial

# A question's terms, a row for each candidate, and which candidates are right.
Question = tuple[np.ndarray, np.ndarray]
Asked = tuple[Document, Sequence[Sequence[str]]]


def held_out_texts(engine: Engine) -> Iterator[Asked]:
    """Read as raw text, so that there are readings to choose among."""
    for text in held_out(engine.lexicon):
        tagged, raw = text.document, engine.read(text.document.text)
        heads = [tagged.tokens[target.token].start for target in tagged.targets]
        gold = dict(zip(heads, text.gold, strict=True))
        own = Counter(key for keys in text.gold for key in keys)
        asked = [word for word in raw.words if raw.tokens[word.token].start in gold]
        answers = [gold[raw.tokens[word.token].start] for word in asked]
        yield raw.asking(_less(word, own) for word in asked), answers


def _less(target: Target, own: Counter[str]) -> Target:
    """WordNet's counts include a held-out text's own tags, which are taken off again."""
    readings = []
    for reading in target.readings:
        senses = [structs.replace(s, count=max(0, s.count - own[s.key])) for s in reading.senses]
        senses.sort(key=lambda sense: -sense.count)
        ranked = tuple(structs.replace(sense, rank=rank) for rank, sense in enumerate(senses, 1))
        readings.append(structs.replace(reading, senses=ranked))
    return Target.of(target.token, readings)


def file_texts(file: Path, engine: Engine) -> Iterator[Asked]:
    plan = Plan(raw=file.suffix != ".xml")
    for sheet in Trial(open_dataset(file, engine.lexicon), engine, plan).sheets:
        pairs = zip(sheet.passage.instances, sheet.asked, strict=True)
        gold = {number: instance.labels for instance, numbers in pairs for number in numbers}
        yield sheet.document, [gold[number] for number in range(len(sheet.document.targets))]


def questions(texts: Iterable[Asked], neural: Neural) -> Iterator[Question]:
    for document, gold in texts:
        for _, contexts in neural.read(document):
            for index, context in contexts.items():
                target = document.targets[index]
                right = np.array([sense.key in gold[index] for sense in target.candidates])
                if right.any():
                    terms = neural.scorer.terms(target, context[None])[0]
                    settled = terms[:, :3] @ [1, TOPIC, PRIOR]
                    yield np.column_stack([settled, terms[:, 3:]]), right


def fit(sets: Iterable[list[Question]]) -> np.ndarray:
    """Maximum likelihood. A set counts by the square root of its size."""
    stacked = [_stack(each) for each in sets]

    def loss(weights: np.ndarray) -> tuple[float, np.ndarray]:
        total, slope = 0.0, np.zeros(len(weights))
        for terms, real, right in stacked:
            scores = terms @ weights
            odds = np.exp(scores - scores.max(1, keepdims=True)) + 1e-300
            for sign, among in ((1, real), (-1, right)):
                mass, share = (odds * among).sum(1), sign / len(terms) ** 0.5
                total += share * np.log(mass).sum()
                slope += share * np.einsum("qc,qct->t", odds * among / mass[:, None], terms)
        return total, slope

    return minimize(loss, np.ones(stacked[0][0].shape[2]), method="L-BFGS-B", jac=True).x


def _stack(asked: list[Question]) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    shape = len(asked), max(len(right) for _, right in asked)
    terms, real, right = np.zeros((*shape, asked[0][0].shape[1])), np.zeros(shape), np.zeros(shape)
    for row, (own_terms, own_right) in enumerate(asked):
        count = len(own_right)
        terms[row, :count], real[row, :count], right[row, :count] = own_terms, 1, own_right
    return terms, real, right


def summary(asked: list[Question], weights: np.ndarray) -> str:
    odds = [softmax(terms @ weights) for terms, _ in asked]
    credit = np.array([right[p.argmax()] for p, (_, right) in zip(odds, asked, strict=True)], float)
    confidence = np.array([p.max() for p in odds])
    return (
        f"{100 * credit.mean():.1f}% of {len(asked)} right, {100 * confidence.mean():.1f}% sure, "
        f"calibration error {calibration_error(confidence, credit):.3f}"
    )


def main(files: list[Path]) -> None:
    engine = Engine.open(Setup(("neural",)))
    neural = engine.workshop.build("neural")
    texts = {"held-out SemCor": held_out_texts(engine)}
    texts |= {file.name: file_texts(file, engine) for file in files}
    sets = {name: list(questions(each, neural)) for name, each in texts.items()}
    weights = fit(sets.values())
    context, reading, multiword = weights
    for name, asked in sets.items():
        print(f"{name}: {summary(asked, weights)}")
    found = (reading / context, multiword / context, 1 / context)
    print("READING, MULTIWORD, TEMPERATURE =", ", ".join(f"{value:.2f}" for value in found))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", type=Path, nargs="*", help="labelled data, as `wsd eval` takes")
    main(parser.parse_args().files)
