import pytest

from wsd_tui.core.assemble import Given, assemble
from wsd_tui.core.document import Labelled
from wsd_tui.core.examples import ExampleSet
from wsd_tui.engine.resources import Workshop

TAGS = {"the": "DET", "a": "DET", "of": "ADP", "on": "ADP", "two": "NUM", ",": "PUNCT"}
TAGS |= dict.fromkeys(["sat", "robbed"], "VERB")


class Classroom:
    """Tiny corpora about "bank", in which " / " ends a sentence and other words are nouns."""

    river, money, ridge = "bank%1:17:01::", "bank%1:14:00::", "bank%1:17:00::"
    four = (
        (river, "bank river water"),
        (river, "bank river boat"),
        (money, "bank money water"),
        (money, "bank loan"),
    )

    def __init__(self, engine):
        self.registry, self.lexicon = engine.registry, engine.lexicon

    def text(self, words, name=None):
        sentences = [
            [Given(word, TAGS.get(word, "NOUN"), target=word == "bank") for word in part.split()]
            for part in words.split(" / ")
        ]
        return assemble(sentences, self.lexicon, name)

    def examples(self, lines):
        texts = [Labelled(self.text(words, words), ((key,),)) for key, words in lines]
        return ExampleSet.of("classroom", texts)

    def workshop(self, examples=four):
        examples = examples if isinstance(examples, ExampleSet) else self.examples(examples)
        return Workshop(self.registry, self.lexicon, examples)

    def decide(self, spec, words, examples=four):
        """The decision on the first "bank", with evidence."""
        return self.workshop(examples).build(spec).disambiguate(self.text(words), [0])[0]

    def scores(self, decision):
        keys = [sense.key for sense in self.lexicon.senses("bank", "n")]
        return dict(zip(keys, decision.scores, strict=True))


@pytest.fixture(scope="session")
def room(engine):
    return Classroom(engine)
