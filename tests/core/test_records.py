import pytest
from hypothesis import given
from hypothesis import strategies as st

from wsd_tui.core.assemble import Given, assemble
from wsd_tui.core.decision import Decision
from wsd_tui.core.document import Labelled
from wsd_tui.core.errors import WsdError
from wsd_tui.core.examples import ExampleSet
from wsd_tui.core.options import Option, as_text
from wsd_tui.core.tables import Strings, pack_strings


@given(st.lists(st.text(max_size=4)), st.lists(st.text(max_size=4)))
def test_packed_strings_read_back_and_are_found(earlier, later):
    base = pack_strings("s", earlier, searchable=True)
    strings = Strings(pack_strings("s", later, searchable=True, after=base), "s")
    whole = earlier + later
    assert list(strings) == whole
    for string in whole:
        assert strings.find_all(string) == [n for n, each in enumerate(whole) if each == string]
    assert strings.find("absent") is None


@pytest.mark.parametrize(
    ("scores", "status", "choice"),
    [([1, 3, 2], "chosen", 1), ([0, 0], "fallback", 0), ([0, 0.3, 0.1 + 0.2], "fallback", 1)],
)
def test_a_tie_goes_to_the_most_frequent_of_the_tied(scores, status, choice):
    decision = Decision.from_scores(scores)
    assert (decision.status, decision.choice) == (status, choice)


@pytest.mark.parametrize(
    ("option", "typed", "value", "wrong"),
    [
        (Option("x", False, ""), "ON", True, "perhaps"),
        (Option("x", 5, "", minimum=1), "7", 7, "0"),
        (Option("x", 0.5, ""), "2", 2.0, "nan"),
        (Option("x", ("a",), "", choices=("a", "b")), "b+A", ("b", "a"), "a+c"),
    ],
)
def test_an_option_reads_what_users_type(option, typed, value, wrong):
    assert option.parse(typed) == option.parse(value) == option.parse(as_text(value)) == value
    with pytest.raises(WsdError, match=wrong.replace("+", r"\+")):
        option.parse(wrong)


def test_given_tokens_become_running_text(wordnet):
    tagged = [
        ("``", "PUNCT"),
        ("Hot dogs", "NOUN"),
        ("are", "AUX"),
        ("n't", "PART"),
        ("''", "PUNCT"),
    ]
    tokens = [Given(text, tag, target=tag == "NOUN") for text, tag in tagged]
    document = assemble([tokens], wordnet)
    assert document.text == '"Hot dogs aren\'t"'
    assert all(document.text[token.start : token.end] == token.text for token in document.tokens)
    assert [target.lemma for target in document.targets] == ["hot_dog"]


def test_removed_documents_give_no_examples(wordnet):
    key = "bank%1:17:01::"
    texts = [
        Labelled(
            assemble([[Given(name, "ADJ"), Given("bank", "NOUN", target=True)]], wordnet, name),
            ((key,),),
        )
        for name in ("steep", "muddy")
    ]
    examples = ExampleSet.of("banks", texts).without(["steep"])
    assert [examples.sentence(row) for row in examples.rows(key)] == [("muddy bank", (6, 10))]
