"""From the dictionaries that `wn.lmf` loads to the host's entries."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from typing import Any

from wsd_tui.plugin_api import RELATIONS, Entry, Lemma, Pos, fold

_POS: dict[str, Pos] = {"n": "n", "v": "v", "a": "a", "s": "a", "r": "r"}
_RELATIONS = {name: name for name in RELATIONS} | {
    "holo_member": "member_holonym", "mero_member": "member_meronym",
    "holo_part": "part_holonym", "mero_part": "part_meronym",
    "holo_substance": "substance_holonym", "mero_substance": "substance_meronym",
    "domain_topic": "topic_domain", "has_domain_topic": "in_topic_domain",
    "domain_region": "region_domain", "has_domain_region": "in_region_domain",
    "exemplifies": "usage_domain", "is_exemplified_by": "in_usage_domain",
    "entails": "entailment", "causes": "cause", "also": "also_see", "similar": "similar_to",
}  # fmt: skip

Member = tuple[Lemma, Any]  # and the sense that it was made from


def entries(lexicons: list[Any]) -> Iterator[Entry]:
    """A synset without words, or of another part of speech, is left out, with links to it."""
    members = _members(lexicons)
    synsets = [
        synset
        for lexicon in lexicons
        for synset in lexicon.get("synsets", ())
        if synset["id"] in members and not synset.get("external")
    ]
    names: dict[str, str] = {}  # by the id of a synset, or of any of its senses
    for synset in synsets:
        order = {id: place for place, id in enumerate(synset.get("members", ()))}
        own = members[synset["id"]]
        own.sort(key=lambda member: order.get(member[1]["id"], order.get(member[1]["entry"], 0)))
        first, sense = own[0]
        name = f"{fold(first.text)}.{sense['pos']}.{sense['number']:02}"
        names |= dict.fromkeys([synset["id"], *(sense["id"] for _, sense in own)], name)
    for synset in synsets:
        yield _entry(synset, members[synset["id"]], names)


def irregular_forms(lexicons: list[Any]) -> Iterator[tuple[str, Pos, str]]:
    for _, word, pos in _words(lexicons):
        for form in word.get("forms", ()):
            if "writtenForm" in form:
                yield form["writtenForm"], pos, word["lemma"]["writtenForm"]


def _words(lexicons: list[Any]) -> Iterator[tuple[Any, Any, Pos]]:
    for lexicon in lexicons:
        for word in lexicon.get("entries", ()):
            if not word.get("external") and (pos := _POS.get(word["lemma"]["partOfSpeech"])):
                yield lexicon, word, pos


def _members(lexicons: list[Any]) -> dict[str, list[Member]]:
    """Each synset's words. One word's senses may be spread over entries, as Earth and earth are."""
    senses = [
        (sense.get("n") or 0, lexicon, word, pos, sense)
        for lexicon, word, pos in _words(lexicons)
        for sense in word.get("senses", ())
    ]
    members: dict[str, list[Member]] = defaultdict(list)
    ranks: Counter[tuple[str, str]] = Counter()
    synset_of: dict[str, str] = {}
    for _, lexicon, word, pos, sense in sorted(senses, key=lambda each: each[0]):
        text, key = word["lemma"]["writtenForm"].replace("_", " "), _key(sense, lexicon)
        if synset_of.get(key) == sense["synset"]:
            continue
        key = sense["id"] if key in synset_of else key
        synset_of[key] = sense["synset"]
        kind = word["lemma"]["partOfSpeech"]
        # In names, as in NLTK's, a word's satellite adjectives are numbered among themselves.
        ranks.update({(fold(text), pos), (fold(text), kind)})
        count = sum(each["value"] for each in sense.get("counts", ()))
        sense = {**sense, "entry": word["id"], "pos": kind, "number": ranks[fold(text), kind]}
        members[sense["synset"]].append((Lemma(text, key, count, ranks[fold(text), pos]), sense))
    return members


def _key(sense: Any, lexicon: Any) -> str:
    """The Princeton sense key if there is one, since counts and training carry over by it."""
    from wn.compat import sensekey

    if "%" in (identifier := (sense.get("meta") or {}).get("identifier", "")):
        return str(identifier)
    if "__" not in sense["id"]:
        return str(sense["id"])
    # The Open English WordNet changed its escapes in 2025.
    flavor = "oewn" if lexicon["id"] == "oewn" and lexicon["version"] < "2025" else "oewn-v2"
    return sensekey.unescape(sense["id"].removeprefix(f"{lexicon['id']}-"), flavor=flavor)


def _entry(synset: Any, members: list[Member], names: dict[str, str]) -> Entry:
    pos = _POS[members[0][1]["pos"]]
    holders = [synset, *(sense for _, sense in members)]
    # Verb groups are written as `similar`, the name that adjectives use too.
    known = _RELATIONS | {"similar": "verb_group"} if pos == "v" else _RELATIONS
    relations = [
        (known[link["relType"]], names[link["target"]])
        for holder in holders
        for link in holder.get("relations", ())
        if link["relType"] in known and link["target"] in names
    ]
    return Entry(
        names[synset["id"]],
        pos,
        "; ".join(each["text"] for each in synset.get("definitions", ())),
        tuple(lemma for lemma, _ in members),
        tuple(each["text"].strip('"') for holder in holders for each in holder.get("examples", ())),
        tuple(relations),
        synset.get("lexfile") or (synset.get("meta") or {}).get("subject", ""),
    )
