"""What holds for every Document, whatever the text and the lexicon."""

from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from wsd_tui.core.document import TAGS
from wsd_tui.core.source import Entry, Lemma, LexiconSource
from wsd_tui.lexicons.store import CompiledLexicon
from wsd_tui.text.pipeline import parse

PIECES = [
    *("hot", "dogs", "took", "it", "off", "went", "to", "the", "Cook", "New", "York", "of"),
    *("course", "in", "law", "his", "mind", "made", "up", "'s", "-", "*", ".", ",", "\n", "😀"),
]
TEXTS = st.lists(st.tuples(st.sampled_from(PIECES), st.sampled_from([" ", " ", " ", ""]))).map(
    lambda pairs: "".join(word + gap for word, gap in pairs)
)


def check(document):
    tokens = document.tokens
    assert all(document.text[t.start : t.end] == t.text != "" and t.tag in TAGS for t in tokens)
    assert all(a.tokens[-1] < b.tokens[0] for a, b in pairwise(document.words))
    assert document.targets == tuple(t for word in document.words for t in (word, *word.parts))
    accounted = set()
    for target in document.targets:
        weights = [reading.weight for reading in target.readings]
        assert weights == sorted(weights, reverse=True) and 0 < weights[-1] <= weights[0] <= 1
        assert len({sense.key for sense in target.candidates}) == len(target.candidates) > 0
        assert all(r.first <= target.token <= r.last for r in target.readings)
        accounted |= {*target.tokens, target.readings[0].particle}
    skipped = {each.start for each in document.skipped}
    for number, token in enumerate(tokens):
        assert number in accounted or token.start in skipped or token.tag == "PUNCT"


@given(text=st.text(max_size=60) | TEXTS, marks=st.booleans())
def test_any_text_gives_a_sound_document(wordnet, text, marks):
    check(parse(text, wordnet, marks=marks))


@given(text=TEXTS, ranges=st.lists(st.tuples(st.integers(-1, 40), st.integers(0, 40)), max_size=3))
def test_any_ranges_give_a_sound_document(wordnet, text, ranges):
    check(parse(text, wordnet, words=ranges))


@pytest.mark.parametrize("text", ["", "  \n", "?!…", "😀", "你好，世界", "\x1b[31m", "\ud800"])
def test_text_without_english_has_no_words(wordnet, text):
    assert parse(text, wordnet).words == ()


@pytest.mark.parametrize("piece", ["a", "a.", "a-", "www.", "/a", "'s", "*a", "a@", "A ", "\u0301"])
def test_long_repeats_are_read(wordnet, piece):
    check(parse(piece * 3000, wordnet, marks=True))


def test_a_very_long_sentence_is_read_to_its_end(wordnet):
    document = parse("on and " * 400 + "the seal dived", wordnet)
    assert [(word.lemma, word.pos) for word in document.words] == [("seal", "n"), ("dive", "v")]


def test_a_sentence_is_read_the_same_anywhere_in_a_text(wordnet):
    sentence = "The old pilot watched the plane bank and then took off his hat. "
    alone, repeated = parse(sentence, wordnet), parse(sentence * 200, wordnet)
    assert [t.tag for t in repeated.tokens] == [t.tag for t in alone.tokens] * 200
    assert [w.lemma for w in repeated.words] == [w.lemma for w in alone.words] * 200


def test_a_small_glossary_needs_no_wordnet():
    entries = [
        Entry(word, pos, f"about {word}", (Lemma(word, word),), any_pos=word == "fork")
        for word, pos in [("pod", "n"), ("spin up", "v"), ("load balancer", "n"), ("fork", "n")]
    ] + [Entry("k", "n", "a platform", (Lemma("kubernetes", "k"),))]
    glossary = CompiledLexicon(LexiconSource("terms", "1", lambda: entries), keep=False)
    text = "We are spinning up pods on Kubernetes, so they forked two load balancers."
    document = parse(text, glossary)
    check(document)
    found = [f"{word.lemma}/{word.pos}" for word in document.words]
    assert found == ["spin_up/v", "pod/n", "kubernetes/n", "fork/v", "load_balancer/n"]
