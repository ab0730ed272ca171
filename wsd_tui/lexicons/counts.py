"""A wordnet with no tagged counts of its own takes WordNet 3.0's, by sense key."""

import re
from collections.abc import Iterable

from msgspec import structs

from wsd_tui.core.source import Entry
from wsd_tui.lexicons.store import CompiledLexicon
from wsd_tui.lexicons.wordnet import WORDNET

_SENSE_KEY = re.compile(r".+%[1-5]:\d\d:\d\d:.*")


def with_counts(given: Iterable[Entry]) -> list[Entry]:
    entries = list(given)
    lemmas = [lemma for entry in entries for lemma in entry.lemmas]
    if any(lemma.count for lemma in lemmas) or not any(_SENSE_KEY.match(x.key) for x in lemmas):
        return entries
    counts = CompiledLexicon(WORDNET).counts_by_key()

    def counted(entry: Entry) -> Entry:
        own = [structs.replace(lemma, count=counts.get(lemma.key, 0)) for lemma in entry.lemmas]
        return structs.replace(entry, lemmas=tuple(own))

    return list(map(counted, entries))
