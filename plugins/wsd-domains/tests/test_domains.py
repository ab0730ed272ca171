import pytest
import wsd_domains

from wsd_tui.testing import answer, check_plugin


def test_it_keeps_the_contract():
    check_plugin(wsd_domains)


@pytest.mark.parametrize(
    ("text", "topic", "gloss"),
    [
        ("The *pitcher* threw a fastball to the shortstop.", "baseball", "pitching"),
        ("The defendant heard the *sentence* and the verdict.", "law", "final judgment"),
    ],
)
def test_a_shared_topic_decides(text, topic, gloss):
    word = answer(wsd_domains, "domains", text)
    assert word.verdict.status == "chosen"
    assert gloss in word.verdict.gloss
    [votes] = [record for record in word.results[0].evidence if record.sense == word.verdict.key]
    assert any(topic in vote.label for vote in votes.contributions)


def test_no_topic_is_a_fallback():
    assert answer(wsd_domains, "domains", "There is a *crane*.").verdict.status == "fallback"


def test_the_window_limits_the_voters():
    text = "The *pitcher* stood beside a table near the shortstop."
    statuses = [answer(wsd_domains, f"domains:window={n}", text).verdict.status for n in (1, 10)]
    assert statuses == ["fallback", "chosen"]
