"""Times each interface on short, long and hard text. No peer does these things."""

import json
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory

import chat_latency
from processes import WSD, measure, script

from wsd_tui.core.limits import MESSAGE_LIMIT
from wsd_tui.corpora.reuters import read_reuters
from wsd_tui.engine.engine import Engine

VERBS = "They were to make a break, take the lead and run, but the rope broke and they took a fall."


def table(engine: Engine) -> Iterator[str]:
    words = " ".join(story.text for story in islice(read_reuters(), 60)).split()
    texts = {
        "5 words": "The crane lifted a beam",
        "100 words": " ".join(word.strip(".") for word in words[:100]),
        "Ambiguous verbs": VERBS,
        "20,000 characters": " ".join(words)[:MESSAGE_LIMIT],
    }
    columns = [_interfaces(text, engine) for text in texts.values()]
    yield f"\n| Seconds | {' | '.join(texts)} |\n|---|{'--:|' * len(texts)}"
    for name in columns[0]:
        yield f"| {name} | {' | '.join(f'{column[name]:.2f}' for column in columns)} |"


def _interfaces(text: str, engine: Engine) -> dict[str, float]:
    document = engine.read(text)
    target = max(document.targets, key=lambda target: len(target.candidates))
    token = document.tokens[target.token]
    calls = json.loads(measure([*script("ours"), "python", token.text], text).output)
    label = {"start": token.start, "end": token.end, "keys": [target.candidates[0].key]}
    with TemporaryDirectory() as folder:
        labelled = Path(folder, "labelled.jsonl")
        labelled.write_text(json.dumps({"text": text} | label), "utf-8")
        commands = {
            "explain": ["-"],
            "tag": ["-"],
            "kwic": [token.text, "-"],
            "eval": [labelled],
        }
        for name, arguments in commands.items():
            calls[f"`wsd {name}`"] = measure([*WSD, name, *arguments], text).seconds
    return calls | chat_latency.command_times(text)
