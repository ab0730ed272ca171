"""Measures our speed beside NLTK's and pywsd's in one run, and prints Markdown tables.

    python benchmarks/speed.py ALL.data.xml SENTENCES.jsonl --peers PEER_VENV/bin/python

NLTK is the one installed beside us. pywsd needs its own environment, with pywsd==1.2.5,
nltk==3.8.1, setuptools<80 and six. Both read their data from NLTK_DATA.
"""

import json
import random
import statistics
import sys
from collections.abc import Iterator
from functools import cached_property
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

import chat_latency
import click
import numpy as np
import sizes
from processes import WSD, Measured, measure, script, typical

from wsd_tui.corpora.datasets import open_dataset
from wsd_tui.corpora.reuters import read_reuters
from wsd_tui.engine.engine import Engine
from wsd_tui.engine.setup import Setup
from wsd_tui.evaluation.records import Plan
from wsd_tui.evaluation.trial import Trial
from wsd_tui.storage.folders import cache_folder

FIRST = "The boat drifted to the bank of the river"
SLOW_BY_NATURE = ("pagerank", "adaboost", "lesk-annealing")
TAXONOMY = ("path", "wu-palmer", "lin", "leacock-chodorow", "hirst-st-onge", "resnik")
TAXONOMY += ("jiang-conrath",)
LONG_CHAT, COMPARED, WORDS_IN_MESSAGE = 500, 50, 10
EVERY_NTH_STORY = {"lesk-simplified": 1, "neural": 40}
PARTS = ("start", "chat", "long_chat", "rates", "compile", "growth", "sizes")


class Row(NamedTuple):
    work: str
    ours: float
    peer: str
    theirs: float
    unit: str
    target: float  # the ratio that a time or size may reach, or that a rate must

    def __str__(self) -> str:
        ratio, rate = self.ours / self.theirs, self.unit == "/s"
        met = ratio >= self.target if rate else ratio <= self.target
        digits = 2 if self.unit == "s" else 0
        ours, theirs = (f"{value:,.{digits}f} {self.unit}" for value in (self.ours, self.theirs))
        target = f"{'≥' if rate else '≤'} {self.target:g}"
        verdict = "yes" if met else "**no**"
        return (
            f"| {self.work} | {ours} | {self.peer} {theirs} | {ratio:.2f} | {target} | {verdict} |"
        )


class Benchmark:
    def __init__(self, data: Path, sentences: Path, peers: str) -> None:
        self.data, self.sentences, self.peers = data, sentences, peers
        self.engine = Engine.open(Setup())
        measure([*WSD, "setup"])

    def start(self) -> Iterator[Row]:
        nltk, explain = self._nltk_start.seconds, [*WSD, "explain", FIRST]
        for name in ("lesk-simplified", "neural"):
            ours = typical(5, [*explain, "-a", name]).seconds
            yield Row(f"New process to first answer, `{name}`", ours, "NLTK", nltk, "s", 0.15)
        every = typical(5, explain)
        yield Row("New process to first answer, all", every.seconds, "NLTK", nltk, "s", 0.5)
        peak = every.mebibytes, "pywsd", self._pywsd_start.mebibytes
        yield Row("Peak memory, all algorithms, `wsd explain`", *peak, "MiB", 0.45)
        yield Row("Chat accepts typing", chat_latency.time_to_typing(), "NLTK", nltk, "s", 0.15)

    def chat(self) -> Iterator[Row]:
        rows = [json.loads(line) for line in self.sentences.read_text("utf-8").splitlines()]
        texts = list(dict.fromkeys(row["text"] for row in rows))
        asked = [[text.split()] for text in texts]
        peer = "pywsd's path", 1000 * statistics.median(self._times("pywsd-sentence", asked))
        verdict, *later = self._chat(texts)[0]
        yield Row("Enter to verdict, median", np.median(verdict), *peer, "ms", 0.6)
        for work, waits in zip(("all algorithms", "their evidence too"), later, strict=True):
            yield Row(f"Enter to {work}, median", np.median(waits), *peer, "ms", 4)
            yield Row(
                f"Enter to {work}, 95th percentile", np.percentile(waits, 95), *peer, "ms", 12
            )

    def long_chat(self) -> Iterator[Row]:
        """Different sentences of one length, from WordNet's examples."""
        concepts = map(self.engine.lexicon.concept, range(len(self.engine.lexicon)))
        examples = {text for concept in concepts for text in concept.examples}
        texts = sorted(text for text in examples if len(text.split()) == WORDS_IN_MESSAGE)
        (*_, waits), screen, worker = self._chat(random.Random(0).sample(texts, LONG_CHAT))
        first, last = np.median(waits[:COMPARED]), np.median(waits[-COMPARED:])
        yield Row(f"The {LONG_CHAT}th reply", last, "the first:", first, "ms", 1.2)
        work = f"Peak memory of that chat: screen {screen:.0f}, worker {worker:.0f}"
        yield Row(work, screen + worker, "pywsd", self._pywsd_start.mebibytes, "MiB", 0.45)

    def rates(self) -> Iterator[Row]:
        sheets = Trial(open_dataset(self.data, self.engine.lexicon), self.engine, Plan()).sheets
        asked = [
            [[document.tokens[n].text for n in document.sentence(target)], target.lemma, target.pos]
            for document in (sheet.document for sheet in sheets)
            for target in document.targets
        ]
        # The slower peers get an even sample.
        nltk, lesk, path = (
            1 / statistics.mean(self._times(task, asked[::step]))
            for task, step in (("nltk-lesk", 1), ("pywsd-lesk", 2), ("pywsd-path", 20))
        )
        against = {"lesk-simplified": ("NLTK", nltk, 3.0), "neural": ("pywsd's Lesk", lesk, 1.5)}
        against |= dict.fromkeys(TAXONOMY, ("pywsd's path", path, 100))
        against |= dict.fromkeys(SLOW_BY_NATURE, ("pywsd's Lesk", lesk, 0.5))
        for name in self.engine.registry.algorithms:
            peer, theirs, target = against.get(name, ("pywsd's Lesk", lesk, 2))
            ours = json.loads(measure([*script("ours"), "rate", self.data, name]).output)
            yield Row(f"`{name}` on ALL", ours, peer, theirs, "/s", target)

    def compile(self) -> Iterator[Row]:
        with TemporaryDirectory() as cache:
            Path(cache, "corpora").symlink_to(cache_folder() / "corpora")
            ours = measure([*WSD, "setup"], WSD_CACHE=cache).seconds
        yield Row("Compiling everything", ours, "NLTK's start", self._nltk_start.seconds, "s", 10)

    def growth(self) -> Iterator[Row]:
        for name, every in EVERY_NTH_STORY.items():
            stories = [story.text for story in islice(read_reuters(), 0, None, every)]
            tenth, whole = (_tag(stories[::step], name) for step in (10, 1))
            work = f"`wsd tag -a {name}`, {len(stories):,} stories"
            yield Row(f"{work}, time", whole.seconds, "a tenth:", tenth.seconds, "s", 11)
            yield Row(f"{work}, memory", whole.mebibytes, "a tenth:", tenth.mebibytes, "MiB", 1.2)

    def sizes(self) -> Iterator[str]:
        yield from sizes.table(self.engine)
        for command in (["kwic", "bank"], ["eval", "line", "-a", "svm"], ["eval", self.data]):
            shown = " ".join(Path(part).name for part in command)
            yield f"\n`wsd {shown}`: {measure([*WSD, *command]).seconds:.1f} s"

    @cached_property
    def _nltk_start(self) -> Measured:
        return typical(3, self._peer("nltk-lesk"), "[]")

    @cached_property
    def _pywsd_start(self) -> Measured:
        return measure(self._peer("pywsd-lesk"), "[]")

    def _peer(self, task: str) -> list[object]:
        return [*script("peers", self.peers if task.startswith("pywsd") else sys.executable), task]

    def _times(self, task: str, asked: list) -> list[float]:
        return json.loads(measure(self._peer(task), json.dumps(asked)).output)

    def _chat(self, texts: list[str]) -> tuple[np.ndarray, float, float]:
        """Milliseconds, with a row for each field of `Wait`, and the two processes' peak memory."""
        found = json.loads(measure(script("chat_latency"), json.dumps(texts)).output)
        return 1000 * np.array(found["waits"]).T, found["screen"], found["worker"]


def _tag(stories: list[str], algorithm: str) -> Measured:
    with TemporaryDirectory() as folder:
        source, output = Path(folder, "stories.jsonl"), Path(folder, "tagged.jsonl")
        source.write_text("".join(json.dumps({"text": text}) + "\n" for text in stories), "utf-8")
        return measure([*WSD, "tag", source, "-a", algorithm, "-o", output])


@click.command(help=__doc__)
@click.argument("data", type=click.Path(exists=True, path_type=Path))
@click.argument("sentences", type=click.Path(exists=True, path_type=Path))
@click.option("--peers", required=True, help="The Python that has pywsd.")
@click.option("--only", type=click.Choice(PARTS), multiple=True, help="Measure only this part.")
def main(data: Path, sentences: Path, peers: str, only: tuple[str, ...]) -> None:
    benchmark = Benchmark(data, sentences, peers)
    click.echo("| Work | Ours | Beside | Ratio | Target | Met |\n|---|--:|--:|--:|--:|---|")
    for part in only or PARTS:
        for row in getattr(benchmark, part)():
            click.echo(str(row))


if __name__ == "__main__":
    main()
