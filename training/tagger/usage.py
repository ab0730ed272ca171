"""Counts how multiwords, verbs and names are used: `python -m training.tagger.usage`.

Run it after training the tagger, because it finds multiwords just as the product does.
"""

import json
from collections import Counter, defaultdict
from pathlib import Path

from training.neural.passages import HELD_OUT_EVERY
from wsd_tui.core.document import Document
from wsd_tui.core.lexicon import Lexicon
from wsd_tui.core.terms import fold
from wsd_tui.corpora.semcor import FULLY_TAGGED, VERBS_ONLY, read_semcor
from wsd_tui.lexicons.store import CompiledLexicon
from wsd_tui.lexicons.wordnet import WORDNET
from wsd_tui.text.objects import has_object
from wsd_tui.text.pipeline import Parse
from wsd_tui.text.usage import USAGE

GOOD_FIT, RARE = 0.5, 3
KNOWN_VERB, SELDOM = 30, 0.1
SHARED_NAME = 2
# SemCor can't give these. It tags only the verb of "turn it down" and "lose one's way". WordNet's
# rarer prepositional verbs are listed because SemCor has them, whereas most "rest on" is literal.
SET_RATES = {"split": 0.8, "pronoun": 0.7, "preposition": 0.3}


class Counts:
    def __init__(self, lexicon: Lexicon) -> None:
        self.lexicon = lexicon
        self.seen, self.meant = Counter[str](), Counter[str]()
        self.verbs, self.objects = Counter[str](), Counter[str]()

    def add(self, tagged: Document, *, verbs_only: bool) -> None:
        answers = {tagged.span(target): target.lemma for target in tagged.targets}
        around = {place: span for span in answers for place in range(*span)}
        parse = Parse(tagged.text, self.lexicon)
        for sentence in parse.sentences:
            for match in parse.matcher.matches(sentence):
                reading = match.reading
                span = parse.spans[reading.first][0], parse.spans[reading.last][1]
                inside = {around.get(parse.spans[token][0]) for token in match.tokens}
                if len(inside) == 1 and inside.isdisjoint([None, span]):
                    continue  # They are part of a longer multiword.
                # Where nothing is tagged, the words are a name or have a sense since dropped.
                judged = any(inside) or (match.shape in ("phrase", "hyphenated") and not verbs_only)
                wanted = match.shape not in ("split", "pronoun") and (
                    reading.pos == "v" or not verbs_only
                )
                if judged and wanted and match.fit > GOOD_FIT:
                    key = f"{match.shape} {reading.lemma} {reading.pos}"
                    self.seen[key] += 1
                    self.meant[key] += answers.get(span) == reading.lemma
            for token in sentence:
                word = parse.words[token]
                if word.tag == "VERB" and answers.get(parse.spans[token]) == word.lemma:
                    self.verbs[word.lemma] += 1
                    self.objects[word.lemma] += has_object(parse.words, token, sentence)

    def rates(self) -> dict[str, float]:
        shares = defaultdict(list)
        for key, seen in self.seen.items():
            if seen <= RARE:
                shares[key.split()[0]].append(self.meant[key] / seen)
        rates = {shape: round(sum(each) / len(each), 2) for shape, each in shares.items()}
        return rates | SET_RATES

    def intransitive(self) -> list[str]:
        common = [verb for verb, count in self.verbs.items() if count >= KNOWN_VERB]
        return sorted(verb for verb in common if self.objects[verb] < SELDOM * self.verbs[verb])


def first_names() -> list[str]:
    """Words that open the names of several of WordNet's people."""
    counts = Counter(
        name
        for entry in WORDNET.entries()
        if entry.supersense == "noun.person" and "instance_hypernym" in dict(entry.relations)
        for name in {
            fold(lemma.text).partition("_")[0]
            for lemma in entry.lemmas[1:]
            if "_" in fold(lemma.text)
        }
    )
    return sorted(name for name, count in counts.items() if count >= SHARED_NAME and name.isalpha())


def main() -> None:
    lexicon = CompiledLexicon(WORDNET)
    counts = Counts(lexicon)
    for number, text in enumerate(read_semcor(lexicon, FULLY_TAGGED)):
        if number % HELD_OUT_EVERY != HELD_OUT_EVERY // 2:
            counts.add(text.document, verbs_only=False)
    for text in read_semcor(lexicon, VERBS_ONLY):
        counts.add(text.document, verbs_only=True)
    usage = {
        "rates": counts.rates(),
        "multiwords": {k: (n, counts.meant[k]) for k, n in sorted(counts.seen.items())},
        "intransitive": counts.intransitive(),
        "first_names": first_names(),
    }
    Path(str(USAGE)).write_text(json.dumps(usage, separators=(",", ":")) + "\n", "utf-8")
    print(usage["rates"])


if __name__ == "__main__":
    main()
