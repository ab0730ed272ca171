"""Lexicons small enough to work an answer out by hand."""

import pytest

from wsd_tui.core.assemble import Given, assemble
from wsd_tui.core.document import TAG_OF_POS
from wsd_tui.core.evidence import totals
from wsd_tui.core.examples import ExampleSet
from wsd_tui.core.source import Entry, Lemma, LexiconSource
from wsd_tui.engine.engine import Engine
from wsd_tui.engine.resources import Workshop
from wsd_tui.lexicons.store import CompiledLexicon
from wsd_tui.plugins.registry import load_registry


def run_checked(engine, spec, document):
    """One algorithm's decisions, whose evidence must add up to their scores."""
    [choice] = engine.using([spec]).choices
    decisions = engine.decide(choice, document, range(len(document.targets)))
    for target, decision in zip(document.targets, decisions, strict=True):
        assert decision.status != "error", decision.reason
        if decision.status != "abstained":
            sums = totals(decision.evidence)
            found = [sums.get((sense.key, None), 0) for sense in target.candidates]
            assert found == pytest.approx(decision.scores, abs=1e-9)
    return decisions


class Tiny:
    """From `{"pine.1": {"gloss": ..., "hypernym": "tree"}}`. A name's first part is its word."""

    def __init__(self, entries):
        made = [self._entry(name, **fields) for name, fields in entries.items()]
        self.lexicon = CompiledLexicon(LexiconSource("tiny", "1", lambda: made), keep=False)
        self.learn([])

    @staticmethod
    def _entry(name, gloss="", pos="n", count=0, also=(), **relations):
        words = [name.partition(".")[0], *also]
        lemmas = tuple(Lemma(w, f"{name}/{w}" if n else name, count) for n, w in enumerate(words))
        links = tuple((kind, other) for kind, names in relations.items() for other in names.split())
        return Entry(name, pos, gloss, lemmas, relations=links)

    def learn(self, texts, without=()):
        examples = ExampleSet.of("tiny", texts).without(without)
        self.engine = Engine(Workshop(load_registry(()), self.lexicon, examples))

    def document(self, text, id=None):
        """Sentences end at " . ", and every word that the lexicon has is a target."""
        return assemble([map(self._given, s.split()) for s in text.split(" . ")], self.lexicon, id)

    def _given(self, word):
        senses = self.lexicon.senses(word)
        return Given(word, TAG_OF_POS[senses[0].pos] if senses else "X", word, bool(senses))

    def decide(self, spec, text, word):
        document = self.document(text) if isinstance(text, str) else text
        first = next(target for target in document.targets if target.lemma == word)
        return run_checked(self.engine, spec, document.asking([first]))[0]


@pytest.fixture(scope="session")
def tiny():
    return Tiny


@pytest.fixture(scope="session")
def checked():
    return run_checked


@pytest.fixture(scope="session")
def zoo():
    """Ten concepts, which with one added to each count have twenty uses.

    thing ┬ animal ┬ bird ┬ crane.2
          │        │      ├ heron
          │        │      └ stork
          │        └ dog
          └ machine ┬ crane.1
                    └ drill
    """
    return Tiny(
        {
            "thing": {},
            "machine": {"hypernym": "thing"},
            "crane.1": {"hypernym": "machine", "count": 3},
            "drill": {"hypernym": "machine", "count": 2},
            "animal": {"hypernym": "thing"},
            "bird": {"hypernym": "animal"},
            "crane.2": {"hypernym": "bird", "count": 1},
            "heron": {"hypernym": "bird"},
            "stork": {"hypernym": "bird"},
            "dog": {"hypernym": "animal", "count": 4},
        }
    )
