"""Marks, callers' ranges, and picking a word by name."""

import subprocess
import sys
from types import SimpleNamespace

import pytest

from wsd_tui.core.errors import WsdError
from wsd_tui.text.pipeline import parse
from wsd_tui.text.select import find_target, find_targets, pick


def marked(document):
    return [f"{target.lemma}/{target.pos}" for target in document.targets if target.marked]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("We ate *hot dogs*.", "hot_dog/n"),
        ("We ate hot *dogs*.", "dog/n"),
        ("The jet *took off*.", "take_off/v"),
        ("The jet *took* off.", "take/v"),
        ("She *turned* the offer down.", "turn_down/v"),
        ("I saw her *duck/v*.", "duck/v"),
        ("I saw her *duck/noun*.", "duck/n"),
        ("She *has* left.", "have/v"),
        ("Tim *Cook* spoke.", "cook/n"),
        ("The *bank's* doors and the *bank*'s walls", "bank/n bank/n"),
        ("a muddy *river*-bank", "river/n"),
        ("the *muddy slope*", "muddy/a slope/n"),
        ("the *zorblet/v*", ""),
    ],
)
def test_a_marked_word_is_the_target(wordnet, text, expected):
    document = parse(text, wordnet, marks=True)
    assert marked(document) == expected.split()
    assert "*" not in document.text


def test_a_file_has_no_marks(wordnet):
    document = parse("It is *very* cold.", wordnet)
    assert (document.text, marked(document)) == ("It is *very* cold.", [])


def test_a_wrong_part_of_speech_names_the_right_ones(wordnet):
    with pytest.raises(WsdError, match=r"'swiftly' is not a noun .* only an adverb"):
        parse("The creek rose *swiftly/n*.", wordnet, marks=True)


def test_ranges_are_marks_that_never_raise(wordnet):
    text = "The zorblet rose swiftly past hot dogs."
    ranges = [(4, 11), (12, 16, "n"), (17, 24, "n"), (25, 33), (90, 95)]
    document = parse(text, wordnet, words=ranges)
    assert marked(document) == ["rose/n"]
    lacking = [(s.start, s.end) for s in document.skipped if s.reason == "not in the lexicon"]
    assert lacking == [(4, 11), (17, 24), (25, 33)]


@pytest.mark.parametrize(
    ("query", "expected"),
    [
        ("pitcher", (4, 11)),
        ("Pitcher#2", (48, 55)),
        ("pitchers", (4, 11)),
        ("ate", (12, 15)),
        ("eat", (12, 15)),
        ("hot dog", (16, 24)),
        ("hot_dogs", (16, 24)),
        ("dogs", (20, 24)),
        ("dog", (20, 24)),
    ],
)
def test_a_query_finds_its_target(wordnet, query, expected):
    document = parse("The pitcher ate hot dogs and drank from a glass pitcher.", wordnet)
    assert document.span(find_target(document, query)) == expected
    assert len(find_targets(document, "pitcher")) == 2


@pytest.mark.parametrize(
    ("query", "message"),
    [
        ("zorblet", "not in the lexicon"),
        ("the", "function word"),
        ("could", "modal verb"),
        ("Cook", "name"),
        ("off", "it is in 'take off'"),
        ("bank", "not in the text"),
        ("said#2", "occurs once"),
        ("said#0", "counting from #1"),
        ("", "not in the text"),
    ],
)
def test_a_failed_query_says_why(wordnet, query, message):
    document = parse("Tim Cook said the zorblet could take off.", wordnet)
    with pytest.raises(WsdError, match=message):
        find_target(document, query)


def test_any_record_can_be_searched():
    dogs = SimpleNamespace(text="dogs", lemma="dog")
    words = [SimpleNamespace(text="hot dogs", lemma="hot_dog", parts=[dogs]), dogs]
    assert pick(words, "hot dog") == words[:1]
    assert pick(words, "dog #2") == [dogs]
    assert pick(words, "dogs") == [dogs, dogs]


def test_searching_needs_no_numpy():
    script = "import sys, wsd_tui.text.select; sys.exit('numpy' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", script], check=False).returncode == 0
