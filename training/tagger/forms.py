"""Every form of every WordNet word, with the tags that it can take."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from math import log

from wsd_tui.core.lexicon import Pos
from wsd_tui.core.terms import fold
from wsd_tui.lexicons.wordnet import WORDNET
from wsd_tui.text.tags import TAGS_OF_POS

_UNCHANGED_IN_THE_PAST = """
beat bet bid broadcast burst cast cost cut fit forecast hit hurt let put quit read rid set shed
shut slit split spread thrust upset wet
"""
_WELL_ATTESTED = 12
_PAST = ("past", "participle")


class Forms:
    def __init__(self) -> None:
        # For a form: how often its lemma was tagged, under each tag that the form can have.
        self.tags: dict[str, dict[str, int]] = defaultdict(dict)
        self.supersenses: dict[tuple[str, Pos], str] = {}
        self.capitalised: dict[str, str] = {}
        counts = Counter[tuple[str, Pos]]()
        firsts: dict[tuple[str, Pos], tuple[int, str]] = {}
        for entry in WORDNET.entries():
            for lemma in entry.lemmas:
                word = fold(lemma.text)
                if "_" in word or re.search(r"\d", word):
                    continue
                if entry.pos == "n" and not lemma.text.islower():
                    self.capitalised.setdefault(word, entry.supersense)
                    continue
                counts[word, entry.pos] += lemma.count + 1
                first = lemma.rank, entry.supersense
                firsts[word, entry.pos] = min(firsts.get((word, entry.pos), first), first)
        irregular = defaultdict(list)
        for form, pos, base in WORDNET.irregular_forms():
            irregular[base, pos].append(form)
        for (word, pos), count in counts.most_common():
            for form, tag in _inflections(word, pos, irregular[word, pos], count):
                self.tags[form].setdefault(tag, count)
                self.supersenses.setdefault((form, pos), firsts[word, pos][1])
        self.tags = dict(self.tags)

    def profile(self, form: str) -> tuple[str, ...]:
        """For each part of speech, the form's tags and share of uses; then what it means."""
        tags = self.tags.get(form, {})
        counts = {pos: max(tags.get(tag, 0) for tag in group) for pos, group in TAGS_OF_POS.items()}
        total = sum(counts.values())
        uses = []
        for pos, count in counts.items():
            own = [tag for tag in TAGS_OF_POS[pos] if tag in tags]
            rarity = min(5, round(1.3 * log(total / count))) if count else ""
            uses.append(f"{pos} {own} {rarity} {bool(count) and total > _WELL_ATTESTED}")
        meanings = [f"{pos} {self.supersenses.get((form, pos))}" for pos in ("n", "v")]
        return (*uses, *meanings, f"name {self.capitalised.get(form)}")


def _inflections(
    word: str, pos: Pos, irregular: list[str], count: int
) -> Iterator[tuple[str, str]]:
    yield word, TAGS_OF_POS[pos][0]
    stem = re.sub(r"(?<=[^aeiou])y$", "i", word)
    with_s = stem + "es" if stem != word or re.search(r"([sxz]|[cs]h)$", word) else word + "s"
    stem = stem.removesuffix("e")
    if pos == "n":
        rare = count == 1 and (len(word) > 9 or "-" in word)  # left out to keep the table small
        plurals = [*irregular, *([] if rare else [re.sub("mans$", "men", with_s)])]
        yield from ((form, "plural") for form in plurals)
    elif pos == "a":
        regular = [stem + "er", stem + "est"] if len(word) < 7 and count > 2 else []
        yield from ((form, "graded") for form in irregular or regular if form != word)
    elif pos == "v":
        gerunds = [form for form in irregular if form.endswith("ing")]
        presents = [form for form in irregular if form.endswith("s") and form != "was"]
        pasts = [form for form in irregular if form not in (*gerunds, *presents, word)]
        if word in _UNCHANGED_IN_THE_PAST.split():
            pasts.append(word)
        elif not gerunds:
            pasts.append(stem + "ed")
        gerunds = gerunds or [re.sub(r"(?<=[^eoy])e$", "", word) + "ing"]
        yield from ((form, "verb-ing") for form in gerunds)
        yield from ((form, "verb-s") for form in presents or [re.sub("(?<=[^o]o)s$", "es", with_s)])
        yield from ((form, tag) for form in pasts for tag in _PAST)
