"""Measurements that speed.py makes in a new process each, so that nothing is warm.

python benchmarks/ours.py rate ALL.data.xml ALGORITHM
python benchmarks/ours.py python WORD < text
"""

import json
import sys
import time

import wsd_tui
from wsd_tui.corpora.datasets import open_dataset
from wsd_tui.engine.engine import Engine
from wsd_tui.engine.setup import Setup
from wsd_tui.evaluation.records import Plan
from wsd_tui.evaluation.trial import Trial


def rate(data: str, algorithm: str) -> float:
    """Targets a second, with looking up senses and training, without reading the file."""
    reader, engine = Engine.open(Setup()), Engine.open(Setup((algorithm,)))
    sheets = Trial(open_dataset(data, reader.lexicon), reader, Plan()).sheets
    [choice] = engine.choices
    engine.prepare(choice)
    began, count = time.perf_counter(), 0
    for sheet in sheets:
        for target in sheet.document.targets:
            engine.lexicon.senses(target.lemma, target.pos)
        decisions = engine.decide(choice, sheet.document)
        count += sum(decision.status != "error" for decision in decisions)
    return count / (time.perf_counter() - began)


def python(word: str) -> dict[str, float]:
    """Seconds for each call, once everything is loaded. Later calls find the earlier's caches."""
    text, seconds = sys.stdin.read(), {}
    wsd_tui.compare("A moth circled the lamp.")
    calls = {
        "`disambiguate`": lambda: wsd_tui.disambiguate(text),
        "`compare`, one word": lambda: wsd_tui.compare(text, targets=[word]),
        "`compare`, every word": lambda: wsd_tui.compare(text),
    }
    for name, call in calls.items():
        began = time.perf_counter()
        call()
        seconds[name] = time.perf_counter() - began
    return seconds


if __name__ == "__main__":
    print(json.dumps({"rate": rate, "python": python}[sys.argv[1]](*sys.argv[2:])))
