import json

import numpy as np
import pytest

import wsd_tui
from wsd_tui import Given, WsdError

RIVER = "The boat drifted to the bank of the river"
LESK = "lesk-simplified"


def test_the_command_and_both_calls_give_the_same_answer(wsd):
    printed = json.loads(wsd("explain", RIVER, "--json").stdout)
    compared = wsd_tui.compare(RIVER)
    assert json.loads(compared.to_json()) == printed
    verdicts = [word.verdict for word in wsd_tui.disambiguate(RIVER).words]
    assert verdicts == [word.verdict for word in compared.words]
    assert compared.word("bank").verdict.name == "bank.n.01"


def test_a_verdict_alone_carries_no_results():
    word = json.loads(wsd_tui.disambiguate(RIVER, algorithms=LESK).to_json())["words"][0]
    assert set(word) == {"start", "end", "text", "lemma", "pos", "verdict"}
    assert word["verdict"]["confidence"] is None


def test_options_join_those_of_a_spec():
    reply = wsd_tui.compare(RIVER, algorithms=f"{LESK}:window=3", options={LESK: {"prior": True}})
    assert reply.settings["options"] == {LESK: {"prior": True, "window": 3}}


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"algorithms": "lesk-simplifed"}, "Did you mean 'lesk-simplified'"),
        ({"algorithm": LESK}, "Did you mean 'algorithms'"),
        ({"algorithms": LESK, "options": {"svm": {}, "path": {}}}, "not among the algorithms"),
        ({"algorithms": f"{LESK}:window=wide"}, "takes a whole number"),
        ({"targets": [(3, 400)]}, "within the text"),
        ({"targets": ["zebra"]}, "not in the text"),
    ],
)
def test_a_mistake_is_named(settings, message):
    with pytest.raises(WsdError, match=message):
        wsd_tui.disambiguate(RIVER, **settings)


def test_targets_narrow_the_question_and_keep_the_context():
    whole = wsd_tui.compare(RIVER, algorithms=LESK).word("bank")
    for target in ("bank", (24, 28), (24, 28, "n")):
        [word] = wsd_tui.compare(RIVER, targets=[target], algorithms=LESK).words
        assert word.results == whole.results


def test_own_tokens_keep_their_numbers_and_ids():
    tokens = [["Rain", "fell", "."], ["The", "river", "burst", "its", "banks", "."]]
    [word] = wsd_tui.disambiguate(tokens, targets=[7], algorithms=LESK).words
    assert (word.id, word.text, word.lemma) == ("7", "banks", "bank")
    given = ["They", Given("duck", "VERB", target=True, id="mine")]
    [word] = wsd_tui.disambiguate(given, algorithms=LESK).words
    assert (word.id, word.pos) == ("mine", "v")


def test_stars_are_text_in_python():
    assert wsd_tui.disambiguate("a *very* big dog", algorithms=LESK).text == "a *very* big dog"


def test_many_documents_come_back_in_order():
    replies = wsd_tui.disambiguate_many([(7, "a dog"), "a cat"], algorithms="first-sense")
    assert [(reply.id, reply.words[0].lemma) for reply in replies] == [(7, "dog"), (None, "cat")]


def test_a_reply_prints_as_text_and_as_html():
    reply = wsd_tui.compare("<script>The river bank\x1b]0;x\x07</script>", algorithms=LESK)
    assert "sloping land" in str(reply)
    assert "\x1b" not in str(reply)
    assert "<script" not in reply._repr_html_()


def test_text_past_a_limit_is_refused():
    with pytest.raises(WsdError, match="20,000"):
        wsd_tui.compare("a " * 10_001)
    with pytest.raises(WsdError, match="5,000,000"):
        wsd_tui.disambiguate("a" * 5_000_001)
    with pytest.raises(WsdError, match="20,000"):
        wsd_tui.compare(["a"] * 10_001)
    with pytest.raises(WsdError, match="5,000,000"):
        list(wsd_tui.disambiguate_many(["a" * 5_000_001]))


@pytest.mark.parametrize("piece", ["x", "\u0301\u0316", "\n", "!"])
def test_a_word_is_found_after_a_huge_run(piece):
    reply = wsd_tui.disambiguate(f"a{piece * 150_000} the seal", algorithms="first-sense")
    assert (reply.words[-1].text, reply.words[-1].end) == ("seal", len(reply.text))


def test_offsets_and_indexes_may_come_from_a_table():
    start, end = np.array([24, 28])
    assert wsd_tui.disambiguate(RIVER, targets=[(start, end)], algorithms=LESK).word("bank")
    for targets in (5, np.array([5])):
        [word] = wsd_tui.disambiguate(RIVER.split(), targets=targets, algorithms=LESK).words
        assert word.text == "bank"
    with pytest.raises(WsdError, match="token's index"):
        wsd_tui.disambiguate(RIVER.split(), targets=[[5]])


def test_a_broken_plugin_is_named_and_the_answer_still_comes(tmp_path):
    plugin = tmp_path / "needy.py"
    with pytest.raises(WsdError, match=r"needy\.py"):
        wsd_tui.disambiguate(RIVER, plugins=plugin)
    plugin.write_text("import no_such_module")
    with pytest.warns(UserWarning, match=r"needy\.py.*no_such_module"):
        assert wsd_tui.disambiguate(RIVER, plugins=str(plugin), algorithms=LESK).words
