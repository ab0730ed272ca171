"""The Brown and Penn tags, as sets of ours."""

import re
from functools import cache

from wsd_tui.text.tags import TAGS_OF_POS

Label = frozenset[str]


def label_of(*tags: str) -> Label:
    return frozenset(tags)


UNKNOWN, PUNCTUATION = label_of(), label_of("punctuation")

_BROWN = {
    "noun": "nn",
    "plural": "nns",
    "name": "np nps nrs",
    "noun adverb": "nr",
    "verb": "vb be bem ber hv do",
    "verb-s": "vbz bez hvz doz",
    "past": "vbd bed bedz hvd dod",
    "participle": "vbn ben hvn",
    "verb-ing": "vbg beg hvg",
    "adjective": "jj jjs od ap",
    "graded": "jjr jjt",
    "adverb": "rb rbr rbt rn ql qlp",
    "wh-adverb": "wrb wql",
    "modal": "md",
    "preposition": "in",
    "particle": "rp",
    "determiner": "at dt dti dts dtx abn abx abl wdt",
    "pronoun": "pn pps ppss ppo ppl ppls pp$$ wps wpo ex",
    "possessive": "pp$ wp$",
    "number": "cd",
    "conjunction": "cc",
    "subordinator": "cs",
    "marker": "to * $",
    "interjection": "uh",
    "punctuation": ". , : ( ) -- `` '' '",
}
_PENN = {
    "noun": "NN",
    "plural": "NNS",
    "name": "NNP NNPS",
    "verb": "VB VBP",
    "verb-s": "VBZ",
    "past participle": "VBD VBN",  # MASC often takes one for the other.
    "verb-ing": "VBG",
    "adjective": "JJ",
    "graded adjective": "JJR JJS",
    "adverb": "RB RBR RBS",
    "wh-adverb": "WRB",
    "modal": "MD",
    "preposition subordinator particle": "IN",
    "particle": "RP",
    "determiner": "DT PDT",
    "determiner pronoun": "WDT WP",
    "pronoun": "PRP EX",
    "possessive": "PRP$ WP$",
    "number": "CD",
    "conjunction": "CC",
    "marker preposition": "TO",
    "marker": "POS",
    "interjection": "UH",
}
_PARTICLES = "about across around by down in off on out over through up"
_AUXILIARIES = {
    **dict.fromkeys(
        ["be", "am", "is", "are", "was", "were", "been", "being", "'m", "'re", "'s"],
        label_of("participle", "verb-ing"),
    ),
    **dict.fromkeys(["have", "has", "had", "having", "'ve", "'d"], label_of("participle")),
    **dict.fromkeys(["do", "does", "did"], label_of("verb")),
}
_VERBS = frozenset(TAGS_OF_POS["v"])
_IN_A_SUBJECT = {"determiner", "possessive", "pronoun", "noun", "plural", "name", "adjective"}
_BEFORE_INVERSION = {"wh-adverb", "punctuation", "conjunction", "interjection"}


def _labels(groups: dict[str, str]) -> dict[str, Label]:
    return {tag: frozenset(ours.split()) for ours, tags in groups.items() for tag in tags.split()}


_BROWN_LABELS, _PENN_LABELS = _labels(_BROWN), _labels(_PENN)


@cache
def brown_label(word: str, tag: str) -> list[Label]:
    """One label, or two for a contraction or a possessive."""
    in_title = "-tl" in tag and word[0].isupper()
    tag = re.sub(r"-(tl|hl|nc)", "", tag)
    parts = [tag] if tag in _BROWN_LABELS else re.findall(r"[^+*$]+|[*$]", tag)
    labels = [_BROWN_LABELS.get(part, UNKNOWN) for part in parts] or [UNKNOWN]
    is_weekday = tag == "nr" and word.lower().endswith("day") and word.istitle()
    if is_weekday or (in_title and labels[0] & {"noun", "plural", "adjective"}):
        labels[0] |= {"name"}
    return labels


@cache
def penn_label(word: str, tag: str) -> Label:
    label = _PENN_LABELS.get(tag, UNKNOWN)
    if not any(map(str.isalnum, word)):
        kind = "symbol" if word[0] in "$%#*+=<>@/|~^&" else "punctuation"
        return label if tag in ("POS", "CC") else label_of(kind)
    if word.lower() in ("not", "n't"):
        return label_of("marker")
    if word.lower() in _PARTICLES.split() and tag in ("RB", "RP"):
        return label_of("particle", "adverb", "preposition")
    if tag.startswith("NNP"):  # MASC calls nearly any capitalised word a name.
        return label | {"noun", "plural", "adjective"}
    return label


def mark_auxiliaries(sentence: list[tuple[str, Label]]) -> list[tuple[str, Label]]:
    """Neither corpus tells "has gone" from "has a dog", so the verb that follows must."""
    for place, (word, label) in enumerate(sentence):
        wanted = _AUXILIARIES.get(word.lower())
        if not wanted or not label & _VERBS:
            continue
        before, before_label = sentence[place - 1] if place else ("", PUNCTUATION)
        asks = sentence[-1][0] == "?" or wanted == {"verb"}
        inverted = asks and (before_label & _BEFORE_INVERSION or before.lower().startswith("wh"))
        for later, its_label in sentence[place + 1 : place + 8]:
            if its_label & wanted or (later in ("not", "n't") and wanted == {"verb"}):
                sure = its_label <= _VERBS | {"marker"} or wanted == {"participle"}
                sentence[place] = word, label_of("auxiliary") | (UNKNOWN if sure else label)
                break
            if later == "to" and wanted == {"participle"} and "marker" in its_label:
                sentence[place] = word, label_of("modal")
                break
            passable = "adverb" in its_label or later in ("not", "n't", "all", "both")
            if not (passable or (inverted and its_label & _IN_A_SUBJECT)):
                break
    return sentence
