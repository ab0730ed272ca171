"""Clusters as a draft glossary, for a person to finish and `--lexicon` to load."""

import json
import re

from wsd_tui.mining.concordance import Concordance, Occurrence
from wsd_tui.mining.formats import as_table

EXAMPLES = 8
_EXAMPLE_REACH = 20  # words on each side
_SENTENCE_END = re.compile(r"(?<=[.!?]) ")


def draft_glossary(clusters: Concordance, suffix: str) -> str:
    """The text of a .csv, .tsv, .json or .jsonl file. A row's id outlasts edits to its words."""
    rows = [
        {
            "word": clusters.word,
            "pos": "",
            "definition": group.description,
            "examples": " | ".join(dict.fromkeys(map(_sentence, group.lines[:EXAMPLES]))),
            "id": f"cluster{rank}",
            "rank": rank,
        }
        for rank, group in enumerate(clusters.groups, 1)
    ]
    if suffix == ".json":
        return json.dumps(rows, ensure_ascii=False, indent=2) + "\n"
    if suffix == ".jsonl":
        return "".join(json.dumps(row, ensure_ascii=False) + "\n" for row in rows)
    table = as_table([rows[0], *(row.values() for row in rows)], "," if suffix == ".csv" else "\t")
    return "\ufeff" + table  # Without the mark, Excel takes it for a code page.


def _sentence(line: Occurrence) -> str:
    left = _SENTENCE_END.split(line.left)[-1].split(" ")[-_EXAMPLE_REACH - 1 :]
    right = _SENTENCE_END.split(line.right)[0].split(" ")[: _EXAMPLE_REACH + 1]
    return (" ".join(left) + line.word + " ".join(right)).replace("|", "/")
